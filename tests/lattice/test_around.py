"""What is mined on demand around some items, against the definitions."""

from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fcarec.jobs import Job
from fcarec.lattice import around
from tests.lattice import oracle


def codes(*items):
    return np.array(items, np.int32)


def counted(found):
    return dict(zip(oracle.sets_of(found.intents), found.counts.tolist(), strict=True))


@given(oracle.tables(), st.integers(1, 3))
def test_few_concepts_are_all_found(table, least):
    found = around.concepts(oracle.context_of(*table), codes(0), least, Job(threads=1))
    assert counted(found) == {
        intent: count for intent, count in oracle.concepts(*table, least).items() if 0 in intent
    }


def test_among_too_many_concepts_the_telling_ones_are_true(monkeypatch):
    monkeypatch.setattr(around, "_COMPLETE_CONCEPTS", 50)
    rows, width = oracle.generated(0, 60, 40, 2)
    found = around.concepts(oracle.context_of(rows, width), codes(0), 1, Job(threads=1))
    assert not found.is_complete
    assert len(counted(found)) == len(found.counts) > 50
    for intent, count in counted(found).items():
        extent = [row for row in rows if intent <= row]
        assert (0 in intent, count, intent) == (True, len(extent), frozenset.intersection(*extent))


@given(oracle.tables(), st.sampled_from([((0,), ()), ((), (0,)), ((0,), (1, 2))]))
def test_rules_have_true_counts_and_the_confidence(table, asked):
    (rows, width), (premise, items) = table, asked
    context = oracle.context_of(rows, max(width, 3))
    found = around.rules(context, codes(*premise), codes(*items), Fraction(1, 2))
    rules = list(zip(oracle.sets_of(found.premises), found.consequents.indices, strict=True))
    assert len(set(rules)) == len(rules)
    for (held, item), count, total in zip(rules, found.counts, found.premise_counts, strict=True):
        assert held >= set(premise)
        assert item in (items or range(width))
        assert item not in held
        assert (count, total) == (oracle.count(rows, held | {item}), oracle.count(rows, held))
        assert 2 * count >= total
    if not items:
        for item in range(1, width):
            if oracle.count(rows, {0, item}) >= max(2, oracle.count(rows, {0}) / 2):
                assert (frozenset({0}), item) in rules
