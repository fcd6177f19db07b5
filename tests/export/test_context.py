from xml.etree import ElementTree

import concepts
import pytest

import fcarec
from fcarec.errors import LimitError
from tests.support import DATA, SHARED


def read_back(db, folder):
    db.export("context", folder / "out.cxt")
    return concepts.load_cxt(str(folder / "out.cxt"), encoding="utf-8")


def imported(folder, source):
    db = fcarec.open(folder / "new.duckdb")
    db.import_(source)
    return db


def test_the_concepts_package_finds_the_same_lattice(whole, tmp_path):
    lattice = read_back(whole, tmp_path).lattice
    assert {(each.intent, len(each.extent)) for each in lattice} == {
        (each.items, each.count) for each in whole.concepts(0)
    }


def test_awkward_names_stay_on_their_lines(awkward, tmp_path):
    assert read_back(awkward, tmp_path).intension(["007"]) == ("-1+1", "two lines", "千と千尋")


def test_users_and_items_with_the_same_id_are_told_apart(tmp_path):
    (tmp_path / "pairs.csv").write_text("user,item\n1,1\n1,2\n2,2\n2,user 2\n")
    context = read_back(imported(tmp_path, tmp_path / "pairs.csv"), tmp_path)
    assert context.objects == ("user 1", "user 2")
    assert context.bools == [(True, True, False), (False, True, True)]


def test_too_large_a_context_is_refused(whole, tmp_path, monkeypatch):
    monkeypatch.setattr("fcarec.writers.cxt.MAX_CELLS", 44)
    with pytest.raises(LimitError, match="9 by 5"):
        whole.export("context", tmp_path / "out.cxt")


def test_the_diagram_is_whole_unless_it_is_too_large(whole, tmp_path, monkeypatch):
    assert whole.export("diagram", tmp_path / "out.svg") == 20
    monkeypatch.setattr("fcarec.api.export.MAX_DRAWN", 19)
    assert whole.export("diagram", tmp_path / "out.svg") == len(whole.hasse(whole=False).intents)


@pytest.mark.shared
@pytest.mark.parametrize(("name", "size"), [("planets_en", 12), ("music_en", 163)])
def test_classic_contexts_survive_the_round_trip(tmp_path, name, size):
    db = imported(tmp_path, DATA / "cxt" / f"{name}.cxt")
    assert len(read_back(db, tmp_path).lattice) == size


@pytest.mark.shared
def test_markup_is_drawn_as_typed(tmp_path):
    db = imported(tmp_path, SHARED / "cases" / "markup.csv")
    db.build(min_support=0, rules=False)
    db.export("diagram", tmp_path / "out.svg")
    shown = {text.text for text in ElementTree.parse(tmp_path / "out.svg").iterfind(".//{*}text")}
    assert {item.item for item in db.items()} | {user.user for user in db.users()} <= shown
