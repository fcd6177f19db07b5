"""`trending`: what sells now. A user counts half for each half-life since they had the item.

The score is the item's faded count, over the faded count of all users.
"""

import math

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats
from fcarec.arrays.events import DAY
from fcarec.errors import UsageError
from fcarec.methods.base import Query, Ranking
from fcarec.methods.evidence import Evidence, Reason
from fcarec.methods.phrases import Phrases
from fcarec.methods.popular import Popular
from fcarec.methods.scope import newest_time
from fcarec.model.recommendations import MIN_USERS

HALF_LIFE = 14.0  # days, where there is too little data to choose by
_STRAY_GAP = 30 * DAY
_WINDOWS = (7, 14, 30, 90, 365)  # days that a reason may call recent
_WINDOW_SHARE = 0.03  # of the ratings, at least


class Trending(Popular):
    def __init__(
        self, events: Events, min_rating: float | None, users: int, half_life: float
    ) -> None:
        if math.isnan(now := newest_date(events)):
            raise UsageError("The method trending needs dates, and there are none.", "Use popular.")
        newest = events.newest
        if min_rating is not None and newest.ratings is not None:
            newest = newest.keep(~(newest.ratings < min_rating))
        rows, ages = newest.rows, ages_of(newest, now)
        latest = np.minimum.reduceat(ages, rows.indptr[:-1][rows.sizes > 0])
        scores = faded_counts(rows, ages, half_life) / max(_faded(latest, half_life).sum(), 1e-30)
        super().__init__(rows.column_counts(), users, scores)
        self._recent, self._days = recent_counts(rows, ages)

    def rank(self, query: Query) -> Ranking:
        ranking = super().rank(query)
        ranking.evidence["size"], ranking.evidence["key"] = self._recent[ranking.items], self._days
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return phrases.lately(evidence)


def newest_date(events: Events) -> float:
    """The time that ages are measured from; NaN without a calendar.

    One or two users far ahead of all the rest, as after a mistyped year, do not move it.
    """
    if not events.calendar or events.times is None or math.isnan(newest := newest_time(events)):
        return math.nan
    times = events.times

    def are_many_after(start: float) -> bool:
        later = np.flatnonzero((times > start) & (times <= newest))
        return int(np.count_nonzero(np.diff(later.searchsorted(events.rows.indptr)))) >= MIN_USERS

    if are_many_after(newest - _STRAY_GAP):
        return newest
    earlier, late = np.quantile(times[times <= newest], (0.95, 0.99), method="higher")
    limit = min(late + max(_STRAY_GAP, 3 * (late - earlier)), newest)  # allows for a slow trade
    return newest if are_many_after(limit) else float(times[times <= limit].max())


def ages_of(events: Events, now: float) -> Floats:
    """The age of each rating in days. One with no date, or a mistyped one, is infinitely old."""
    times = events.newest.times
    if times is None:
        return np.full(len(events.newest.rows.indices), np.inf)
    return np.where(times <= now, (now - times) / DAY, np.inf)


def faded_counts(rows: Csr, ages: Floats, half_life: float) -> Floats:
    return np.bincount(rows.indices, _faded(ages, half_life), rows.width).astype(np.float64)


def recent_counts(rows: Csr, ages: Floats) -> tuple[Codes, int]:
    """Each item's users in the shortest window with a fair share of the ratings, and its days."""
    for days in _WINDOWS:
        if (within := ages <= days).any() and within.mean() >= _WINDOW_SHARE:
            return np.bincount(rows.indices[within], minlength=rows.width).astype(np.int32), days
    return np.zeros(rows.width, np.int32), 0


def _faded(ages: Floats, half_life: float) -> Floats:
    return np.exp2(np.maximum(-ages / half_life, -60))
