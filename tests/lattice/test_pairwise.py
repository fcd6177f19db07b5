import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.errors import CancelledError, LimitError
from fcarec.jobs import Job
from fcarec.lattice import budget, inclusion, intersections, pairwise
from tests.lattice import oracle

ROOMY = 10**6


@pytest.fixture(autouse=True, scope="module")
def small_tasks():
    """Small inputs then take many tasks and blocks, as large ones do."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(intersections, "_PAIRS_PER_TASK", 20)
        patch.setattr(inclusion, "_USERS_PER_BLOCK", 70)
        patch.setattr(inclusion, "_SETS_PER_TASK", 50)
        yield


def mine(table, support=None, most=ROOMY, threads=2):
    return pairwise.mine(oracle.context_of(*table), support, most, Job(threads=threads))


def frequent(rows, support):
    counts = {intent: oracle.count(rows, intent) for intent in oracle.recurrences(rows)}
    return {intent: count for intent, count in counts.items() if count >= support}


def parents(*family):
    """The direct parents of the last set."""
    _, edges = oracle.read_lattice(oracle.lattice_of(*family))
    return {oracle.letters(above) for above, below in edges if oracle.letters(below) == family[-1]}


def test_the_edge_examples_of_the_paper():
    assert parents("e", "ab", "ac", "abc", "bcd", "abcde") == {"abc", "bcd", "e"}
    assert parents("ab", "ac", "bc", "abc") == {"ab", "ac", "bc"}


@given(oracle.tables(), st.integers(0, 5))
def test_concepts_and_edges_agree_with_the_oracle(table, support):
    support = min(support, len(table[0]))
    expected = frequent(table[0], support)
    assert oracle.read_lattice(mine(table, support)) == (expected, oracle.edges(expected))


@pytest.mark.parametrize(("users", "width", "density"), [(90, 11, 1.6), (150, 200, 0.3)])
def test_larger_tables_agree_with_the_oracle(users, width, density):
    table = oracle.generated(1, users, width, density)
    lattice, expected = mine(table), frequent(table[0], 2)
    assert len(expected) > 200
    assert oracle.read_lattice(lattice) == (expected, oracle.edges(expected))
    assert lattice.min_support == min(expected.values())


@given(oracle.tables(most_users=16), st.integers(1, 4), st.integers(1, 8))
def test_over_the_budget_the_most_recurrent_are_kept(table, support, most):
    support = min(support, len(table[0]))
    recurrences, passing = oracle.recurrences(table[0]), frequent(table[0], support)
    kept, edges = oracle.read_lattice(mine(table, support, most))

    def merits(intents):
        return sorted(((recurrences[intent], len(intent)) for intent in intents), reverse=True)

    assert kept.items() <= passing.items()
    assert merits(kept) == merits(passing)[:most]
    assert edges == oracle.edges(kept)


def test_long_intents_count_against_the_budget(monkeypatch):
    monkeypatch.setattr(budget, "LEAST_LOAD", 0)
    lattice = mine(oracle.generated(2, 10, 400, 9), most=45)
    assert 0 < len(lattice) < 45
    assert len(lattice.intents.indices) <= 45 * budget.LOAD_PER_CONCEPT


def test_pruning_is_measured():
    rows, _ = table = oracle.generated(3, 60, 12, 1.8)
    lattice = mine(table, most=5)
    assert lattice.patterns == len(oracle.recurrences(rows))
    assert 0 < lattice.saved < lattice.patterns
    assert mine(table).saved == 0  # everything is kept


def test_many_users_are_sampled_but_counted_in_full(monkeypatch, caplog):
    monkeypatch.setattr(pairwise, "MOST_USERS", 12)
    table = oracle.generated(4, 100, 12, 1.2)
    with caplog.at_level(logging.INFO):
        found, _ = oracle.read_lattice(mine(table))
    assert "sample of 12" in caplog.text
    assert 0 < len(found) <= 66
    assert found.items() <= frequent(table[0], 2).items()
    assert oracle.read_lattice(mine(table))[0] == found


def test_the_result_depends_on_neither_threads_nor_the_order_of_users():
    rows, width = oracle.generated(5, 80, 20, 1.3)
    one, three = mine((rows, width), 3, 150, 1), mine((rows[::-1], width), 3, 150, 3)
    assert oracle.sets_of(one.intents) == oracle.sets_of(three.intents)
    assert np.array_equal(one.narrower.indices, three.narrower.indices)


@pytest.mark.parametrize("rows", [("a", "b"), ("ab",), ("", "a")])
def test_users_with_nothing_in_common_give_no_concept(rows):
    assert len(mine(oracle.lettered(*rows))) == 0


def test_a_support_above_the_users_is_refused():
    with pytest.raises(LimitError, match="more than the 9 users"):
        mine(oracle.WORKED_EXAMPLE, 10)


def test_a_cancelled_job_stops():
    job = Job(lambda label, done, total: done and job.cancel())
    with pytest.raises(CancelledError):
        pairwise.mine(oracle.context_of(*oracle.generated(6, 99, 20, 1)), None, ROOMY, job)
