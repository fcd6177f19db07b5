"""Events in the form that the fitting kernels read."""

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask
from fcarec.arrays.weights import Singles
from fcarec.jobs import Job, blocks
from fcarec.methods.weighted.counting import BLOCK_USERS, count_both
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.methods.weighted.regression import Crosses
from fcarec.model.recommendations import MIN_USERS

LONGEST, LONGEST_IN_TIME = 1_000, 200
"""A history costs its length squared, so a longer one is fitted in pieces, each a stretch of time.

The pairs that this parts are mostly far apart in time, and would count for little.
"""

_HORIZON = 12.0  # steps apart at which a pair of events counts half
_BACKWARD = 0.45  # what a pair counts where the item came before the premise
_OVERLAP_HALF_LIFE = 3.0  # steps; about how long two events are recent together


class Layout:
    """Events with each item numbered by its rank, which is its place by popularity."""

    def __init__(self, items: ItemStatistics) -> None:
        newest = items.events.newest
        self.by_rank = np.argsort(-items.counts, kind="stable").astype(np.int32)
        ranks = np.argsort(self.by_rank).astype(np.int32)
        ranked = Csr(newest.rows.indptr, ranks[newest.rows.indices], newest.rows.width)

        # An item with too few users is on neither side of a rule.
        piece, is_cut = _pieces(ranked, items.steps)
        entries = ranked.column_order[: items.counts[items.counts >= MIN_USERS].sum()]
        by_piece = Csr.from_sizes(np.array([len(entries)]), piece[entries], len(is_cut))
        entries, sizes = entries[by_piece.column_order], by_piece.column_counts()
        self.rows = rows = Csr.from_sizes(sizes, ranked.indices[entries], ranked.width)
        filled = np.flatnonzero(ranked.sizes)
        self._cut_histories = ranked.take(filled[is_cut[piece[ranked.indptr[filled]]]])
        del ranked, piece, by_piece  # each is as long as the events

        strengths = _strengths(items)[entries]
        steps = items.steps[entries]
        overlap, lead = _by_gap(int(steps.max(initial=0)))
        self.crosses = Crosses(
            rows.indptr,
            rows.indices.view(np.uint32),
            strengths,
            steps,
            (~is_cut).astype(np.float32),
            rows.transposed.indptr,
            rows.transposed.indices,
            rows.column_order,
            overlap.astype(np.float32),
            lead.astype(np.float32),
        )

    def uncounted(self, premises: Csr, job: Job) -> Codes:
        """For each premise of each item, the users with both whose histories are in pieces."""
        rows, counts = self._cut_histories, np.zeros(len(premises.indices), np.int32)

        def count(span: tuple[int, int]) -> Codes:
            starts = rows.indptr[span[0] : span[1] + 1]
            return count_both(starts, rows.indices, premises.indptr, premises.indices)

        for more in job.map("Counting meets", count, blocks(len(rows), BLOCK_USERS)):
            counts += more
        return counts


def _strengths(items: ItemStatistics) -> Singles:
    """A busy user's events count less, and so do those that were rated low."""
    newest, sizes = items.events.newest, items.events.newest.rows.sizes
    weights = np.maximum(sizes, 1) ** -(0.2 if items.steps.any() else 0.4)
    weights *= sizes.sum() / max((weights * sizes).sum(), 1e-9)
    strengths = np.sqrt(weights, dtype=np.float32).repeat(sizes)
    if newest.ratings is not None:
        apart = newest.deviations.astype(np.float32) / items.spread
        strengths *= np.where(newest.ratings <= items.disliked, 0.3, 1 + 0.2 * apart.clip(-3.5, 1))
    return strengths


def _pieces(rows: Csr, steps: Codes) -> tuple[Codes, Mask]:
    """Each entry's piece, and which pieces are less than a history. Chance breaks ties in time."""
    longest = LONGEST_IN_TIME if steps.any() else LONGEST
    counts = np.maximum(-(-rows.sizes // longest), 1)
    pieces = (np.cumsum(counts) - counts).astype(np.int32).repeat(rows.sizes)
    long = np.flatnonzero(counts > 1)
    cut, entries = rows.take(long), rows.entries(long)
    owners = cut.owners()
    chance = np.random.default_rng(0).random(len(entries))
    order = np.argsort(owners * (steps.max(initial=0) + 1.0) + steps[entries] + chance)
    places = np.arange(len(entries)) - cut.indptr[owners]
    pieces[entries[order]] += places * counts[long][owners] // cut.sizes[owners]
    return pieces, (counts > 1).repeat(counts)


def _by_gap(longest: int) -> tuple[Floats, Floats]:
    """What a pair of events adds to `gram` and to `cross`, by the steps between them."""
    gaps = np.arange(-longest, longest + 1)
    if not longest:
        return np.ones(len(gaps)), np.ones(len(gaps))
    direction = np.interp(gaps, (-1, 1), (_BACKWARD, 1))
    overlap = 0.5 ** (np.abs(gaps) / _OVERLAP_HALF_LIFE)
    lead = direction * 0.5 ** (np.abs(gaps) / _HORIZON)
    # Neither has the subnormal numbers that processors are slow with, and `lead` is never 0.
    return overlap.round(9), np.maximum(lead, 1e-9)
