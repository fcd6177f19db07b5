"""Ranking by weighted rules, against a plain sum over each history's events."""

import math
from collections import defaultdict
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec import jit
from fcarec.arrays import Csr
from fcarec.arrays.weights import Kind, Label, Strengths, Weights
from fcarec.methods.base import Query
from fcarec.methods.evidence import Evidence
from fcarec.methods.phrases import Phrases
from fcarec.methods.weighted import Weighted
from fcarec.methods.weighted.grading import FACTORS, LEVELS
from fcarec.model.options import RecommendOptions
from fcarec.model.words import WORDS
from tests.evaluation.histories import WIDTH, Event, events_of, histories, in_order

PHRASES = Phrases([f"Film {item}" for item in range(WIDTH)], WORDS["ratings"])
DAY, NOW, SPREAD, DISLIKED = 86_400, 9, 0.9, 1.5
CONCEPTS, GROUPS = 4, 2
seeds = st.integers(0, 2**16)


def random_weights(seed):
    rng, attributes = np.random.default_rng(seed), CONCEPTS + GROUPS

    def some_rows(count, width, share, first=0):
        return [first + np.flatnonzero(rng.random(width) < share) for _ in range(count)]

    own = [[item] for item in range(WIDTH)] * 2
    share = rng.choice([0.05, 0.6])  # few rules are walked again, and many are swept
    rows = [
        *some_rows(WIDTH, WIDTH, share),
        *own,
        *some_rows(attributes, WIDTH, share),
        range(WIDTH),
    ]
    rules = Csr.from_rows(rows, WIDTH)
    return Weights(
        rules,
        rng.random(len(rules.indices), np.float32) + 0.01,
        rng.integers(3, 50, len(rules.indices), np.int32),
        rng.integers(50, 99, len(rules), np.int32),
        [Label(f"tag={n}", f"tag {n}") for n in range(attributes)],
        Csr.from_rows(some_rows(WIDTH, CONCEPTS, 0.4), attributes),
        Csr.from_rows(some_rows(3, GROUPS, 0.5, CONCEPTS), attributes),
        np.zeros(WIDTH, np.int32),
        0,
        Strengths(
            rng.uniform(0.5, 1.5, (len(Kind), len(FACTORS), LEVELS)), NOW * DAY, SPREAD, DISLIKED
        ),
    )


def whole_orders(log):
    """The lines of an order share their time, as they do in a shop's export."""
    times = {event.order: event.time for event in log}
    return in_order(e._replace(time=times[e.order]) if e.order else e for e in log)


def level(amount):
    return int(2 * math.log2(1 + amount))


def parts_by_hand(log, user, weights):
    """{item: {premise: its part}}."""
    verdicts = {event.item: event.rating for event in log if event.rating}
    log = [e for e in log if min(verdicts.get(e.item, 9), e.rating or 9) > DISLIKED]
    ratings = [e.rating for e in {e.item: e for e in log}.values() if e.rating is not None]

    def is_second_line(event, later):
        if event.item != later.item:
            return False
        if event.order and later.order:
            return event.order == later.order
        return event.time is not None and event.time == later.time

    log = [
        e
        for e, later in zip(log, [*log[1:], Event(-1)], strict=False)
        if not is_second_line(e, later)
    ]
    moments, length = [e.time or -1 for e in log], level(len({e.item for e in log}))

    weights = weights if log else weights.for_newcomers

    def strength(kind, *levels):
        return math.prod(weights.strengths.factors[kind, f, at] for f, at in enumerate(levels))

    def age(moment):
        return level(NOW - moment) if moment > 0 else 0

    fired = defaultdict(float)
    overall = 0, age(max(moments, default=-1)), 5, 0, 0, length, 0
    fired[len(weights.rules) - 1] = strength(Kind.EVERYONE, *overall)
    for group in weights.groups.row(user) if user < 3 else ():
        fired[3 * WIDTH + group] = strength(Kind.GROUP, *overall)
    for place, (event, moment) in enumerate(zip(log, moments, strict=True)):
        apart = 2 * (event.rating - mean(ratings)) / SPREAD if event.rating and ratings else 0
        levels = (
            level(len({other for other in moments if other > moment})),
            age(moment),
            int(5.5 + min(max(apart, -5), 4)),
            0,
            level(sum(later.item == event.item for later in log[place + 1 :])),
            length,
            level(moments.count(moment)),
        )
        fired[event.item] += strength(Kind.ITEM, *levels)
        fired[WIDTH + event.item] += strength(Kind.AGAIN, *levels)
        for concept in weights.concepts.row(event.item):
            fired[3 * WIDTH + concept] += strength(Kind.CONCEPT, *levels)
    parts = defaultdict(dict)
    for premise, total in fired.items():
        values = weights.values[weights.rules.span(premise)]
        for item, value in zip(weights.rules.row(premise), values, strict=True):
            if value:
                parts[item][premise] = total * value
    return parts


def query_of(logs, n=WIDTH, denied=(), include_seen=False):
    events = events_of(logs)
    events = replace(events, times=None if events.times is None else events.times * DAY)
    allowed, options = (
        ~np.isin(np.arange(WIDTH), denied),
        RecommendOptions(include_seen=include_seen),
    )
    return Query(events, np.arange(len(logs), dtype=np.int32), allowed, n, options)


@given(
    histories(),
    seeds,
    st.integers(1, WIDTH),
    st.lists(st.integers(0, 11), max_size=3),
    st.booleans(),
)
def test_lists_parts_and_reasons_agree_with_a_plain_sum(logs, seed, n, denied, seen):
    logs, weights = list(map(whole_orders, logs)), random_weights(seed)
    method, query = Weighted(weights), query_of(logs, n, denied, seen)
    ranking = method.rank(query)
    for user, log in enumerate(logs):
        parts = parts_by_hand(log, user, weights)
        barred = {*denied, *(() if seen else (event.item for event in log))}
        due = sorted((-sum(parts[item].values()), item) for item in set(range(WIDTH)) - barred)[:n]
        assert ranking.items[user].tolist() == [item for _, item in due] + [-1] * (n - len(due))
        for place, (score, item) in enumerate(due[:3]):
            assert ranking.scores[user, place] == pytest.approx(-score)
            shares = method.shares(query.take(np.array([user])), item, PHRASES)
            assert sorted(s.contribution for s in shares) == pytest.approx(
                sorted(parts[item].values())
            )
            largest = max(shares, key=lambda share: share.contribution)
            why = method.reason(Evidence(*ranking.evidence[user, place].tolist()), PHRASES)
            assert why.because_attribute == largest.attribute
            if largest.attribute is None:
                assert [why.because_item] == (largest.premise or [-1])


@given(histories(1, 1), seeds, st.integers(0, WIDTH - 1), st.sampled_from([None, 2.0, 9.0]))
def test_a_disliked_item_changes_no_score(logs, seed, item, time):
    log, method = (
        [e for e in whole_orders(logs[0]) if e.item != item],
        Weighted(random_weights(seed)),
    )
    without, with_it = (
        method.rank(query_of([each], denied=[item]))
        for each in (log, [*log, Event(item, 1.0, time)])
    )
    assert (without.items == with_it.items).all()
    assert with_it.scores == pytest.approx(without.scores)


def test_interpreted_and_compiled_agree(monkeypatch):
    log = [(0, 5.0, 1.0), (0, 4.0, 2.0), (3, 1.0, 2.0), (4, None, 4.0, 1), (7, 2.5, 4.0, 1)]
    query = query_of([log], include_seen=True)
    query = replace(query, events=query.events.with_basket(np.array([9], np.int32)))
    jit.prefer_compiled()
    compiled = Weighted(random_weights(1)).rank(query)
    monkeypatch.setattr(jit.tiered, "sized", lambda self, steps: self.interpreted)
    interpreted = Weighted(random_weights(1)).rank(query)
    for name, column in vars(compiled).items():
        assert (column == getattr(interpreted, name)).all()
    assert 9 not in compiled.items


def test_an_item_that_is_newer_than_the_model_is_passed_over():
    method, query = Weighted(random_weights(2)), query_of([[(1,)]], 3)
    wider = replace(
        query, events=events_of([[(1,), (WIDTH,)]], WIDTH + 1), allowed=np.ones(WIDTH + 1, bool)
    )
    assert method.rank(wider).items.min() >= 0
    assert method.shares(wider, WIDTH, PHRASES) == []
