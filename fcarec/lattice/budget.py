"""The concept budget, and the search for the lowest support that fits it.

Concepts alone do not bound memory, since one concept may hold or border on thousands of items. So
the budget also bounds the *load*: intent items plus steps, where every edge is at least one step.
"""

import math
import threading
from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Offsets
from fcarec.jobs import Job
from fcarec.lattice.branches import Branches, RankedItems
from fcarec.lattice.close_by_one import USUAL_LOAD
from fcarec.lattice.walk_state import SIZE, Tree

LOAD_PER_CONCEPT = 64
LEAST_LOAD = 10_000_000  # allowed under any budget
MOST_LOAD = 1_000_000_000  # allowed under none, as positions are 32-bit
_CHEAP_BUDGET = 300_000
_LOW_SUPPORT = 200  # under this, concepts may multiply with every user less


@dataclass(frozen=True)
class Budget:
    concepts: int

    @property
    def load(self) -> int:
        return min(max(LOAD_PER_CONCEPT * self.concepts, LEAST_LOAD), MOST_LOAD)

    def below_top(self) -> Offsets:
        """The concepts and the load that the branches may take together."""
        return np.array([min(self.concepts, MOST_LOAD) - 1, self.load], np.int64)


def grow_within(
    items: RankedItems, support: int, limits: Offsets, job: Job, patience: int = MOST_LOAD
) -> list[Tree] | None:
    """Every branch at this support, or None as soon as they pass the limits.

    It also gives up once costly concepts have taken `patience` more load than usual ones would.
    """
    branches, lock = Branches(items, support, job), threading.Lock()
    left = np.append(limits, patience)

    def grow(firsts: range) -> Tree | None:
        tree = branches.grow(firsts, support, left)
        with lock:
            concepts, load = _cost(tree) if tree else (0, 0)
            left[:] = left - (concepts, load, load - USUAL_LOAD * concepts) if tree else -1
        return tree

    trees = [tree for tree in job.map("Mining concepts", grow, branches.tasks()) if tree]
    return trees if left[:2].min() >= 0 else None


def lowest_support(items: RankedItems, least: int, budget: Budget, job: Job) -> int:
    """The lowest support, from `least` up, that fits the budget."""
    fits = int(items.counts.max(initial=least - 1)) + 1  # the top alone
    if budget.concepts > _CHEAP_BUDGET:  # a wild trial would be costly: get near on a small budget
        trial = lowest_support(items, least, Budget(min(budget.concepts, MOST_LOAD) // 8), job)
    else:  # dense data overruns on a handful of items, and each further item slows every concept
        handful = items.counts[: budget.concepts.bit_length() + 5]
        trial = max(int(handful.min(initial=fits)), fits // 4)
    while fits > least:
        trial = max(min(trial, fits - 1), least)
        census = _Census(items, trial, budget, job)
        if census.take() > trial:
            return census.support
        fits, trial = trial, census.forecast()
    return max(fits, least)


def _cost(tree: Tree) -> tuple[int, int]:
    return len(tree.nodes) - 1, int(tree.nodes[1:, SIZE].sum()) + len(tree.steps)


class _Census:
    """Counts concepts and load by support, and raises the support whenever they overrun."""

    def __init__(self, items: RankedItems, support: int, budget: Budget, job: Job) -> None:
        self.support = support
        self._branches, self._job = Branches(items, support, job), job
        self._items = items.frequent(support)
        self._limits = budget.below_top()
        self._costs = np.zeros((items.counts[0] + 2, 2), np.int64)  # by number of users
        self._costs[:, 1] = np.bincount(items.counts[: self._items], minlength=len(self._costs))
        self._lock = threading.Lock()
        self._raise_support()

    def take(self) -> int:
        """The lowest support, from the one given up, that fits."""
        list(self._job.map("Finding the support", self._count, self._branches.tasks()))
        return self.support

    def forecast(self) -> int:
        """A lower support that should just overrun, if costs go on growing as a power of it."""
        if self._totals[0] <= 2 * self._items:  # mostly single items, which foretell nothing
            return self.support // (4 if self.support > _LOW_SUPPORT else 2)
        tightest = int(np.argmax(self._totals / (self._limits + 1)))
        from_up = self._costs[self.support :, tightest][::-1].cumsum()
        halved = self.support + int((2 * from_up > from_up[-1]).sum())  # where half is left
        left = from_up[-1 - (halved - self.support)] if halved - self.support < len(from_up) else 0
        growth = max(from_up[-1] / left if left else 2, 2)  # more than 2 where one step is steep
        times = math.log(1.3 * self._limits[tightest] / from_up[-1], growth)
        return int(self.support * max((self.support / halved) ** times, 1 / 4))

    def _count(self, firsts: range) -> None:
        with self._lock:
            support, before = self.support, self._costs.copy()
            allowance = np.append(self._limits - self._totals, 2 * MOST_LOAD)
        costs = self._branches.count(firsts, support, allowance, before)
        with self._lock:
            self._costs += costs
            self._raise_support()

    def _raise_support(self) -> None:
        from_up = self._costs[self.support :][::-1].cumsum(axis=0)
        self.support += int((from_up > self._limits).any(axis=1).sum())
        self._totals = self._costs[self.support :].sum(axis=0)
