"""Events in the form that the fitting kernels read."""

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.methods.weighted.history import weigh
from fcarec.methods.weighted.regression import Crosses
from fcarec.methods.weighted.settings import WeightedSettings
from fcarec.methods.weighted.timeline import by_user, moments

LONGEST = 5_000
"""A history costs its length squared, so a longer one is fitted by this many of its latest."""

_OVERLAP_HALF_LIFE = 3.0  # steps; about how long two events are recent together


class Layout:
    """What every fit to the same events shares. A rank is an item's place by popularity."""

    def __init__(self, events: Events) -> None:
        self._events = events
        newest = events.newest
        self.item_counts = newest.rows.column_counts().astype(np.int32)
        self.by_rank = np.argsort(-self.item_counts, kind="stable").astype(np.int32)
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
        self._entries = np.flatnonzero(events.is_newest)[entries]
        self.spread = _spread(newest.deviations)

    def crosses(self, settings: WeightedSettings) -> Crosses:
        rows = self.rows
        user_weights = np.maximum(rows.sizes, 1) ** -float(settings.activity)
        user_weights *= len(rows.indices) / max((user_weights * rows.sizes).sum(), 1e-9)
        fade = None if settings.horizon is None else np.inf  # steps are wanted, but no fading
        history = weigh(self._events, settings.rating, self.spread, fade)
        strengths = history.strengths[self._entries] * np.sqrt(user_weights).repeat(rows.sizes)
        steps = history.steps[self._entries]
        overlap, lead = _by_gap(int(steps.max(initial=0)), settings)
        return Crosses(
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


def _spread(deviations: Floats) -> float:
    apart = deviations[deviations != 0]
    return float(np.sqrt(np.mean(apart**2))) if len(apart) else 1.0


def _by_gap(longest: int, settings: WeightedSettings) -> tuple[Floats, Floats]:
    """What a pair of events adds to `gram` and to `cross`, by the steps between them."""
    if settings.horizon is None:
        return np.ones(1), np.ones(1)
    gaps = np.arange(-longest, longest + 1)
    direction = np.interp(gaps, (-1, 1), (settings.backward, 1))
    overlap = 0.5 ** (np.abs(gaps) / _OVERLAP_HALF_LIFE)
    lead = direction * 0.5 ** (np.abs(gaps) / settings.horizon)
    # Zeros, rather than the subnormal numbers that processors are slow with.
    return overlap.round(9), lead.round(9)
