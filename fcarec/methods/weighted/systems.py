"""Each item's regression as a small linear system, set up and solved on all cores."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from fcarec.arrays import Csr, Offsets
from fcarec.arrays.weights import Singles
from fcarec.jobs import Job
from fcarec.methods.weighted.counting import count_near
from fcarec.methods.weighted.regression import (
    Crosses,
    choose_premises,
    gather_grams,
    solve_systems,
)

_MOST_TASKS = 48  # in each stage
_ROUNDS = 2  # the second is without the premises that got a negative weight
_NEAR = 12  # steps
_TASK_EVENTS = 4_000  # the fewest that are worth a task


class Systems:
    """Items are numbered by popularity. Arrays run parallel to the entries of `premises`."""

    def __init__(self, crosses: Crosses, job: Job) -> None:
        self._tasks = min(len(crosses.items) // _TASK_EVENTS + 1, _MOST_TASKS)
        self._crosses = crosses
        self._choose(crosses, job)
        self._gather(crosses, job)

    def solve(self, ridges: Sequence[float], job: Job) -> Singles:
        """A row of weights for each ridge."""
        weights = np.zeros((len(ridges), len(self.cross)), np.float32)
        starts, grams, cross = self.premises.indptr, self._grams, self.cross
        choices = np.array(ridges, np.float32)

        def solve(span: tuple[int, int]) -> None:
            solve_systems(
                *span, starts, self._gram_starts, grams, cross, choices, _ROUNDS, weights, job.stop
            )

        list(job.map("Fitting weights", solve, _spans(np.diff(self._gram_starts), self._tasks)))
        return weights

    def near(self, job: Job) -> Singles:
        """For each rule, users who had the item in the premise's step, or just after or before."""
        gaps = np.arange(-_NEAR, _NEAR + 1)
        soon = 0.5 ** (np.abs(gaps) / 4)
        lanes = [gaps == 0, gaps == 1, gaps == -1, soon * (gaps > 0), soon * (gaps < 0)]
        by_gap = np.stack(lanes, axis=1, dtype=np.float32)
        sums = np.zeros((len(self.cross), by_gap.shape[1]), np.float32)
        crosses, premises = self._crosses, self.premises

        def count(span: tuple[int, int]) -> None:
            count_near(crosses, *span, premises.indptr, premises.indices, by_gap, sums, job.stop)

        if crosses.steps.any():
            list(
                job.map(
                    "Counting meets", count, _spans(np.diff(crosses.column_starts), self._tasks)
                )
            )
        return sums

    def _choose(self, crosses: Crosses, job: Job) -> None:
        """Premises are ranked by `cross / gram ** 0.4`, a cosine that leans to the popular."""
        item_counts = np.diff(crosses.column_starts)
        width, room = len(item_counts), _room(item_counts)
        slots = Csr.from_sizes(room, np.full(room.sum(), -1, np.int32), width)
        cross, counts = np.zeros(room.sum(), np.float32), np.zeros(room.sum(), np.int32)
        squares = np.bincount(crosses.items, crosses.strengths**2, width)
        scales = (np.maximum(squares, 1e-9) ** -0.4).astype(np.float32)
        starts, premises = slots.indptr, slots.indices

        def choose(span: tuple[int, int]) -> None:
            choose_premises(crosses, *span, scales, starts, premises, cross, counts, job.stop)

        list(job.map("Choosing premises", choose, _spans(item_counts, self._tasks)))
        filled = slots.indices >= 0
        self.premises, self.cross, self.counts = slots.keep(filled), cross[filled], counts[filled]

    def _gather(self, crosses: Crosses, job: Job) -> None:
        premises = self.premises
        self._gram_starts = np.append(0, np.cumsum(premises.sizes * (premises.sizes + 1) // 2))
        self._grams = np.empty(self._gram_starts[-1], np.uint16)
        members = premises.indptr, premises.indices.view(np.uint32), premises.owners()

        def gather(slots: Offsets) -> None:
            gather_grams(crosses, slots, *members, self._gram_starts, self._grams, job.stop)

        list(job.map("Counting meets", gather, np.array_split(premises.column_order, self._tasks)))


def _room(counts: Offsets) -> Offsets:
    """How many premises each item may have: more where it is popular and has users to fit by.

    The systems' memory goes with the sum of the squares, which this keeps under 200 MB for
    100,000 items.
    """
    by_rank = np.clip(1_800 * np.arange(1, len(counts) + 1) ** -0.37, 24, 288)
    room: Offsets = np.minimum(by_rank, 16 * np.sqrt(counts)).astype(np.int64)
    return room


def _spans(costs: Offsets, count: int) -> list[tuple[int, int]]:
    """Cut a run of items into (start, stop) pairs of about equal cost."""
    tasks = (np.cumsum(costs) - costs) // (costs.sum() // count + 1)
    return list(pairwise([*np.unique(tasks, return_index=True)[1].tolist(), len(costs)]))
