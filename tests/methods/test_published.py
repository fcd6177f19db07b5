"""`rules`, `neighbours` and `popular` against their definitions, written out plainly."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.jobs import Job
from fcarec.methods import neighbours
from fcarec.methods.base import Query
from fcarec.methods.training import Training
from fcarec.model.settings import BuildSettings
from tests.support import events_from

ITEMS = 7


def histories(values):
    history = st.dictionaries(st.integers(0, ITEMS - 1), values, max_size=ITEMS)
    return st.lists(history, min_size=1, max_size=12).filter(any)


def trained(users, width=ITEMS, **settings):
    return Training(events_from(users, width), BuildSettings(**settings), Job(threads=1))


def ranked(training, method):
    events = training.recent
    width = events.rows.width
    query = Query(events, np.arange(len(events), dtype=np.int32), np.ones(width, bool), width)
    ranking = training.suite.method(method).rank(query)
    return [
        [(item, score) for item, score in zip(items, scores, strict=True) if item >= 0]
        for items, scores in zip(ranking.items.tolist(), ranking.scores.tolist(), strict=True)
    ]


def centred(history):
    mean = sum(map(Fraction, history.values())) / max(len(history), 1)
    return mean, {item: Fraction(rating) - mean for item, rating in history.items()}


def similarity(one, other):
    norms = math.prod(math.sqrt(sum(d * d for d in side.values())) for side in (one, other))
    return sum(one[i] * other[i] for i in one.keys() & other.keys()) / norms if norms else 0


def nearest(vectors, user, among):
    similar = [(similarity(vectors[user], vectors[v]), v) for v in among if v != user]
    return sorted((pair for pair in similar if pair[0] > 0), reverse=True)[: neighbours.K]


def prediction(users, user, item):
    vectors = [centred(history)[1] for history in users]
    voters = nearest(vectors, user, [v for v, history in enumerate(users) if item in history])
    if not voters:
        return None
    shift = sum(s * vectors[v][item] for s, v in voters) / sum(s for s, _ in voters)
    ratings = [rating for history in users for rating in history.values()]
    return min(max(centred(users[user])[0] + shift, min(ratings)), max(ratings))


def assert_ranks(found, due):
    assert dict(found) == pytest.approx(due)
    assert found == sorted(found, key=lambda row: (-round(row[1], 12), row[0]))


@given(histories(st.integers(-2, 5)), st.none() | st.integers(0, 4), st.sampled_from(["0", "0.6"]))
def test_rules(users, min_rating, confidence):
    training = trained(users, min_support="1", min_confidence=confidence, min_rating=min_rating)
    library = training.rules
    rules = [
        (set(library.premises.row(p)), item, Fraction(count, int(library.premise_counts[p])), count)
        for p, item, count in zip(
            library.consequents.owners(),
            library.consequents.indices.tolist(),
            library.counts.tolist(),
            strict=True,
        )
    ]
    for history, found in zip(users, ranked(training, "rules"), strict=True):
        crosses = {i for i, rating in history.items() if min_rating is None or rating >= min_rating}
        best = {}
        for premise, item, *merit in rules:
            if premise <= crosses and item not in history:
                best[item] = max(best.get(item, merit), merit)
        order = sorted(best, key=lambda item: (-best[item][0], -best[item][1], item))
        assert found == [(item, float(best[item][0])) for item in order]


@given(histories(st.integers(-2, 5)))
def test_neighbours_with_ratings(users):
    for user, found in enumerate(ranked(trained(users), "neighbours")):
        due = {i: prediction(users, user, i) for i in range(ITEMS) if i not in users[user]}
        assert_ranks(found, {i: float(score) for i, score in due.items() if score is not None})


@given(histories(st.none()))
def test_neighbours_without_ratings(users):
    vectors = [dict.fromkeys(history, 1) for history in users]
    for user, found in enumerate(ranked(trained(users), "neighbours")):
        voters = nearest(vectors, user, range(len(users)))
        offered = {item for _, v in voters for item in users[v]} - users[user].keys()
        total = sum(s for s, _ in voters)
        assert_ranks(
            found, {i: sum(s for s, v in voters if i in users[v]) / total for i in offered}
        )


def test_only_the_nearest_vote_and_the_floor_only_filters():
    chance = np.random.default_rng(0)
    shares = np.linspace(0.9, 0.02, 90)
    users = [
        {i: chance.uniform(1, 5) for i in range(90) if chance.random() < shares[i]}
        for _ in range(160)
    ]
    training = trained(users, 90)
    unseen = np.array([item for item in range(90) if item not in users[0]], np.int32)
    predicted = training.suite.neighbours.predict(np.zeros_like(unseen), unseen)
    due = {i: prediction(users, 0, i) for i in unseen[::4].tolist()}
    assert predicted[::4] == pytest.approx([np.nan if p is None else p for p in due.values()])
    found = dict(ranked(training, "neighbours")[0])
    assert neighbours.POOL <= len(found) < np.isfinite(predicted).sum()
    assert found == pytest.approx({i: predicted[unseen == i][0] for i in found})


@given(histories(st.none()))
def test_popular(users):
    shares = {item: sum(item in h for h in users) / len(users) for item in range(ITEMS)}
    for history, found in zip(users, ranked(trained(users), "popular"), strict=True):
        assert_ranks(
            found, {item: share for item, share in shares.items() if share and item not in history}
        )
