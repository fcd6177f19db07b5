from itertools import permutations
from random import Random

import pytest

import fcarec
from fcarec.diagram.labels import own_items
from fcarec.errors import LimitError, UsageError
from tests.diagram.shapes import WORKED_EXAMPLE, lattice_of


def imported(folder, table, first_user=1):
    rows = (f"{user},{item}\n" for user, row in enumerate(table, first_user) for item in row)
    (folder / "pairs.csv").write_text("user,item\n" + "".join(rows))
    db = fcarec.open(folder / "pairs.duckdb")
    db.import_(folder / "pairs.csv")
    return db


def concepts_of(hasse):
    return set(zip(hasse.intents, hasse.counts, map(frozenset, hasse.own_users), strict=True))


def edges_of(hasse):
    return {(hasse.intents[upper], hasse.intents[lower]) for upper, lower in hasse.edges}


@pytest.fixture
def example(tmp_path):
    return imported(tmp_path, WORKED_EXAMPLE)


def test_a_small_lattice_is_drawn_whole(example):
    example.build(min_support=0, rules=False)
    drawn, due = example.hasse(["c"]), lattice_of(WORKED_EXAMPLE)
    assert (concepts_of(drawn), edges_of(drawn)) == (concepts_of(due), edges_of(due))
    assert drawn.whole and drawn.intents[drawn.focus] == ("b", "c")
    assert not example.hasse(["c"], most=19).whole


def test_a_concept_under_the_support_gets_its_neighbourhood(example):
    example.build(min_support=3, rules=False)
    drawn = example.hasse(users=["1"])
    assert not drawn.whole and drawn.intents[drawn.focus] == tuple("abce")
    assert example.hasse(users=["1"], whole=True).focus is None


def test_a_stale_lattice_is_drawn_only_on_request_and_as_it_was_built(example, tmp_path):
    example.build(min_support=0, rules=False)
    imported(tmp_path, ["e", "az"], first_user=2)
    assert not example.hasse().whole
    assert concepts_of(example.hasse(whole=True)) == concepts_of(lattice_of(WORKED_EXAMPLE))


@pytest.mark.parametrize("seed", range(4))
def test_a_neighbourhood_is_a_true_piece_of_the_lattice(tmp_path, seed):
    chance = Random(seed)
    table = [chance.sample("abcdefg", chance.randint(1, 5)) for _ in range(9)]
    db, due = imported(tmp_path, table), lattice_of(table)
    for intent in due.intents:
        for most in (5, 9, 40):
            drawn = db.hasse(intent, most=most)
            assert drawn.intents[drawn.focus] == intent and len(drawn.intents) <= most
            assert concepts_of(drawn) <= concepts_of(due)
            present = set(drawn.intents)
            assert edges_of(drawn) == {edge for edge in edges_of(due) if set(edge) <= present}
            shown, covers = (sum(intent in edge for edge in edges_of(h)) for h in (drawn, due))
            assert shown + drawn.left_out == covers


@pytest.mark.parametrize("seed", range(3))
def test_telling_steps_are_true_concepts_joined_by_their_order(tmp_path, seed):
    chance = Random(seed)
    table = [chance.sample("abcdefgh", chance.randint(2, 6)) for _ in range(12)]
    db, due = imported(tmp_path, table), lattice_of(table)
    for intent in due.intents:
        drawn = db.hasse(intent, most=16, telling=True)
        assert drawn.intents[drawn.focus] == intent and 1 < len(drawn.intents) <= 16
        assert concepts_of(drawn) <= concepts_of(due)
        sets = {each: set(each) for each in drawn.intents}
        assert edges_of(drawn) == {
            (upper, lower)
            for upper, lower in permutations(sets, 2)
            if sets[upper] < sets[lower]
            and not any(sets[upper] < between < sets[lower] for between in sets.values())
        }
        first = {step.item for step in db.concept(intent).related[:1]}
        assert first <= {item for _, item in drawn.steps}


def test_a_notebook_displays_the_figure_that_export_writes(example, tmp_path):
    example.build(min_support=0, rules=False)
    style = {"labels": "full", "counts": False, "caption": False}
    drawn = example.hasse(["c"], **style)
    example.export("diagram", tmp_path / "out.svg", items=["c"], whole=True, **style)
    assert drawn._repr_svg_() == (tmp_path / "out.svg").read_text("utf-8")
    due = lattice_of(WORKED_EXAMPLE)
    assert dict(zip(drawn.intents, drawn.extents, strict=True)) == dict(
        zip(due.intents, due.extents, strict=True)
    )


def test_a_neighbourhood_is_labelled_by_its_changes(example):
    drawn = example.hasse(["b", "d"])
    labels = dict(zip(map("".join, drawn.intents), own_items(drawn), strict=True))
    assert labels["bd"] == ("", ("b", "d"))
    assert labels["b"] == ("−", ("d",))
    assert labels["bcd"] == ("+", ("c",))
    assert labels["abcd"] == ("+", ())


def test_limits_are_refused(example, monkeypatch):
    example.build(min_support=0, rules=False)
    with pytest.raises(UsageError):
        example.hasse(most=1)
    monkeypatch.setattr("fcarec.api.hasse.MAX_DRAWN", 19)
    with pytest.raises(LimitError, match="20 concepts"):
        example.hasse(whole=True, most=10)


def test_one_lattice_of_the_partition_is_that_of_its_heads_items(example):
    example.build(min_support=3, rules=False)
    for head in example.lattices(0):
        drawn = example.hasse(lattice=head.lattice)
        due = lattice_of([set(row) & set(head.items) for row in WORKED_EXAMPLE])
        assert (concepts_of(drawn), edges_of(drawn)) == (concepts_of(due), edges_of(due))
