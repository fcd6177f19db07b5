import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.errors import CancelledError, LimitError
from fcarec.jobs import Job
from fcarec.lattice import branches, budget, closed, iceberg
from tests.lattice import oracle

ROOMY = 10**6


def mine(table, support, most=ROOMY, threads=2):
    return closed.mine(oracle.context_of(*table), support, most, Job(threads=threads))


def assert_is_iceberg(lattice, table, support):
    expected = oracle.concepts(*table, support)
    assert oracle.read_lattice(lattice) == (expected, oracle.edges(expected))
    assert lattice.min_support == support
    assert lattice.counts[0] == len(table[0])
    assert (lattice.narrower.owners() < lattice.narrower.indices).all()


def hinted_support(error):
    return int(re.search(r"min_support (\d+)", error.value.hint)[1])


def test_worked_example():
    whole = mine(oracle.WORKED_EXAMPLE, 0)
    assert (len(whole), len(whole.narrower.indices)) == (20, 40)
    assert len(mine(oracle.WORKED_EXAMPLE, 3)) == 15


@given(oracle.tables(), st.integers(0, 4))
def test_concepts_and_edges_agree_with_the_oracle(table, support):
    support = min(support, len(table[0]))
    assert_is_iceberg(mine(table, support), table, support)


@pytest.mark.parametrize(
    ("users", "width", "density", "support"),
    [(300, 9, 0.95, 1), (900, 150, 0.1, 2), (12, 200, 2.5, 0), (150, 30, 0.7, 6)],
    ids=["many words", "sparse", "wide", "middling"],
)
def test_larger_shapes_agree_with_the_oracle(users, width, density, support):
    table = oracle.generated(1, users, width, density)
    assert_is_iceberg(mine(table, support), table, support)


def test_counting_by_rows_works_at_depth():
    """Three common items among many rare ones never make a part dense enough for a matrix."""
    rows = [
        frozenset({3 + user // 2} | {i for i in range(3) if user % (5 + i)}) for user in range(600)
    ]
    assert_is_iceberg(mine((rows, 303), 2), (rows, 303), 2)


def test_buffers_grow(monkeypatch):
    monkeypatch.setattr(branches, "_SMALL_ROOM", 1)
    monkeypatch.setattr(branches, "_ROOM", 16)
    table = oracle.generated(2, 80, 10, 0.95)
    assert_is_iceberg(mine(table, 1), table, 1)


@given(oracle.tables(), st.integers(1, 30))
def test_the_default_support_is_the_lowest_that_fits(table, most):
    fits = next(s for s in range(99) if len(oracle.concepts(*table, s)) <= most)
    assert_is_iceberg(mine(table, None, most), table, fits)


@pytest.mark.parametrize("most", [1, 7, 100, 900])
def test_the_search_is_exact_across_many_tasks(most):
    table = oracle.generated(3, 400, 25, 0.9)
    counts = np.sort(mine(table, 1).counts)[::-1]
    assert mine(table, None, most).min_support == counts[most] + 1


@given(oracle.tables(), st.integers(0, 1), st.integers(1, 12))
def test_a_given_support_fits_or_is_refused_with_one_that_does(table, support, most):
    fits = next(s for s in range(support, 99) if len(oracle.concepts(*table, s)) <= most)
    if fits == support:
        assert_is_iceberg(mine(table, support, most), table, support)
    else:
        with pytest.raises(LimitError) as error:
            mine(table, support, most)
        assert hinted_support(error) == fits


def test_long_intents_count_against_the_budget(monkeypatch):
    monkeypatch.setattr(budget, "LEAST_LOAD", 0)
    rows, width = table = oracle.generated(4, 8, 600, 12)
    most = 2**8  # room for every concept, but not for their items

    def load(support):
        intents = oracle.concepts(rows, width, support)
        steps = sum(
            oracle.count(rows, intent | {item}) >= support
            for intent in intents
            for item in set(range(width)) - intent
        )
        return steps + sum(map(len, intents)) - min(map(len, intents))

    fits = mine(table, None, most).min_support
    assert load(fits) <= budget.LOAD_PER_CONCEPT * most < load(fits - 1)
    with pytest.raises(LimitError) as error:
        mine(table, 1, most)
    assert hinted_support(error) == fits


def test_a_lattice_within_budget_is_mined_even_if_the_first_try_gives_up(monkeypatch):
    monkeypatch.setattr(closed, "_PATIENCE", -1000)
    assert_is_iceberg(mine(oracle.WORKED_EXAMPLE, 0), oracle.WORKED_EXAMPLE, 0)


def test_a_support_above_the_users_is_refused():
    with pytest.raises(LimitError, match="10 is more than the 9 users"):
        mine(oracle.WORKED_EXAMPLE, 10)


@pytest.mark.parametrize("table", [([], 3), ([frozenset()], 0), ([frozenset()] * 2, 2)])
def test_a_context_without_crosses_has_only_a_top_and_a_bottom(table):
    assert mine(table, None).counts.tolist() == [len(table[0])] + [0] * (len(table[0]) == 2)


def test_the_order_does_not_depend_on_threads():
    table = oracle.generated(5, 2000, 120, 0.6)
    one, three = (mine(table, None, 5000, threads) for threads in (1, 3))
    assert np.array_equal(one.counts, three.counts)
    for part in ("intents", "narrower"):
        assert np.array_equal(getattr(one, part).indptr, getattr(three, part).indptr)
        assert np.array_equal(getattr(one, part).indices, getattr(three, part).indices)


def test_a_cancelled_job_stops():
    job = Job(lambda label, done, total: done and job.cancel())
    with pytest.raises(CancelledError):
        closed.mine(oracle.context_of(*oracle.generated(6, 500, 60, 3)), 1, ROOMY, job)


@pytest.mark.parametrize("support", [1, 2, 4])
def test_long_rows_among_short_ones(support):
    """Long rows are probed as bits, and the items that only they have are passed over as equals."""
    rows, width = oracle.generated(5, 90, 300, 0.12)
    rows += [frozenset(range(start, 300, step)) for start, step in ((20, 1), (0, 2), (30, 3))]
    assert_is_iceberg(mine((rows, width), support), (rows, width), support)


def test_a_nested_chain():
    table = [frozenset(range(size)) for size in range(1, 150)], 149
    assert_is_iceberg(mine(table, 1), table, 1)


def test_branches_are_linked_in_threads(monkeypatch):
    monkeypatch.setattr(iceberg, "_STEPS_WORTH_A_THREAD", 0)
    table = oracle.generated(1, 150, 30, 0.7)
    for threads in 1, 3:
        assert_is_iceberg(mine(table, 5, threads=threads), table, 5)
