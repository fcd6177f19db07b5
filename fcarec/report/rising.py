"""What is rising or fading: each item's users in the latest weeks, against as many weeks before.

An item's users in the two periods are split like tosses of a coin, which is weighted by the growth
of the whole. The exact binomial tail of each item is held to a false discovery rate (Benjamini and
Hochberg), so neither "from 1 to 4" nor a bestseller in a busy month counts as a trend.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

import numpy as np
from scipy.special import bdtrc

from fcarec.arrays import Csr, Events, Mask, Offsets
from fcarec.arrays.events import date_of
from fcarec.model.recommendations import MIN_USERS
from fcarec.report.timeline import Calendar

_WEEKS = (1, 2, 4, 13, 52)
_USUAL_WEEKS = 4
_ENOUGH_USERS = 100  # with fewer in the latest period, a longer one is tried
_FALSE_DISCOVERIES = 0.05
_LISTED = 5


@dataclass(frozen=True)
class Change:
    title: str
    before: int  # users; 0 stands for any number under `MIN_USERS`
    now: int


@dataclass(frozen=True)
class Trends:
    weeks: int
    last: date
    users_before: int
    users_now: int
    rising: list[Change]
    new: list[Change]  # rising from next to nothing; apart, or they would crowd the others out
    fading: list[Change]


def trends(
    events: Events, calendar: Calendar, label: Callable[[int], str], shown: Mask
) -> Trends | None:
    """None unless there are two periods to compare, each with some users."""
    fitting = [weeks for weeks in _WEEKS if 14 * weeks <= calendar.last - calendar.first + 1]
    if not fitting:
        return None
    for weeks in fitting:
        now = _pairs(events, calendar, calendar.last, weeks)
        if weeks >= _USUAL_WEEKS and np.count_nonzero(now.sizes) >= _ENOUGH_USERS:
            break
    before = _pairs(events, calendar, calendar.last - 7 * weeks, weeks)
    users = [int(np.count_nonzero(period.sizes)) for period in (before, now)]
    if min(users) < MIN_USERS:
        return None
    counts = np.stack([before.column_counts(), now.column_counts()], axis=1)
    counts[counts < MIN_USERS] = 0
    grown = _grown(before, now, shown)
    is_new = counts[grown, 0] == 0
    rising, new, fading = (
        [Change(label(item), *counts[item].tolist()) for item in items[:_LISTED].tolist()]
        for items in (grown[~is_new], grown[is_new], _grown(now, before, shown))
    )
    return Trends(weeks, date_of(calendar.last), users[0], users[1], rising, new, fading)


def _pairs(events: Events, calendar: Calendar, last: int, weeks: int) -> Csr:
    """Each user's different items in the weeks up to a day."""
    return events.keep((calendar.days > last - 7 * weeks) & (calendar.days <= last)).newest.rows


def _grown(old: Csr, new: Csr, shown: Mask) -> Offsets:
    """The items that grew, and by more than the users and the sales did; the surest first."""
    wholes = (
        (1, 1),
        (np.count_nonzero(old.sizes), np.count_nonzero(new.sizes)),
        (len(old.indices), len(new.indices)),
    )
    chance = max(second / (first + second) for first, second in wholes)
    later = new.column_counts()
    both = old.column_counts() + later
    tested = np.flatnonzero(shown & (both >= MIN_USERS))
    tails = bdtrc(later[tested] - 1, both[tested], chance)
    order = np.argsort(tails, kind="stable")
    limits = _FALSE_DISCOVERIES * np.arange(1, len(order) + 1) / max(len(order), 1)
    found: Offsets = tested[order[: np.flatnonzero(tails[order] <= limits).max(initial=-1) + 1]]
    return found[later[found] >= MIN_USERS]
