"""The report's figures, against plain counts."""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr, Events
from fcarec.arrays.events import DAY, date_of
from fcarec.model.evaluation import MethodScore
from fcarec.report import distributions
from fcarec.report.rising import Change, trends
from fcarec.report.segment_map import segment_map
from fcarec.report.timeline import calendar_of, timeline
from fcarec.report.trial import trial_of
from tests.support import events_from

START = 18_000  # 14 April 2019
ITEMS = 60


def dated(rows):
    """Events from (user, item, day)."""
    users, items, days = np.array(sorted(rows)).T
    rows = Csr.from_sizes(np.bincount(users.astype(int)), items, ITEMS)
    return Events(rows, times=(START + days) * float(DAY) + 3_600)


def trends_of(rows, shown=True):
    events = dated(rows)
    return trends(events, calendar_of(events), int, np.ones(ITEMS, bool) & shown)


def steady(users, days, seed=0):
    """Generated purchases in which no item's share changes."""
    rng = np.random.default_rng(seed)
    shares = 1 / np.arange(1, 51)
    items = rng.choice(50, (len(users), 4), p=shares / shares.sum())
    return [(u, i, rng.choice(days)) for u, row in zip(users, items, strict=True) for i in row]


PERIODS = {
    "day": lambda day: day,
    "week": lambda day: day.isocalendar()[:2],
    "month": lambda day: (day.year, day.month),
    "quarter": lambda day: (day.year, (day.month - 1) // 3),
    "year": lambda day: day.year,
}


@given(st.sampled_from([0, 20, 200, 900, 2_500]), st.integers(0, 999))
def test_the_timeline_counts_each_period_that_has_three_users(span, seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(0, (40, ITEMS, span + 1), (150, 3)).tolist()
    drawn = timeline(events := dated(rows), calendar_of(events))
    period_of, users = PERIODS[drawn.unit], defaultdict(list)
    for user, _, day in rows:
        users[period_of(date_of(START + day))].append(user)
    days = range(min(row[2] for row in rows), max(row[2] for row in rows) + 1)
    periods, seen = dict.fromkeys(period_of(date_of(START + day)) for day in days), set()
    for period, events, active in zip(periods, drawn.events, drawn.users, strict=True):
        here = set(users[period])
        expected = (len(users[period]), len(here)) if len(here) >= 3 else (0, 0)
        assert (events.value, active.value) == expected
        if min(len(here & seen), len(here - seen)) >= 3:
            assert active.part == len(here & seen)
        else:
            assert active.part in (0, active.value)
        seen |= here


def test_stray_dates_do_not_stretch_the_timeline():
    rows = [*steady(range(300), range(100)), (0, 1, -START), (1, 1, 90_000), (2, 1, math.nan)]
    drawn = timeline(events := dated(rows), calendar_of(events))
    assert (drawn.first, drawn.last, drawn.unit) == (date(2019, 4, 14), date(2019, 7, 22), "week")
    assert drawn.undated_share == pytest.approx(3 / len(rows))
    assert [column.is_partial for column in drawn.events] == [True, *[False] * 14, True]


def test_steps_are_not_dates():
    assert calendar_of(replace(dated(steady(range(9), range(99))), calendar=False)) is None


def test_a_rating_or_a_size_of_two_users_is_not_drawn():
    events = events_from([{0: 1, 1: 5}] * 3 + [dict.fromkeys(range(9), 3)] * 2, 9)
    ratings = [(column.label, column.value) for column in distributions.ratings(events)]
    assert ratings == [("1", 3), ("3", 0), ("5", 3)]
    assert distributions.sizes(events) == [distributions.Column("2", 3)]


def test_a_fine_scale_is_cut_into_ranges():
    events = events_from([{item: item / 2 - 10 for item in range(41)}] * 3, 41)
    columns = distributions.ratings(events)
    assert (columns[0].label, columns[-1].label) == ("-10 to -7.5", "7.5 to 10")
    assert [column.value for column in columns] == [15] * 7 + [18]


def test_real_changes_are_found_and_flukes_are_not():
    rows = steady(range(600), range(56))
    for item, before, now in [(50, 10, 60), (51, 2, 30), (52, 40, 4), (53, 1, 5), (54, 30, 40)]:
        rows += [(user, item, 27) for user in range(before)]
        rows += [(user, item, 28) for user in range(now)]
    rows += [(7, 55, day) for day in range(28, 56)] * 3  # one customer, again and again
    found = trends_of(rows)
    assert (found.weeks, found.last) == (4, date_of(START + 55))
    assert found.rising == [Change(50, 10, 60)]
    assert found.new == [Change(51, 0, 30)]
    assert found.fading == [Change(52, 40, 4)]
    assert trends_of(rows, np.arange(ITEMS) != 50).rising == []


@pytest.mark.parametrize(("before", "now"), [(500, 500), (300, 1_500), (1_500, 300)])
def test_the_growth_of_the_whole_is_no_trend(before, now):
    alarms = Counter()
    for seed in range(8):
        rows = steady(range(before), range(28), seed) + steady(range(now), range(28, 56), seed + 9)
        found = trends_of(rows)
        alarms[bool(found.rising or found.new or found.fading)] += 1
    assert alarms[True] <= 1


@pytest.mark.parametrize(
    ("users", "days", "weeks"), [(300, 13, None), (300, 14, 1), (300, 40, 2), (90, 400, 13)]
)
def test_the_period_fits_the_data(users, days, weeks):
    found = trends_of(steady(range(users), range(days)))
    assert (found and found.weeks) == weeks


def scores(users=500, **rates):
    blank = dict.fromkeys(("ndcg", "precision", "recall", "coverage", "query_ms"), 0.0)
    blank |= dict.fromkeys(("ndcg_margin", "precision_margin", "recall_margin"), 0.0)
    blank |= {"users": users, "n": 10, "split": "random"}
    return [
        MethodScore(method, hit_rate=rate, hit_rate_margin=0.03 * bool(rate), **blank)
        for method, rate in rates.items()
    ]


@pytest.mark.parametrize(
    ("rates", "verdict"),
    [
        ({"auto": 0.30, "popular": 0.25}, "better"),
        ({"auto": 0.30, "popular": 0.26}, "level"),
        ({"auto": 0.30, "popular": 0.10, "trending": 0.29}, "level"),
        ({"auto": 0.30, "popular": 0.40, "trending": 0.10}, "worse"),
    ],
)
def test_lists_must_clearly_beat_the_better_bestsellers(rates, verdict):
    assert trial_of(scores(**rates)).verdict == verdict


def test_few_users_prove_little():
    assert trial_of(scores(29, auto=0.9, popular=0.1)) is None
    assert trial_of(scores(30, auto=0.9, popular=0.0)).bestsellers[0].high == pytest.approx(0.1)


@given(st.lists(st.sets(st.integers(0, 39), min_size=3), min_size=1, max_size=12))
def test_discs_keep_apart_and_links_count_shared_users(members):
    drawn = segment_map(Csr.from_rows(map(sorted, members), 40), 40)
    for a, b in combinations(drawn.discs, 2):
        assert math.dist((a.x, a.y), (b.x, b.y)) > a.radius + b.radius
    areas = [disc.radius**2 / len(users) for disc, users in zip(drawn.discs, members, strict=True)]
    assert areas == pytest.approx([areas[0]] * len(members))
    for link in drawn.links:
        assert link.users == len(members[link.first] & members[link.second]) >= 3


def test_only_segments_that_share_users_are_joined():
    members = Csr.from_rows([range(20), range(50, 70), range(10, 30), [68, 69, 99]], 100)
    assert [(link.first, link.second) for link in segment_map(members, 100).links] == [(0, 2)]
