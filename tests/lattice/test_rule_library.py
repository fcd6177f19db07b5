from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.errors import LimitError
from fcarec.jobs import Job
from fcarec.lattice import closed, pairwise, rule_library
from tests.lattice import oracle

ROOMY = 10**6
CONFIDENCES = st.sampled_from([Fraction(0), Fraction(1, 3), Fraction(4, 5), Fraction(1)])


def mine(table, support, confidence, most=ROOMY, may_raise=False, miner=closed):
    context, job = oracle.context_of(*table), Job()
    lattice = miner.mine(context, support, ROOMY, job)
    return rule_library.mine(context, lattice, confidence, most, may_raise, job)


def expected(table, support, confidence):
    return oracle.rules(*table, oracle.premises(*table, support), support, confidence)


def lettered(library):
    return {
        f"{oracle.letters(premise)}>{oracle.letters([item])}": counts
        for (premise, item), counts in oracle.read_rules(library).items()
    }


def test_the_nine_rules_of_the_worked_example():
    assert lettered(mine(oracle.WORKED_EXAMPLE, 3, Fraction(79, 100))) == {
        ">b": (8, 9),
        "a>b": (5, 6),
        "d>b": (5, 6),
        "c>b": (5, 5),
        "e>b": (6, 6),
        "ab>e": (4, 5),
        "bc>d": (4, 5),
        "bd>c": (4, 5),
        "c>d": (4, 5),
    }


@given(oracle.tables(), st.integers(0, 3), CONFIDENCES)
def test_rules_agree_with_the_oracle(table, support, confidence):
    support = min(support, len(table[0]))
    library = mine(table, support, confidence)
    assert oracle.read_rules(library) == expected(table, support, confidence)
    assert library.min_support == max(support, 1)


def test_the_confidence_is_compared_exactly():
    table = oracle.lettered(*["a"] * 14, *[""] * 11)
    assert lettered(mine(table, 1, Fraction("0.56"))) == {">a": (14, 25)}
    assert lettered(mine(table, 1, Fraction("0.56") + Fraction(1, 10**30))) == {}


@given(oracle.tables(), CONFIDENCES, st.integers(1, 25))
def test_the_support_rises_just_enough_for_the_budget(table, confidence, most):
    fits = next(s for s in range(1, 99) if len(expected(table, s, confidence)) <= most)
    library = mine(table, 1, confidence, most, may_raise=True)
    assert library.min_support == fits
    assert oracle.read_rules(library) == expected(table, fits, confidence)


def test_a_given_support_is_refused_with_one_that_fits():
    with pytest.raises(LimitError, match="min_support 5, which fits"):
        mine(oracle.WORKED_EXAMPLE, 3, Fraction(79, 100), 8)


@given(oracle.tables(), st.integers(1, 3), CONFIDENCES)
def test_a_pairwise_lattice_gets_the_same_library(table, support, confidence):
    support = min(support, len(table[0]))
    library = mine(table, support, confidence, miner=pairwise)
    assert oracle.read_rules(library) == expected(table, support, confidence)


def test_on_a_pairwise_lattice_the_support_may_always_rise():
    assert mine(oracle.WORKED_EXAMPLE, 3, Fraction(79, 100), 8, miner=pairwise).min_support == 5


def test_a_refused_lattice_can_name_a_support_that_suits_the_rules_too():
    context, terms = oracle.context_of(*oracle.WORKED_EXAMPLE), (15, Fraction(79, 100), 8, Job())
    with pytest.raises(closed.OverrunError) as error:
        closed.mine(context, 1, 15, Job())
    assert error.value.fits == 3
    assert rule_library.with_room_for_rules(error.value, context, *terms).fits == 5


def test_buffers_grow(monkeypatch):
    monkeypatch.setattr(rule_library, "_MOST_FIRST_ROOM", 2)
    table, half = oracle.WORKED_EXAMPLE, Fraction(1, 2)
    assert oracle.read_rules(mine(table, 1, half)) == expected(table, 1, half)


def test_generators_are_bounded_even_where_they_give_few_rules(monkeypatch):
    """Each of 12 users lacks their own 6 items: 4,096 concepts, but 7 ** 12 generators."""
    monkeypatch.setattr(rule_library, "SPARE_GENERATORS", 100_000)
    rows = [frozenset(item for item in range(72) if item // 6 != user) for user in range(12)]
    library = mine((rows, 72), 1, Fraction(1), 1000, may_raise=True)
    assert library.min_support == 9
    assert len(library) == 72 * 5
