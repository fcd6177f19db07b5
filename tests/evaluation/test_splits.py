from collections import Counter
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from fcarec.evaluation import splits
from fcarec.evaluation.comparison import hold_out
from fcarec.model.evaluation import EvaluationOptions
from tests.evaluation.histories import Event, events_of, histories, moment, serials, tastes

seeds = st.integers(0, 99).map(np.random.default_rng)


def numbered(logs):
    """Events whose rating is their position, so that each can be found again."""
    events = events_of(logs)
    return replace(events, ratings=np.arange(len(events.rows.indices), dtype=float))


def sides(split, logs):
    """For each query, the events asked with and those held out."""
    flat = [event for log in logs for event in log]
    for row in range(len(split)):
        parts = split.histories, split.held_out
        yield [[flat[int(at)] for at in part.ratings[part.rows.span(row)]] for part in parts]


@given(histories(), st.sampled_from([splits.random, splits.latest]), st.integers(0, 4), seeds)
def test_each_event_lands_on_one_side_and_no_history_is_emptied(logs, cut, quota, rng):
    events = numbered(logs)
    split = cut(events, np.full(len(logs), quota), rng)
    assert sorted([*split.train.ratings, *split.held_out.ratings]) == events.ratings.tolist()
    assert split.histories.rows.sizes.all()


@given(histories(min_users=2), st.sampled_from(["random", "latest", "given"]), st.integers(0, 99))
def test_no_split_cuts_an_order(logs, name, seed):
    logs = [*logs, [Event(0, None, 1.0, 1), Event(1, None, 2.0, 2)]]
    options = EvaluationOptions(name, test_share=0.5, last=2, given=2, seed=seed)
    for asked, held in sides(hold_out(numbered(logs), options), logs):
        assert {event.order for event in asked} & {event.order for event in held} <= {0}


@given(histories(), st.integers(1, 4), seeds)
def test_latest_holds_out_nothing_older_than_what_stays(logs, quota, rng):
    logs = [*logs, [Event(0, None, 1.0, 1), Event(1, None, 2.0, 2)]]
    for asked, held in sides(splits.latest(numbered(logs), np.full(len(logs), quota), rng), logs):
        log = asked + held
        assert max(moment(event, log) for event in asked) <= min(moment(e, log) for e in held)


def test_where_each_user_is_one_order_baskets_are_completed():
    logs = [[(item, None, 5.0, user + 1) for item in range(5)] for user in range(9)]
    split = hold_out(events_of(logs), EvaluationOptions("random"))
    assert split.held_out.rows.sizes.tolist() == [1] * 9


def test_equal_times_are_broken_by_chance_and_not_by_item():
    logs = [[(item, None, 5.0) for item in range(4)]] * 2_000
    split = hold_out(events_of(logs), EvaluationOptions("latest", last=1))
    counts = Counter(split.held_out.rows.indices.tolist())
    assert all(430 < counts[item] < 570 for item in range(4))


def test_random_holds_out_its_share_without_times_and_keeps_repeats_together():
    split = hold_out(events_of([log * 2 for log in serials()], 60), EvaluationOptions("random"))
    assert split.train.times is None
    assert 0.17 < len(split.held_out.rows.indices) / (240 * 16) < 0.26
    assert len(split.targets(liked=False).indices) == len(split.held_out.newest.rows.indices)


def test_given_asks_with_the_first_items_of_users_who_are_not_trained_on():
    split = hold_out(numbered(logs := serials()), EvaluationOptions("given", given=3))
    assert (len(split), split.train.population) == (48, 192)
    assert not split.train.rows.sizes[split.users].any()
    assert not {*split.train.ratings} & {*split.histories.ratings, *split.held_out.ratings}
    assert (split.histories.rows.sizes == 3).all()
    assert split.histories.times.max() == 3
    assert len(logs) == len(split) + split.train.population


def test_targets_leave_out_what_was_seen_and_on_request_what_was_disliked():
    train, test = [[(0, 5.0), (1, 4.0)], []], [[(1, 4.0), (2, 3.0), (3, 4.0), (4, None)], [(5,)]]
    split = splits.against(events_of(train), events_of(test))
    assert split.users.tolist() == [0, 1]
    assert split.targets(liked=False).row(0).tolist() == [2, 3, 4]
    assert split.targets(liked=True).row(0).tolist() == [3, 4]
    assert split.targets(liked=True, include_seen=True).row(0).tolist() == [1, 3, 4]


def test_times_count_only_where_they_order_something():
    assert splits.has_times(events_of(serials(), 60))
    assert not splits.has_times(events_of(tastes(), 40))
    assert not splits.has_times(events_of([[(0, None, t), (1, None, t)] for t in (1.0, 2.0)]))
