"""What each user buys again and again at a steady pace, and when that is next due."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Events, Floats, Offsets
from fcarec.arrays.events import DAY

MIN_PURCHASES = 3  # on different days

_GAPS = 8  # only the latest are heeded, since habits change
# The typical gap may differ from the median by a tenth of it for each gap, up to this many: two
# gaps make a habit only if they nearly agree.
_TENTHS = 5
_LAPSED = 1.5  # intervals past the due date, after which a habit is taken to have ended
_MOST_OVERDUE = 28  # days; later than that, under one in twenty is bought in the next week


class Habits(NamedTuple):
    """A value for each habit. Days count from 1970."""

    users: Codes
    items: Codes
    purchases: Offsets
    last: Offsets
    interval: Offsets

    def take(self, places: Offsets) -> "Habits":
        return Habits._make(column[places] for column in self)


def due_habits(events: Events, today: int, within: int) -> Habits:
    """The habits that are overdue or due `within` days, by user, and the best kept first."""
    habits = _regular(events, today)
    silence = today - habits.last
    overdue = silence - habits.interval
    latest = np.minimum(_LAPSED * habits.interval, _MOST_OVERDUE)
    is_due = (overdue >= -within) & (overdue <= latest)
    strength = np.minimum(habits.purchases, 2 * _GAPS) / (habits.interval + silence)
    order = np.lexsort((-strength, habits.users))
    return habits.take(order[is_due[order]])


def _regular(events: Events, today: int) -> Habits:
    assert events.times is not None
    dated = events.keep(events.times < (today + 1) * DAY)
    assert dated.times is not None
    pairs = dated.is_newest.cumsum(dtype=np.int64) - dated.is_newest  # by user and item
    days = (dated.times // DAY).astype(np.int64)
    order = np.lexsort((days, pairs))
    is_last_of_day = dated.is_newest | (np.diff(days[order], append=0) != 0)
    entries = order[is_last_of_day]
    purchases = np.bincount(pairs[entries])
    ends = np.cumsum(purchases)[purchases >= MIN_PURCHASES] - 1
    purchases, days = purchases[purchases >= MIN_PURCHASES], days[entries]

    back = np.arange(_GAPS)
    later = np.maximum(ends[:, None] - back, 1)
    gaps = np.where(back < purchases[:, None] - 1, days[later] - days[later - 1], np.nan)
    median = _medians(gaps)
    spread = _medians(np.abs(gaps - median[:, None]))
    is_steady = 10 * spread <= np.minimum(purchases - 1, _TENTHS) * median
    last = entries[ends[is_steady]]
    return Habits(
        dated.rows.owners()[last],
        dated.rows.indices[last],
        purchases[is_steady],
        days[ends[is_steady]],
        np.floor(median[is_steady] + 0.5).astype(np.int64),
    )


def _medians(rows: Floats) -> Floats:
    """Of each row's numbers. `np.nanmedian` is many times slower on short rows."""
    ordered, each = np.sort(rows, axis=1), np.arange(len(rows))
    sizes = np.count_nonzero(~np.isnan(rows), axis=1)
    medians: Floats = (ordered[each, (sizes - 1) // 2] + ordered[each, sizes // 2]) / 2
    return medians
