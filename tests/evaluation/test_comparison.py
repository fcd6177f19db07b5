from dataclasses import replace
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr
from fcarec.errors import InputError, UsageError
from fcarec.evaluation import comparison, splits
from fcarec.evaluation.comparison import evaluate
from fcarec.evaluation.metrics import Outcome, margin, ranked
from fcarec.jobs import Job
from fcarec.methods.registry import METHODS
from fcarec.methods.training import Training
from fcarec.model.evaluation import EvaluationOptions
from fcarec.model.settings import BuildSettings
from tests.evaluation.histories import events_of, serials, tastes

SETTINGS = BuildSettings(max_concepts=500)


def scores(events, test=None, **options):
    split = None if test is None else splits.against(events, test)
    rows = evaluate(Training(events, SETTINGS, Job()), EvaluationOptions(**options), Job(), split)
    return {row.method: row for row in rows}


@given(st.permutations(range(8)), st.integers(0, 5), st.sets(st.integers(0, 7), min_size=1))
def test_metrics_follow_their_definitions(order, length, targets):
    listed = order[:length]
    lists = np.array([[-1] * 5, listed + [-1] * (5 - length)], np.int32)
    outcome = Outcome(lists, Csr.from_rows([[7], sorted(targets)], 8))
    gain = sum(1 / log2(place + 2) for place, item in enumerate(listed) if item in targets)
    ideal = sum(1 / log2(place + 2) for place in range(min(5, len(targets))))
    assert outcome.ndcg == pytest.approx([0, gain / ideal])
    assert outcome.recall == pytest.approx([0, len(targets & set(listed)) / len(targets)])


def test_the_interval_holds_the_true_mean_19_times_in_20():
    samples = np.random.default_rng(0).random((2_000, 200))
    assert 0.93 < np.mean([abs(sample.mean() - 0.5) < margin(sample) for sample in samples]) < 0.97


def test_a_given_test_set_is_scored_as_by_hand():
    train = events_of([[(0,), (1,), (2,)], [(0,), (1,)], [(0,)], [(0,), (3,)]])
    test = events_of([[], [(3,)], [(1,), (2,), (4,)], []])
    row = scores(train, test, methods=("popular",), n=2)["popular"]
    assert (row.users, row.split, row.hit_rate, row.precision) == (2, "test", 1, 0.75)
    assert (row.ndcg, row.recall) == pytest.approx(((1 / log2(3) + 1) / 2, (1 + 2 / 3) / 2))
    assert row.coverage == 3 / 4


def test_errors_are_those_of_predict_with_the_mean_where_it_has_none(example):
    test = events_of([[]] * 8 + [[(2, 9.0), (3, 7.0)]], 5)
    row = scores(example.snapshot().events, test, methods=("neighbours",))["neighbours"]
    errors = np.array([9 - 8.1507, 7.7522 - 7])
    assert (row.mae, row.rmse) == pytest.approx((errors.mean(), np.sqrt(np.mean(errors**2))), 1e-3)
    alone = scores(events_of([[(0, 2.0)]]), events_of([[(1, 5.0)]]), methods=("neighbours",))
    assert (alone["neighbours"].rmse, alone["neighbours"].predicted) == (3, 0)


def test_every_method_is_scored_and_times_choose_the_split():
    rows = scores(events_of(serials(), 60), last=2)
    assert list(rows) == [name for name, listed in METHODS.items() if not listed.needs_dates]
    assert {row.split for row in rows.values()} == {"latest"}
    assert rows["auto"].chosen == "weighted"
    assert rows["auto"].ndcg - rows["auto"].ndcg_margin > 0.8 > rows["popular"].ndcg


def lists_of(events, monkeypatch, **options):
    """Every method's lists, as `evaluate` made them, and its scores."""
    lists = []
    monkeypatch.setattr(comparison, "ranked", lambda *a: lists.append(ranked(*a)) or lists[-1])
    return lists, scores(events, last=2, include_seen=True, **options)


def rated_serials():
    rng = np.random.default_rng(0)
    return [[e._replace(rating=float(rng.integers(1, 6))) for e in log] for log in serials(120)]


def test_no_list_changes_when_the_held_out_items_do(monkeypatch):
    """Whatever leaked, into a fit, a setting or a query, would have to show in some list."""
    logs = rated_serials()
    forged = [[*log[:-2], *(e._replace(item=59 - e.item) for e in log[-2:])] for log in logs]
    lists, true = lists_of(events_of(logs, 60), monkeypatch)
    same, false = lists_of(events_of(forged, 60), monkeypatch)
    assert np.array_equal(lists, same)
    assert true["auto"].ndcg > 2 * false["auto"].ndcg


@pytest.mark.parametrize("split", ["random", "given"])
def test_no_list_changes_when_the_held_out_ratings_do(split, monkeypatch):
    events = events_of(rated_serials(), 60)
    positions = np.arange(len(events.ratings), dtype=float)
    cut = comparison.hold_out(replace(events, ratings=positions), EvaluationOptions(split))
    forged = np.where(np.isin(positions, cut.held_out.ratings), 100, events.ratings)
    lists, _ = lists_of(events, monkeypatch, split=split)
    same, _ = lists_of(replace(events, ratings=forged), monkeypatch, split=split)
    assert np.array_equal(lists, same)


def test_on_pure_noise_no_method_beats_chance():
    rng = np.random.default_rng(0)
    logs = [[(item, None, rng.random()) for item in rng.permutation(100)[:10]] for _ in range(400)]
    for row in scores(events_of(logs, 100), last=2).values():
        assert row.recall < 10 / 92 + 2 * row.recall_margin


@pytest.mark.parametrize("options", [{"split": "last"}, {"n": 0}, {"test_share": 1.0}])
def test_bad_options_are_refused(options):
    with pytest.raises(UsageError):
        EvaluationOptions(**options)


def test_a_split_that_the_data_cannot_give_says_so():
    with pytest.raises(UsageError, match="needs times"):
        scores(events_of(tastes(), 40), split="latest")
    for split in ("random", "given"):
        with pytest.raises(InputError, match="nothing to evaluate"):
            scores(events_of([[(0,)], [(1,)]]), split=split)
