"""The fitted weights, against dense ridge regressions."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.errors import CancelledError
from fcarec.jobs import Job
from fcarec.methods.weighted import WeightedSettings, layout, regression, systems
from fcarec.methods.weighted.fitting import fit
from tests.evaluation.histories import WIDTH, events_of, histories, strengths_by_hand, tastes

PLAIN = WeightedSettings(ridge=2.0, prune=False, premise_power=0.0, turing=0.0)


def dense(weights, values):
    matrix = np.zeros((weights.width, weights.width))
    matrix[weights.consequents.owners(), weights.consequents.indices] = values
    return matrix


def normal_equations(logs, settings, spread):
    gram, cross = np.zeros((2, WIDTH, WIDTH))
    users = [own for log in logs if (own := strengths_by_hand(log, settings.rating, spread))]
    for own in users:
        weight = len(own) ** -settings.activity * sum(map(len, users))
        weight /= sum(len(other) ** (1 - settings.activity) for other in users)
        for a, (first, _, a_steps) in own.items():
            for b, (second, _, b_steps) in own.items():
                overlap, lead, gap = 1, 1, a_steps - b_steps
                if settings.horizon:
                    way = (
                        1 if gap > 0 else settings.backward if gap else (1 + settings.backward) / 2
                    )
                    overlap, lead = (
                        0.5 ** (abs(gap) / 3),
                        way * 0.5 ** (abs(gap) / settings.horizon),
                    )
                gram[a, b] += weight * first * second * overlap
                cross[a, b] += weight * first * second * lead
    return gram + np.diag(settings.ridge + regression.OWN_RIDGE * gram.diagonal()), cross


@given(histories(max_users=8), st.sampled_from([None, 4.0]), st.sampled_from([0.0, 0.5]))
def test_each_item_gets_the_ridge_solution_on_the_items_that_meet_it(logs, horizon, backward):
    settings = replace(PLAIN, horizon=horizon, backward=backward)
    weights = fit(events_of(logs), settings, Job())
    gram, cross = normal_equations(logs, settings, weights.spread)
    expected = np.zeros((WIDTH, WIDTH))
    for item in range(WIDTH):
        own = np.flatnonzero((cross[:, item] > 0) & (np.arange(WIDTH) != item))
        expected[own, item] = np.linalg.solve(gram[np.ix_(own, own)], cross[own, item])
    np.testing.assert_allclose(dense(weights, weights.values), expected, atol=3e-3)


def test_pruning_drops_the_negative_premises_and_solves_again():
    events = events_of(tastes(), 40)
    settings = replace(PLAIN, activity=0.0)
    before, after = (fit(events, replace(settings, prune=prune), Job()) for prune in (False, True))
    before, after = dense(before, before.values), dense(after, after.values)
    assert (before < 0).any()
    assert ((after != 0) == (before > 0)).all()
    gram = (events.rows.matrix().T @ events.rows.matrix()).toarray()
    own = np.flatnonzero(after[:, 7])
    system = gram + np.diag(settings.ridge + regression.OWN_RIDGE * gram.diagonal())
    expected = np.linalg.solve(system[np.ix_(own, own)], gram[own, 7])
    np.testing.assert_allclose(after[own, 7], expected, atol=1e-3)


def test_an_item_short_of_room_keeps_its_closest_premises(monkeypatch):
    monkeypatch.setattr(systems, "_room", lambda counts: np.full(len(counts), 5))
    events = events_of(tastes(), 40)
    weights = fit(events, replace(PLAIN, activity=0.0), Job())
    gram = (events.rows.matrix().T @ events.rows.matrix()).toarray()
    merits = gram / gram.diagonal()[:, None] ** 0.4 * ~np.eye(40, dtype=bool)
    chosen = dense(weights, weights.values) != 0
    for item in range(40):
        closest = np.sort(merits[:, item])[-5:]
        assert np.sort(merits[chosen[:, item], item]) == pytest.approx(closest, rel=1e-5)


@pytest.mark.parametrize("longest", [4, layout.LONGEST])
def test_counts_are_true_even_where_long_histories_are_cut(longest, monkeypatch):
    monkeypatch.setattr(layout, "LONGEST", longest)
    events = events_of(tastes(), 40)
    weights = fit(events, PLAIN, Job())
    both, rules = (events.rows.matrix().T @ events.rows.matrix()).toarray(), weights.consequents
    assert len(weights) > 300
    assert (weights.counts == both[rules.owners(), rules.indices]).all()


def test_threads_and_tasks_change_nothing(monkeypatch):
    events = events_of(tastes(), 40)
    one = fit(events, WeightedSettings(), Job(threads=1))
    monkeypatch.setattr(systems, "_TASK_EVENTS", 50)
    five = fit(events, WeightedSettings(), Job(threads=5))
    assert (one.values == five.values).all()
    assert (one.consequents.indices == five.consequents.indices).all()
    for kernel in (regression.choose_premises, regression.gather_grams, regression.solve_systems):
        assert len(kernel.signatures) == 1


def test_a_trend_favours_the_item_whose_events_are_late():
    old, new = [[(0, None, 1.0), (1, None, 2.0)]] * 20, [[(0, None, 8.0), (2, None, 9.0)]] * 20
    flat, trending = (fit(events_of(old + new), replace(PLAIN, trend=t), Job()) for t in (0.0, 1.0))
    assert dense(flat, flat.values)[0, 1] == pytest.approx(dense(flat, flat.values)[0, 2])
    assert dense(trending, trending.values)[0, 1] < dense(trending, trending.values)[0, 2] / 2


def test_a_cancelled_fit_gives_no_weights():
    job = Job(lambda label, *_: job.cancel() if label == "Counting meets" else None)
    with pytest.raises(CancelledError):
        fit(events_of(tastes(), 40), PLAIN, job)
