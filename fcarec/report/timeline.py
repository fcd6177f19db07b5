"""Events and active users over time, by the finest unit that gives a readable chart."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from fcarec.arrays import Events, Floats, Offsets
from fcarec.arrays.events import DAY, date_of
from fcarec.methods.scope import newest_time
from fcarec.model.recommendations import MIN_USERS
from fcarec.report.distributions import Column, presence

_MOST_PERIODS = 40
_STRAY_SHARE = 0.02  # so many early events may be mistyped years, or a placeholder such as 1970
_STRAY_GAP = 365  # days

# NumPy's unit, how many of them make a period, and the label of a period.
_UNITS = {
    "day": ("D", 1, "{0.day} {0:%b}"),
    "week": ("D", 7, "{0.day} {0:%b}"),
    "month": ("M", 1, "{0:%b} {0.year}"),
    "quarter": ("M", 3, "Q{1} {0.year}"),
    "year": ("Y", 1, "{0.year}"),
}


@dataclass(frozen=True, eq=False)
class Calendar:
    days: Floats  # each event's day, counted from 1970; NaN where unknown or astray
    first: int
    last: int


@dataclass(frozen=True)
class Timeline:
    first: date
    last: date
    unit: str
    events: list[Column]
    users: list[Column]  # `part` is those who had been active before
    undated_share: float  # of the events


def calendar_of(events: Events) -> Calendar | None:
    """The days that the data covers, without the few events that lie far outside them."""
    if events.times is None or not events.calendar or np.isnan(newest := newest_time(events)):
        return None
    days, last = np.floor(events.times / DAY), newest // DAY
    known = days[days <= last]
    early = np.unique(known[known <= np.quantile(known, _STRAY_SHARE, method="higher")])
    first = early[np.flatnonzero(np.diff(early, prepend=-np.inf) > _STRAY_GAP)[-1]]
    days[(days < first) | (days > last)] = np.nan
    return Calendar(days, int(first), int(last))


def timeline(events: Events, calendar: Calendar) -> Timeline:
    for unit in _UNITS:
        if len(edges := _edges(unit, calendar)) <= _MOST_PERIODS + 1:
            break
    count, is_dated = len(edges) - 1, ~np.isnan(calendar.days)
    periods = np.where(is_dated, np.searchsorted(edges, calendar.days, side="right") - 1, -1)
    present = presence(events, periods, count)
    users = present.sum(axis=0)
    new = np.bincount(present.argmax(axis=1)[present.any(axis=1)], minlength=count)
    # Where the new or the returning are too few to show, they join the others.
    is_split = np.minimum(new, users - new) >= MIN_USERS
    returning = np.where(is_split, users - new, np.where(2 * new > users, 0, users))
    totals = np.bincount(periods[is_dated], minlength=count)
    by_events, by_users = [], []
    for place, start in enumerate(map(date_of, edges[:-1].tolist())):
        label = _UNITS[unit][2].format(start, (start.month + 2) // 3)
        covered = min(edges[place + 1], calendar.last + 1) - max(edges[place], calendar.first)
        empty = Column(label, 0, is_partial=bool(covered < 0.9 * np.diff(edges)[place]))
        is_shown = bool(users[place] >= MIN_USERS)
        by_events.append(replace(empty, value=int(totals[place])) if is_shown else empty)
        active = replace(empty, value=int(users[place]), part=int(returning[place]))
        by_users.append(active if is_shown else empty)
    first, last = date_of(calendar.first), date_of(calendar.last)
    return Timeline(first, last, unit, by_events, by_users, float(1 - is_dated.mean()))


def _edges(unit: str, calendar: Calendar) -> Offsets:
    """The day on which each period starts, and the day after the last. Weeks start on Monday."""
    code, step, _ = _UNITS[unit]
    days = np.array([calendar.first, calendar.last]).astype("datetime64[D]")
    first, last = days.astype(f"datetime64[{code}]").astype(np.int64).tolist()
    first -= date_of(first).weekday() if unit == "week" else first % step
    starts = np.arange(first, last + step + 1, step).astype(f"datetime64[{code}]")
    return starts.astype("datetime64[D]").astype(np.int64)
