"""What the events say of each item: how much it sells, how lately, and how it is received."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Events, Floats
from fcarec.arrays.weights import Singles
from fcarec.methods.trending import ages_of, faded_counts, newest_date, recent_counts
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.grading import steps_ago

_HALF_LIVES = (1, 4, 16, 64)  # days


@dataclass(frozen=True, eq=False)
class ItemStatistics:
    events: Events
    catalogue: Catalogue
    users: int  # all that a share is a share of
    disliked: float  # a rating up to this fires nothing

    @cached_property
    def now(self) -> float:
        return newest_date(self.events)

    @cached_property
    def spread(self) -> float:
        """How far ratings typically lie from their user's mean."""
        deviations = self.events.newest.deviations
        apart = deviations[deviations != 0]
        return float(np.sqrt(np.mean(apart**2))) if len(apart) else 1.0

    @cached_property
    def counts(self) -> Codes:
        return self.events.newest.rows.column_counts().astype(np.int32)

    @cached_property
    def steps(self) -> Codes:
        """For each rating, the later steps of its user."""
        return self._event_steps[self.events.is_newest]

    @cached_property
    def _event_steps(self) -> Codes:
        return steps_ago(self.events)

    @cached_property
    def ages(self) -> Floats:
        return ages_of(self.events, self.now)

    @cached_property
    def shares(self) -> Floats:
        """About what share of the users have each item; with a calendar, have had it lately."""
        if np.isnan(self.now):
            return (self.counts + 0.1) / self.users
        lately: Floats = np.mean([pace for pace, _ in self._paces[:-1]], axis=0)
        return (lately + 0.02 * self.counts + 0.1) / self.users

    @cached_property
    def _paces(self) -> list[tuple[Floats, float]]:
        """By half-life: each item's faded count, scaled up to all the ratings; and their sum.

        An item that has only just appeared is judged by the time that it has had.
        """
        paces = []
        for half_life in _HALF_LIVES:
            faded = faded_counts(self.events.newest.rows, self.ages, half_life)
            faded /= 1 - np.exp2(-(self._oldest + 1) / half_life) * faded / (faded + 5)
            paces.append((faded * self.counts.sum() / faded.sum(), float(faded.sum())))
        return paces

    @cached_property
    def _oldest(self) -> Floats:
        """The days since each item's first event, up to a year."""
        oldest = np.zeros(len(self.counts))
        np.maximum.at(oldest, self.events.newest.rows.indices, np.minimum(self.ages, 365))
        return oldest

    @cached_property
    def occasions(self) -> NDArray[Any]:
        """For each rating, on how many occasions its user had the item."""
        newest = self.events.is_newest
        return np.bincount(newest.cumsum() - newest, self._event_steps >= 0)

    @cached_property
    def repeat_counts(self) -> Codes:
        """For each item, the users who had it on more than one occasion."""
        return self._sums(self.occasions > 1).astype(np.int32)

    @cached_property
    def repeat_rates(self) -> Floats:
        return self._rates(self.occasions > 1) + 1e-3

    def recent(self) -> tuple[Codes, int]:
        """Each item's users of late, and how many days that is."""
        return recent_counts(self.events.newest.rows, self.ages)

    @cached_property
    def table(self) -> Singles:
        """A row for each item. Every kind of rule has these among its statistics."""
        counts, newest = self.counts, self.events.newest
        columns = [
            np.log((counts + 0.5) / self.users),
            counts == 0,
            np.log(_turing_ratios(np.maximum(counts, 1))),
            np.log(self._rates(newest.liked) + 0.01),
            np.log(self._rates(1 / (1 + self.steps))),
            np.log(self.repeat_rates),
            np.log(self._rates(self.occasions)),
            np.log(self._rates(np.repeat(newest.rows.sizes, newest.rows.sizes) ** -0.5)),
            *self._kin(),
            *self._trends(),
        ]
        return np.stack(columns, axis=1, dtype=np.float32)

    def _trends(self) -> list[Floats]:
        """Its pace at each half-life, against its share; and how old it is."""
        if np.isnan(self.now):
            return [np.zeros(len(self.counts))] * (len(_HALF_LIVES) + 1)
        usual, total = self.shares * self.users, self.counts.sum()
        trends = [np.log((pace + 0.05 * total / size) / usual + 0.5) for pace, size in self._paces]
        return [*trends, np.log1p(self._oldest)]

    def _kin(self) -> list[Floats]:
        """How well the other items of its concepts sell, the narrow concepts counting most."""
        extents = self.catalogue.concepts.extents
        owners, members, sold = extents.owners(), extents.indices, self.counts > 0
        levels = np.log(self.shares) * sold
        levels -= sold * levels.sum() / max(sold.sum(), 1)
        others = extents.row_sums(sold[members])[owners] - sold[members]
        means = (extents.row_sums(levels[members])[owners] - levels[members]) / (others + 1)
        say = (others > 0) / np.sqrt(others + 1)
        totals = np.bincount(members, say, len(sold))
        return [
            np.bincount(members, say * means, len(sold)) / (totals + 0.05),
            np.log(totals + 0.05),
        ]

    def _sums(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(self.events.newest.rows.indices, values, len(self.counts))

    def _rates(self, values: NDArray[Any]) -> Floats:
        """Each item's mean of a value for each rating, drawn towards the mean of all."""
        prior_users = 5
        overall = values.mean() if len(values) else 1.0
        rates: Floats = (self._sums(values) + prior_users * overall) / (self.counts + prior_users)
        return rates


def _turing_ratios(counts: Codes) -> Floats:
    """How far each count misleads about the next events, judged by the items with one more."""
    prior_items = 100
    frequencies = np.bincount(counts, minlength=counts.max(initial=0) + 2) + prior_items
    ratios: Floats = (counts + 1) / counts * frequencies[counts + 1] / frequencies[counts]
    return ratios
