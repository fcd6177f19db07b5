"""Ways to hold events out. None cuts an order, and chance alone decides between equal times."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.arrays.events import DAY, ROUNDING
from fcarec.methods.trending import newest_date
from fcarec.methods.weighted.timeline import by_user, moments, order_groups


@dataclass(frozen=True, eq=False)
class Split:
    """The events to train on, and for each query its user, history and held-out events."""

    train: Events
    histories: Events
    users: Codes  # each history's row in `train`, which is empty for an unseen user
    held_out: Events
    allowed: Mask | None = None  # the items that may be ranked; None: all
    cut: float | None = None  # the time from which all events are held out

    def __len__(self) -> int:
        return len(self.users)

    @property
    def days(self) -> int | None:
        """How long the held-out events go on after the cut."""
        if self.cut is None:
            return None
        return max(math.ceil((newest_date(self.held_out) - self.cut) / DAY), 1)

    def take(self, queries: Offsets) -> Self:
        histories, held_out = self.histories.take(queries), self.held_out.take(queries)
        return replace(self, histories=histories, users=self.users[queries], held_out=held_out)

    def sample(self, size: int, rng: Generator) -> Self:
        return self if size >= len(self) else self.take(np.sort(rng.permutation(len(self))[:size]))

    def targets(self, liked: bool, include_seen: bool = False) -> Csr:
        """The items that count as hits for each query."""
        held_out = self.held_out.newest.rows
        counted = self.liked if liked else np.ones(len(held_out.indices), np.bool_)
        if not include_seen:
            counted = counted & ~self.histories.rows.holds(held_out.owners(), held_out.indices)
        return held_out.keep(counted)

    @cached_property
    def liked(self) -> Mask:
        """Marks held-out items unrated, or rated at least at the mean of all the user's ratings."""
        held_out = self.held_out.newest
        if held_out.ratings is None:
            return np.ones(len(held_out.rows.indices), np.bool_)
        counts = [rated_counts(part) for part in (self.histories, held_out)]
        totals = counts[0] * self.histories.means + counts[1] * held_out.means
        means = totals / np.maximum(counts[0] + counts[1], 1)
        disliked: Mask = held_out.ratings < means.repeat(held_out.rows.sizes) - ROUNDING
        return ~disliked


def rated_counts(events: Events) -> Offsets:
    if events.ratings is None:
        return np.zeros(len(events), np.int64)
    return events.rows.row_sums(events.is_newest & ~np.isnan(events.ratings))


def has_dates(events: Events) -> bool:
    """Whether there is a calendar, with events on more than one day of it."""
    if events.times is None or math.isnan(newest := newest_date(events)):
        return False
    return bool(np.nanmin(events.times) < newest - DAY)


def date_at(events: Events, share: float) -> float:
    """The time by which this share of the dated events had happened."""
    assert events.times is not None
    times = events.times[events.times <= newest_date(events)]
    return float(np.quantile(times, share, method="higher"))


def has_times(events: Events) -> bool:
    """Whether times put some user's events in an order."""
    if events.times is None:
        return False
    times, owners = moments(events), events.rows.owners()
    differing = (times[1:] != times[:-1]) & (owners[1:] == owners[:-1])
    return bool(differing.any())


def shares_of(sizes: Offsets, share: float, rng: Generator) -> Offsets:
    """A share of each size, rounded at random so that short histories give it on average."""
    return (share * sizes + rng.random(len(sizes))).astype(np.int64)


def against(train: Events, test: Events) -> Split:
    """A given test set, with the same rows as `train`."""
    tested = np.flatnonzero(test.rows.sizes)
    return Split(train, train.take(tested), tested.astype(np.int32), test.take(tested))


def holding(events: Events, held: Mask, timed: bool) -> Split:
    """Hold out the marked events; if `timed`, also a user's interest from the first of them on."""
    train, test, interest = events.keep(~held), events.keep(held), events.interest
    if timed and interest is not None and interest.times is not None:
        firsts = np.full(len(events), np.inf)
        np.minimum.at(firsts, test.rows.owners(), moments(test))
        later = interest.times >= firsts.repeat(interest.rows.sizes)
        train = replace(train, interest=interest.keep(~later))
    return against(train, test)


def future(events: Events, start: float, end: float = math.inf) -> Split:
    """Train on all before `start`, and hold out what came from then to `end`."""
    times, interest = moments(events), events.interest
    train = events.keep(times < start)
    if interest is not None and interest.times is not None:
        train = replace(train, interest=interest.keep(~(interest.times >= start)))
    held = (times >= start) & (times <= min(end, newest_date(events)))
    train = replace(train, counted=train.rows.sizes > 0)
    return replace(against(train, events.keep(held)), cut=start)


def random(events: Events, quotas: Offsets, rng: Generator) -> Split:
    """Times are dropped: with them, a model would learn from what came after its targets."""
    interest = None if events.interest is None else replace(events.interest, times=None)
    events = replace(events, times=None, interest=interest)
    return holding(events, some_events(events, quotas, rng), timed=False)


def latest(events: Events, quotas: Offsets, rng: Generator) -> Split:
    """Hold out each user's last `quotas[user]` events, and the rest of their orders."""
    return holding(events, _leading(events, quotas, rng, -moments(events)), timed=True)


def some_events(events: Events, quotas: Offsets, rng: Generator) -> Mask:
    """Marks about `quotas[user]` items of each user."""
    return _leading(events, quotas, rng, None)


def given(events: Events, size: int, share: float, rng: Generator) -> Split:
    """Hold out a share of the users. Each gives their first `size` items as the query."""
    shuffled = rng.permutation(np.flatnonzero(events.rows.sizes))
    count = min(max(round(share * len(shuffled)), 1), len(shuffled) - 1)
    is_known = np.isin(np.arange(len(events)), shuffled[count:])
    users = np.flatnonzero(~is_known & (events.rows.sizes > size))
    unseen = replace(events.take(users), interest=None)
    times = None if unseen.times is None else moments(unseen)
    asked = _leading(unseen, np.full(len(unseen), size), rng, times)
    train = replace(events.keep(is_known.repeat(events.rows.sizes)), counted=is_known)
    split = Split(train, unseen.keep(asked), users.astype(np.int32), unseen.keep(~asked))
    return split.take(np.flatnonzero(split.histories.rows.sizes))


def _leading(events: Events, quotas: Offsets, rng: Generator, keys: Floats | None) -> Mask:
    """Marks each user's first lots, by `keys` and then chance, until the quota is reached.

    The user's last lot is never marked.
    """
    rows = events.rows
    lots = _lots(events, whole_items=keys is None)
    chance = rng.permutation(len(lots))[lots]
    order = np.argsort(chance) if keys is None else np.lexsort((chance, keys))
    order = by_user(rows, order)
    lots, places = lots[order], np.arange(len(order))
    lot_starts = np.maximum.accumulate(np.where(np.diff(lots, prepend=-1) != 0, places, 0))
    owners = rows.owners()
    within = lot_starts - rows.indptr[owners] < quotas[owners]
    marks = np.empty(len(order), np.bool_)
    marks[order] = within & (lots != lots[rows.indptr[owners + 1] - 1])
    return marks


def _lots(events: Events, whole_items: bool) -> Codes:
    """Numbers the groups of events that stay together: orders, or else an item's repeats."""
    if events.orders is not None:
        orders = order_groups(events)
        if orders.max(initial=-1) + 1 > np.count_nonzero(events.rows.sizes):
            return orders
        # Each user is one order, so the only thing left to predict is the rest of a basket.
    if whole_items:
        return (np.cumsum(events.is_newest) - events.is_newest).astype(np.int32)
    return np.arange(len(events.rows.indices), dtype=np.int32)
