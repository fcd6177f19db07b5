"""Concepts worked out on demand, and their quality, against brute force."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr
from fcarec.errors import UsageError
from fcarec.jobs import Job
from fcarec.lattice import closed, covers, stability
from fcarec.lattice.context import Context

ITEMS = 6
tables = st.lists(st.frozensets(st.integers(0, ITEMS - 1)), min_size=1, max_size=8)


def subsets(members):
    return [frozenset(c) for size in range(len(members) + 1) for c in combinations(members, size)]


def common(rows):
    return frozenset(range(ITEMS)).intersection(*rows)


def context_of(rows):
    return Context(Csr.from_rows(map(sorted, rows), ITEMS))


@given(tables)
def test_covers(rows):
    context = context_of(rows)
    intents = {common(row for row in rows if seed <= row) for seed in subsets(range(ITEMS))}
    for intent in intents:
        items = np.array(sorted(intent), np.int32)
        for find, beyond in (
            (covers.narrower, frozenset.__lt__),
            (covers.broader, frozenset.__gt__),
        ):
            past = [other for other in intents if beyond(intent, other)]
            due = {c for c in past if not any(beyond(between, c) for between in past)}
            found, total = find(context, context.extent(items), items, 99)
            assert total == len(due)
            assert {frozenset(cover.intent.tolist()): cover.count for cover in found} == {
                cover: sum(cover <= row for row in rows) for cover in due
            }
            assert [c.count for c in found] == sorted((c.count for c in found), reverse=True)


@given(tables, st.integers(0, 3))
def test_stability_is_exact_in_a_whole_lattice_and_else_a_lower_bound(rows, support):
    context = context_of(rows)
    lattice = closed.mine(context, min(support, len(rows)), 1000, Job(threads=1))
    found, bounds = stability.of_iceberg(lattice, ITEMS), stability.bounds(context, lattice.intents)
    for concept in range(len(lattice)):
        intent = frozenset(lattice.intents.row(concept).tolist())
        groups = subsets([user for user, row in enumerate(rows) if intent <= row])
        due = sum(common(rows[user] for user in group) == intent for group in groups) / len(groups)
        assert max(found[concept], bounds[concept]) <= due + 1e-12
        assert lattice.min_support > 1 or found[concept] == pytest.approx(due, abs=1e-12)


def test_quality_on_the_worked_example(example):
    (found,) = example.concepts(items=["b", "c", "d"], max_size=3)
    assert found.lift == pytest.approx(4 / (9 * 8 / 9 * 5 / 9 * 6 / 9))
    assert found.cohesion == 4 / 8
    (found,) = example.concepts(items="b", max_size=1)
    assert (found.cohesion, found.stability_exact) == (1, False)
    assert found.stability == pytest.approx(1 - 2**-2 - 3 * 2**-3)


def test_a_walk_goes_on_under_the_stored_support(example):
    here = example.concept(users=[8])
    assert (here.items, here.users, here.narrower) == (tuple("abcde"), ("8",), ())
    assert {step.change for step in here.broader} == {("a",), ("c",), ("d",), ("e",)}
    assert example.concept(["The Croods"]).items == ("b", "c")
    assert example.concept().count == 9


def test_a_cut_list_of_covers_keeps_its_total(example):
    top = example.concept(n=1)
    assert ([step.items for step in top.narrower], top.narrower_total) == ([("b",)], 3)


def test_items_and_users_do_not_mix(example):
    with pytest.raises(UsageError, match="not both"):
        example.concept(["a"], [1])
