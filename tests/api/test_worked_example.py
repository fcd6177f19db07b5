import numpy as np
import pytest

import fcarec
from fcarec.methods.neighbours import deviation_parts
from tests.support import SAMPLES


def test_the_whole_lattice(tmp_path):
    db = fcarec.open(tmp_path / "whole.duckdb")
    db.import_(SAMPLES / "worked-example.csv")
    built = db.build(min_support=0)
    assert (built.concepts, built.edges) == (20, 40)


def test_the_nine_rules(example):
    assert example.info().concepts == 15
    found = {("".join(r.premise), r.item): (r.count, r.confidence) for r in example.rules(0)}
    assert found == {
        ("", "b"): (8, 8 / 9),
        ("a", "b"): (5, 5 / 6),
        ("d", "b"): (5, 5 / 6),
        ("c", "b"): (5, 1),
        ("e", "b"): (6, 1),
        ("ab", "e"): (4, 4 / 5),
        ("bc", "d"): (4, 4 / 5),
        ("bd", "c"): (4, 4 / 5),
        ("c", "d"): (4, 4 / 5),
    }


def test_user_2_is_answered_by_rules(example):
    (row,) = example.recommend(2, method="cascade")
    assert (row.item, row.title, row.score, row.method) == ("b", "Kung Fu Panda", 8 / 9, "rules")
    assert row.reason == "8 of all 9 people rated it"


def test_user_9_is_answered_by_neighbours(example):
    assert example.recommend(9, method="rules") == []
    for method in ("cascade", "auto"):
        rows = example.recommend(9, method=method)
        assert [(row.item, round(row.score, 4), row.method) for row in rows] == [
            ("c", 8.1507, "neighbours"),
            ("d", 7.7522, "neighbours"),
        ]


def test_the_neighbours_of_user_9(example):
    neighbours = example.predict(9, "Monsters University").neighbours
    assert [(n.user, round(n.similarity, 4)) for n in neighbours] == [
        ("7", 0.9254),
        ("3", 0.8037),
        ("8", 0.6472),
        ("2", 0.5746),
    ]
    assert neighbours[0].common == ("a", "b", "e")


def test_the_papers_printed_similarities_give_its_prediction():
    similarities = np.array([[0.125, 0.831, 0.925, 0.656]])
    deviations = np.array([[8.5 - 7.0, 8.2 - 7.85, 8.1 - 8.05, 7.9 - 7.98]])
    assert 7.37 + deviation_parts(similarities, deviations).sum() == pytest.approx(7.556, abs=1e-3)


def test_auto_fills_a_short_list_and_says_so(example):
    assert example.info().method == "cascade"
    first, *filled = example.recommend(2)
    assert first.item == "b"
    assert {row.item for row in filled} == {"c", "e"}
    for row in filled:
        why = example.explain(2, row.item)
        assert (why.method, why.score) == (row.method, pytest.approx(row.score))
    assert all(r.method != "rules" and r.reason.startswith("To fill the list") for r in filled)
