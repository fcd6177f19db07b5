from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fcarec.diagram.text import NodeText, draw
from fcarec.model.hasse import Hasse
from tests.diagram.shapes import WORKED_EXAMPLE, lattice_of, tables

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
LEAVES = {UP: "│╯┤╰├┴┼", DOWN: "│╮┤╭├┬┼", LEFT: "─╯╮┤┴┬┼", RIGHT: "─╰╭├┴┬┼"}

labels = st.lists(st.text("ab 千…\n", max_size=30), min_size=64, max_size=64)


def cells_of(box):
    rows, columns = range(box.row, box.row + box.height), range(box.column, box.column + box.width)
    return [(row, column) for row in rows for column in columns]


def edges_as_read(drawing):
    """Follow the wires as a person would, from the characters alone."""
    owner = {cell: concept for concept, box in enumerate(drawing.boxes) for cell in cells_of(box)}
    glyphs = {
        (row, cell_len(line[:at])): glyph
        for row, line in enumerate(drawing.lines)
        for at, glyph in enumerate(line)
    }
    edges = set()
    for upper, box in enumerate(drawing.boxes):
        starts = [(box.row + box.height, box.column + at) for at in range(box.width)]
        todo = [(cell, DOWN) for cell in starts if glyphs.get(cell, " ") in LEAVES[UP]]
        seen = set()
        while todo:
            cell, heading = step = todo.pop()
            if cell in owner:
                edges.add((upper, owner[cell]))
            elif step not in seen:
                seen.add(step)
                ways = [way for way in (DOWN, LEFT, RIGHT) if glyphs[cell] in LEAVES[way]]
                ways = [heading] if glyphs[cell] == "│" else ways  # straight on, or under it
                todo += [((cell[0] + way[0], cell[1] + way[1]), way) for way in ways]
    return edges


def test_the_worked_example_fits_a_small_terminal_uncut():
    hasse = lattice_of(WORKED_EXAMPLE)
    names = [" ".join(intent) or "everyone" for intent in hasse.intents]
    drawing = draw(
        hasse,
        [NodeText(name, f"({count})") for name, count in zip(names, hasse.counts, strict=True)],
        78,
        19,
    )
    assert drawing.width <= 78 and len(drawing.lines) <= 19
    for name, count, box in zip(names, hasse.counts, drawing.boxes, strict=True):
        assert drawing.lines[box.row][box.column :][: box.width].strip() == f"{name} ({count})"
    assert len(edges_as_read(drawing)) == 40


def test_long_labels_are_cut_to_fit_and_keep_their_tails():
    hasse = lattice_of(WORKED_EXAMPLE)
    drawing = draw(hasse, [NodeText("千と千尋の神隠し and more words " * 4, "(12)")] * 20, 78, 19)
    assert drawing.width <= 78 and len(drawing.lines) <= 19
    assert "".join(drawing.lines).count("… (12)") == 20


@given(tables, labels, st.integers(20, 120), st.integers(5, 60))
def test_the_characters_show_every_edge_and_no_other(table, texts, width, height):
    hasse = lattice_of(table)
    drawing = draw(
        hasse,
        [NodeText(text, users=text[::2]) for text in texts[: len(hasse.intents)]],
        width,
        height,
    )
    assert edges_as_read(drawing) == set(hasse.edges)
    assert {cell_len(line) for line in drawing.lines} == {drawing.width}


@given(tables, labels)
def test_paths_join_their_boxes_and_nothing_overlaps_a_box(table, texts):
    hasse = lattice_of(table)
    drawing = draw(hasse, list(map(NodeText, texts[: len(hasse.intents)])), 80, 30)
    boxed = [cell for box in drawing.boxes for cell in cells_of(box)]
    assert len(set(boxed)) == len(boxed)
    for (upper, lower), path in zip(hasse.edges, drawing.paths, strict=True):
        assert (path[0][0] - 1, path[0][1]) in cells_of(drawing.boxes[upper])
        assert (path[-1][0] + 1, path[-1][1]) in cells_of(drawing.boxes[lower])
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(path))
        assert set(boxed).isdisjoint(path)


def test_no_concepts_make_an_empty_drawing():
    assert draw(Hasse((), (), (), (), None, 0, True), [], 80, 20).lines == ()
