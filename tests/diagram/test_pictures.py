import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.diagram.figure import Figure
from fcarec.model.hasse import FigureStyle, Hasse
from tests.diagram.shapes import WORKED_EXAMPLE, lattice_of, tables

AWKWARD = ["[REC]", "[/b]  bold", 'O\'Hara "x" <i>', "千と千尋", "a&amp;b", "\\N \\"]
TITLES = dict(zip("abcdef", AWKWARD, strict=True))


def rendered(hasse, title, format, **style):
    titles = {item: title(item) for intent in hasse.intents for item in intent}
    return Figure(**vars(hasse), titles=titles, style=FigureStyle(**style)).render(format)


def as_svg(hasse, title, **style):
    return rendered(hasse, title, "svg", **style)


def as_dot(hasse, title):
    return rendered(hasse, title, "dot")


def found(svg, tag):
    return list(ElementTree.fromstring(svg.encode()).iterfind(f".//{{*}}{tag}"))


def test_the_svg_has_every_concept_and_edge_and_names_each_item_once():
    svg = as_svg(lattice_of(WORKED_EXAMPLE), str.upper)
    assert sum(group.get("class") == "concept" for group in found(svg, "g")) == 20
    assert len(found(svg, "path")) == 40
    assert sorted(t.text for t in found(svg, "text") if t.text.isupper()) == list("ABCDE")


def test_the_svg_shows_names_as_typed():
    svg = as_svg(lattice_of("abcdef"), TITLES.get)
    assert set(AWKWARD) <= {text.text for text in found(svg, "text")}


def test_characters_that_xml_forbids_do_not_break_the_svg():
    svg = as_svg(lattice_of("a"), lambda _: "x\x01\uffffy")
    assert "x��y" in {text.text for text in found(svg, "text")}


@given(tables, st.booleans(), st.sampled_from(["reduced", "full"]), st.booleans())
def test_labels_and_discs_stay_apart_and_inside_the_picture(table, whole, labels, counts):
    hasse = Hasse(**vars(lattice_of(table)) | {"whole": whole, "focus": 0})
    svg = as_svg(
        hasse, lambda item: f"{TITLES[item]} " * (ord(item) % 7 + 1), labels=labels, counts=counts
    )
    page = found(svg, "rect")[0]
    boxes = [
        (concept, *(float(rect.get(name)) for name in ("x", "y", "width", "height")))
        for concept, group in enumerate(found(svg, "g"))
        for rect in group.iterfind("{*}rect")
    ]
    for _, x, y, width, height in boxes:
        assert 0 < x < x + width < float(page.get("width"))
        assert 0 < y < y + height < float(page.get("height"))
    for (one, x, y, w, h), (other, x2, y2, w2, h2) in combinations(boxes, 2):
        assert one == other or x + w < x2 or x2 + w2 < x or y + h < y2 or y2 + h2 < y


def test_dot_has_every_edge():
    hasse = lattice_of(WORKED_EXAMPLE)
    arrows = [line.strip(" ;") for line in as_dot(hasse, str).splitlines() if "->" in line]
    assert arrows == [f"c{upper} -> c{lower}" for upper, lower in hasse.edges]


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_names_as_typed():
    dot = as_dot(lattice_of("abcdef"), TITLES.get)
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    shown = {text.text.replace("\xa0", " ") for text in found(svg.stdout.decode(), "text")}
    assert set(AWKWARD) <= shown


def test_full_labels_alone_give_each_extent_and_intent():
    style = {"labels": "full", "counts": False, "caption": False}
    groups = found(as_svg(lattice_of(["ab", "bc"]), str.upper, **style), "g")
    assert [" ".join(group.itertext()).strip() for group in groups[1:]] == [
        "({1, 2}, {B})",
        "({1}, {A, B})",
        "({2}, {B, C})",
        "({}, {A, B, C})",
    ]


def test_tikz_has_every_edge_and_no_command_from_a_name():
    tikz = rendered(lattice_of(WORKED_EXAMPLE), lambda item: rf"\input{{{item}}}%", "tikz")
    assert tikz.count(r"\draw") == 40
    assert r"\input" not in tikz and r"{\textbackslash{}input\{a\}\%};" in tikz


@pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")), reason="LaTeX is not installed"
)
def test_latex_shows_names_as_typed(tmp_path):
    names = [r"\input{x}", "50%#1$&", "a--b,,c", "~^<i>|", "!`O'Hara''", "[REC];"]
    titles = dict(zip("abcdef", names, strict=True))
    (tmp_path / "figure.tex").write_text(rendered(lattice_of("abcdef"), titles.get, "tex"))
    for command in (["pdflatex", "-halt-on-error", "figure.tex"], ["pdftotext", "figure.pdf"]):
        subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    shown = (tmp_path / "figure.txt").read_text("utf-8").replace(" ", "")
    assert [name for name in names if name not in shown] == []
