"""What users did, grouped by user: their ratings or purchases, and the interest they showed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays.csr import Codes, Csr, Floats, Mask

INTERESTS = ("view", "cart", "wish")
"""The kinds of event that do not mean that the user has the item."""

BASKET = -1
"""The order of the basket that is being filled. Stored orders are positive."""

DAY = 86_400
"""In the seconds that times are counted in."""

ROUNDING = 1e-9
"""A rating this near its user's mean equals it: the mean of three 0.1s is not 0.1 in binary."""


def date_of(day: int) -> date:
    """From the number of days since 1970."""
    return date(1970, 1, 1) + timedelta(day)


@dataclass(frozen=True, eq=False)
class Events:
    """A row for each user, sorted by item. An item's repeats stand together, the newest last.

    The other arrays have a value for each entry, or are None where no event has one.
    """

    rows: Csr
    ratings: Floats | None = None  # NaN where unrated
    times: Floats | None = None  # seconds since 1970, or step numbers; NaN where unknown
    orders: NDArray[np.int64] | None = None  # equal for the lines of one order; 0 where none
    kinds: NDArray[np.int8] | None = None  # only in `interest`: positions in `INTERESTS`
    interest: "Events | None" = None  # the same users' views, carts and wishes
    calendar: bool = True  # False: times only order each history, and are no dates
    counted: Mask | None = None  # the users that "of all N" counts; None: all
    counted_items: Mask | None = None  # the context's columns; None: all

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def population(self) -> int:
        """How many users there are, less those who are only listed, or only looked."""
        return len(self) if self.counted is None else int(self.counted.sum())

    def _with(self, rows: Csr, entries: NDArray[Any] | slice) -> Self:
        return type(self)(
            rows,
            None if self.ratings is None else self.ratings[entries],
            None if self.times is None else self.times[entries],
            None if self.orders is None else self.orders[entries],
            None if self.kinds is None else self.kinds[entries],
            self.interest,
            self.calendar,
            self.counted,
            self.counted_items,
        )

    def keep(self, entries: Mask) -> Self:
        """The same users with only the marked events, and all their interest."""
        return self._with(self.rows.keep(entries), entries)

    def take(self, users: NDArray[Any]) -> Self:
        taken = self._with(self.rows.take(users), self.rows.entries(users))
        return taken._for_users(users, lambda interest: interest.take(users))

    def _for_users(self, users: NDArray[Any] | slice, cut: Callable[["Events"], "Events"]) -> Self:
        """Cut what is held by user, rather than by event, down to these users."""
        if self.interest is None and self.counted is None:
            return self
        interest = None if self.interest is None else cut(self.interest)
        counted = None if self.counted is None else self.counted[users]
        return replace(self, interest=interest, counted=counted)

    def with_basket(self, basket: Codes) -> Self:
        """One history, and these items as its newest order. A rated item keeps its rating."""
        had = self.rows.indices
        items = np.concatenate([had, basket])
        order = np.argsort(items, kind="stable")
        ratings, times = self.ratings, self.times
        if ratings is not None:
            known = dict(zip(had.tolist(), ratings.tolist(), strict=True))
            ratings = np.append(ratings, [known.get(i, np.nan) for i in basket.tolist()])[order]
        if times is not None:
            times = np.append(times, np.full(len(basket), np.nan))[order]
        orders = np.zeros(len(had), np.int64) if self.orders is None else self.orders
        orders = np.append(orders, np.full(len(basket), BASKET))[order]
        rows = Csr.from_rows([items[order]], self.rows.width)
        return replace(self, rows=rows, ratings=ratings, times=times, orders=orders)

    def recoded(self, users: Codes, items: Codes, height: int, width: int) -> Self:
        """The same events, given a new user and item for each."""
        order = np.lexsort((items, users))
        sizes = np.bincount(users, minlength=height)
        recoded = self._with(Csr.from_sizes(sizes, items[order], width), order)
        return replace(recoded, interest=None, counted=None, counted_items=None)

    def block(self, start: int, stop: int) -> Self:
        """Users `start` to `stop`, without a copy."""
        indptr = self.rows.indptr[start : stop + 1]
        span = slice(indptr[0], indptr[-1])
        cut = self._with(Csr(indptr - indptr[0], self.rows.indices[span], self.rows.width), span)
        return cut._for_users(slice(start, stop), lambda interest: interest.block(start, stop))

    @cached_property
    def is_newest(self) -> Mask:
        """Marks the event that stands for its user and item."""
        items = self.rows.indices
        last = np.ones(len(items) + 1, np.bool_)  # shifted by one, so empty rows need no case
        np.not_equal(items[:-1], items[1:], out=last[1:-1])
        last[self.rows.indptr] = True
        return last[1:]

    @cached_property
    def is_occasion(self) -> Mask:
        """Marks one event for each time that a user had an item: two lines of an order are one."""
        same = np.zeros(len(self.rows.indices), np.bool_)
        if self.times is not None:
            same[:-1] = self.times[:-1] == self.times[1:]
        if self.orders is not None:
            known = (self.orders[:-1] != 0) & (self.orders[1:] != 0)
            same[:-1] = np.where(known, self.orders[:-1] == self.orders[1:], same[:-1])
        return self.is_newest | ~same

    @property
    def newest(self) -> Self:
        """The ratings: one event for each user and item."""
        return self._without_repeats or self

    @cached_property
    def _without_repeats(self) -> Self | None:
        # None rather than self, which would be a reference cycle holding large arrays.
        return None if self.is_newest.all() else self.keep(self.is_newest)

    @cached_property
    def means(self) -> Floats:
        """Each user's mean over their newest ratings; 0 for a user without any."""
        if self.ratings is None:
            return np.zeros(len(self))
        rated = self.is_newest & ~np.isnan(self.ratings)
        totals = self.rows.row_sums(np.where(rated, self.ratings, 0.0))
        means: Floats = totals / np.maximum(self.rows.row_sums(rated), 1)
        return means

    @cached_property
    def deviations(self) -> Floats:
        """Each rating less its user's mean; 0 where unrated."""
        if self.ratings is None:
            return np.zeros(len(self.rows.indices))
        deviations = self.ratings - np.repeat(self.means, self.rows.sizes)
        return np.where(np.abs(deviations) > ROUNDING, deviations, 0.0)

    @cached_property
    def liked(self) -> Mask:
        """Marks events rated at or above their user's mean, or not rated at all."""
        return self.deviations >= 0

    def crosses(self, min_rating: float | None = None) -> Csr:
        """The formal context: each user's items, less those rated under `min_rating`."""
        newest = self.newest
        if min_rating is None or newest.ratings is None:
            return newest.rows
        return newest.rows.keep(~(newest.ratings < min_rating))
