"""Events in the form that the fitting kernels read."""

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.methods.weighted.regression import Crosses
from fcarec.methods.weighted.timeline import by_user, moments

LONGEST = 5_000
"""A history costs its length squared, so a longer one is fitted by this many of its latest."""

_HORIZON = 12.0  # steps apart at which a pair of events counts half
_BACKWARD = 0.45  # what a pair counts where the item came before the premise
_OVERLAP_HALF_LIFE = 3.0  # steps; about how long two events are recent together


class Layout:
    """A rank is an item's place by popularity."""

    def __init__(self, items: ItemStatistics) -> None:
        newest = items.events.newest
        self.by_rank = np.argsort(-items.counts, kind="stable").astype(np.int32)
        ranks = np.argsort(self.by_rank).astype(np.int32)
        ranked = Csr(newest.rows.indptr, ranks[newest.rows.indices], newest.rows.width)

        fitted = _within_longest(newest)
        long = np.flatnonzero(ranked.sizes > LONGEST)
        self._long_whole = ranked.take(long)
        self._long_fitted = self._long_whole.keep(fitted[ranked.entries(long)])

        entries = by_user(ranked, ranked.column_order)
        entries = entries[fitted[entries]]
        self.rows = Csr.from_sizes(
            np.minimum(ranked.sizes, LONGEST), ranked.indices[entries], ranked.width
        )
        rows = self.rows
        user_weights = np.maximum(rows.sizes, 1) ** -(
            0.2 if items.steps.any() else 0.4
        )  # the busy count less
        user_weights *= len(rows.indices) / max((user_weights * rows.sizes).sum(), 1e-9)
        strengths = np.ones(len(ranked.indices))
        if newest.ratings is not None:
            strengths = 1 + 0.2 * np.clip(newest.deviations / items.spread, -3.5, 1)
            strengths[newest.ratings <= items.disliked] = 0.3
        strengths = strengths[entries] * np.sqrt(user_weights).repeat(rows.sizes)
        steps = items.steps[entries]
        overlap, lead = _by_gap(int(steps.max(initial=0)))
        self.crosses = Crosses(
            rows.indptr,
            rows.indices.view(np.uint32),
            strengths.astype(np.float32),
            steps,
            rows.transposed.indptr,
            rows.transposed.indices,
            rows.column_order,
            overlap.astype(np.float32),
            lead.astype(np.float32),
        )

    def uncounted(self, premises: Csr) -> Offsets | int:
        """For each premise of each item, users who have both but lost one to `LONGEST`."""
        if not len(self._long_whole):
            return 0
        pairs = premises.owners(), premises.indices
        return _count_both(self._long_whole, *pairs) - _count_both(self._long_fitted, *pairs)


def _within_longest(events: Events) -> Mask:
    """Marks each user's latest events; chance decides between equal times."""
    fitted = np.ones(len(events.rows.indices), np.bool_)
    for user in np.flatnonzero(events.rows.sizes > LONGEST).tolist():
        times = moments(events.block(user, user + 1))
        order = np.lexsort((np.random.default_rng(user).random(len(times)), times))
        fitted[events.rows.span(user)][order[:-LONGEST]] = False
    return fitted


def _count_both(rows: Csr, first: Codes, second: Codes) -> Offsets:
    """For each pair of items, the rows that hold both, counted 64 rows at a time."""
    counts = np.zeros(len(first), np.int64)
    for start in range(0, len(rows), 64):
        holders = np.zeros(rows.width, np.uint64)
        for row in range(start, min(start + 64, len(rows))):
            holders[rows.row(row)] |= np.uint64(1 << (row - start))
        counts += np.bitwise_count(holders[first] & holders[second])
    return counts


def _by_gap(longest: int) -> tuple[Floats, Floats]:
    """What a pair of events adds to `gram` and to `cross`, by the steps between them."""
    gaps = np.arange(-longest, longest + 1)
    if not longest:
        return np.ones(len(gaps)), np.ones(len(gaps))
    direction = np.interp(gaps, (-1, 1), (_BACKWARD, 1))
    overlap = 0.5 ** (np.abs(gaps) / _OVERLAP_HALF_LIFE)
    lead = direction * 0.5 ** (np.abs(gaps) / _HORIZON)
    # Zeros, rather than the subnormal numbers that processors are slow with.
    return overlap.round(9), lead.round(9)
