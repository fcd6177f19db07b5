"""The canonical basis against its definition."""

import logging

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fcarec
from fcarec.api.implications import implications as verb
from fcarec.errors import LimitError
from fcarec.jobs import Job
from fcarec.lattice import implications
from tests.lattice import oracle
from tests.support import DATA


def by_definition(rows, width):
    """A pseudo-intent is not closed, and holds the closure of each pseudo-intent inside it."""
    closures = {}
    for items in sorted(oracle.subsets(range(width)), key=len):
        closure = frozenset(range(width)).intersection(*(row for row in rows if items <= row))
        if items != closure and all(c <= items for p, c in closures.items() if p < items):
            closures[items] = closure
    return {(p, closure - p, oracle.count(rows, p)) for p, closure in closures.items()}


def mined(rows, width, min_count=None, budget=10_000):
    found = implications.mine(oracle.context_of(rows, width), min_count, budget, Job(threads=1))
    sets = map(oracle.sets_of, (found.premises, found.conclusions))
    basis = list(zip(*sets, found.counts.tolist(), strict=True))
    assert len(set(basis)) == len(basis)
    return set(basis), found.min_count


@given(oracle.tables(), st.integers(0, 4))
def test_small_tables(table, least):
    due = {rule for rule in by_definition(*table) if rule[2] >= least}
    assert mined(*table, least)[0] == due


@pytest.mark.parametrize(("users", "density"), [(12, 1.0), (30, 1.3), (150, 0.7)])
def test_random_contexts(users, density):
    table = oracle.generated(users, users, 11, density)
    assert mined(*table) == (by_definition(*table), 0)


def test_items_past_one_word():
    """Each copy of an item implies its other copies, and leaves the rest of the basis as it was."""
    rows, width = oracle.generated(1, 20, 7, 0.9)
    copied = [frozenset(10 * item + copy for item in row for copy in range(10)) for row in rows]
    basis, _ = mined(copied, 10 * width)
    longer = {
        (frozenset(i // 10 for i in premise), frozenset(i // 10 for i in conclusion), count)
        for premise, conclusion, count in basis
        if len(premise) > 10
    }
    assert longer == {rule for rule in by_definition(rows, width) if len(rule[0]) > 1} != set()
    assert sum(len(premise) == 1 for premise, _, _ in basis) == 70


def test_the_budget_cuts_by_count_or_refuses():
    table = oracle.generated(30, 30, 11, 1.3)
    basis, least = mined(*table, budget=10)
    assert least > 0
    assert basis == {rule for rule in by_definition(*table) if rule[2] >= least}
    with pytest.raises(LimitError, match=f"min_count to {least}, which fits"):
        mined(*table, min_count=0, budget=10)


def test_the_verb(example, caplog):
    first = verb(example)[0]
    assert (first.premise, first.conclusion, first.count) == (("e",), ("b",), 6)
    assert [row.premise for row in verb(example, premise="c", item="b")] == [("c",)]
    with caplog.at_level(logging.WARNING):
        assert len(verb(example, max_implications=1)) <= 1
    assert "overruns the budget" in caplog.text


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "size", "concepts"), [("planets_en", 10, 12), ("tealady", 23, 65)]
)
def test_the_classic_contexts(tmp_path, name, size, concepts):
    db = fcarec.open(tmp_path / "context.duckdb")
    db.import_(DATA / f"cxt/{name}.cxt")
    assert (len(verb(db)), db.build(rules=False).concepts) == (size, concepts)
