"""Ways to hold events out. None cuts an order, and chance alone decides between equal times."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.arrays.events import ROUNDING
from fcarec.methods.weighted.timeline import by_user, moments, order_groups


@dataclass(frozen=True, eq=False)
class Split:
    """What a model may learn from, and a row in each of the rest for each query."""

    train: Events
    histories: Events
    users: Codes  # each history's row in `train`; -1 for an unseen user
    held_out: Events

    def __len__(self) -> int:
        return len(self.users)

    def take(self, queries: Offsets) -> Self:
        histories, held_out = self.histories.take(queries), self.held_out.take(queries)
        return type(self)(self.train, histories, self.users[queries], held_out)

    def sample(self, size: int, rng: Generator) -> Self:
        return self if size >= len(self) else self.take(np.sort(rng.permutation(len(self))[:size]))

    def targets(self, liked: bool, include_seen: bool = False) -> Csr:
        """The items that count as hits for each query."""
        held_out = self.held_out.newest.rows
        counted = self._liked if liked else np.ones(len(held_out.indices), np.bool_)
        if not include_seen:
            counted = counted & ~holds(self.histories.rows, held_out.owners(), held_out.indices)
        return held_out.keep(counted)

    @cached_property
    def _liked(self) -> Mask:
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


def holds(rows: Csr, owners: Codes, items: Codes) -> Mask:
    """Whether each of these rows, which must ascend, holds its item; none holds -1."""
    keys = np.append((rows.owners().astype(np.int64) << 32) + rows.indices, np.iinfo(np.int64).max)
    wanted = (owners.astype(np.int64) << 32) + items
    found: Mask = keys[np.searchsorted(keys, wanted)] == wanted
    return found


def has_times(events: Events) -> bool:
    """Whether times put some user's events in an order."""
    if events.times is None:
        return False
    times, owners = moments(events), events.rows.owners()
    differing = (times[1:] != times[:-1]) & (owners[1:] == owners[:-1])
    return bool(differing.any())


def shares_of(sizes: Offsets, share: float, rng: Generator) -> Offsets:
    """Rounded at random, so that short histories give up neither all their pairs nor none."""
    return (share * sizes + rng.random(len(sizes))).astype(np.int64)


def against(train: Events, test: Events) -> Split:
    """A given test set, with the same rows as `train`. A user who is only there is unseen."""
    tested = np.flatnonzero(test.rows.sizes)
    users = np.where(train.rows.sizes[tested] > 0, tested, -1).astype(np.int32)
    return Split(train, train.take(tested), users, test.take(tested))


def random(events: Events, quotas: Offsets, rng: Generator) -> Split:
    """Hold out about `quotas[user]` items of each user.

    Times are dropped: with them, a model would learn from what came after its targets.
    """
    events = replace(events, times=None)
    held = _leading(events, quotas, rng, None)
    return against(events.keep(~held), events.keep(held))


def latest(events: Events, quotas: Offsets, rng: Generator) -> Split:
    """Hold out each user's last `quotas[user]` events, and the rest of their orders."""
    held = _leading(events, quotas, rng, -moments(events))
    return against(events.keep(~held), events.keep(held))


def given(events: Events, size: int, share: float, rng: Generator) -> Split:
    """Hold out a share of the users. Each gives their first `size` items as the query."""
    shuffled = rng.permutation(len(events))
    count = min(max(round(share * len(events)), 1), len(events) - 1)
    unseen = events.take(np.sort(shuffled[:count]))
    unseen = unseen.take(np.flatnonzero(unseen.rows.sizes > size))
    times = None if unseen.times is None else moments(unseen)
    asked = _leading(unseen, np.full(len(unseen), size), rng, times)
    users = np.full(len(unseen), -1, np.int32)
    train = events.take(np.sort(shuffled[count:]))
    split = Split(train, unseen.keep(asked), users, unseen.keep(~asked))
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
