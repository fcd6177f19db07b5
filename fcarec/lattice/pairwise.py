"""Pairwise concepts: the intersections of two users' items that recur most.

Users take their turns longest first. Once a pattern is longer than the next user's row it cannot
recur, so it is judged at once and, unless it is among the best, dropped.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice
from fcarec.jobs import Job, blocks
from fcarec.lattice import inclusion
from fcarec.lattice.budget import Budget
from fcarec.lattice.closed import check_support
from fcarec.lattice.context import Context
from fcarec.lattice.intersections import Meets, Pairing, Patterns

log = logging.getLogger(__name__)

MOST_USERS = 10_000
"""Past this many users, a seeded sample is paired. Counts are always those of all users."""

MOST_CONCEPTS = 200_000  # finding edges takes time as their square
MOST_CELLS = 1 << 32  # concepts times the items among them: edges need a bit for each
_ITEMS_PER_COUNT = 1 << 20  # how much is written out at once to find true counts


@dataclass(frozen=True, eq=False)
class PairwiseLattice(Lattice):
    patterns: int  # the distinct intersections that were met
    most_held: int  # at any one time

    @property
    def saved(self) -> int:
        """How many fewer patterns were held than without early pruning."""
        return self.patterns - self.most_held


def mine(context: Context, min_support: int | None, max_concepts: int, job: Job) -> PairwiseLattice:
    """The non-empty intersections with enough users; over the budget, those that recur most.

    The top is among them only if two users share just its items, and there may be no concept at
    all. They are ordered shortest first. Without `min_support`, it is the least count kept.
    """
    check_support(context, min_support)
    support, budget = max(min_support or 0, 2), Budget(min(max_concepts, MOST_CONCEPTS))
    pairing = Pairing(_paired_rows(context), context.rows.column_counts() >= support)
    judge = _Judge(context, pairing, support, budget, job)
    for turn, final in _finished(pairing, job):
        judge.consider(turn, final)
    kept = judge.best
    items = int(np.count_nonzero(pairing.items(kept).column_counts()))
    kept = kept.take(slice(MOST_CELLS // max(items, 1)))
    kept = kept.take(np.argsort(kept.lengths, kind="stable"))
    intents, counts = pairing.items(kept), judge.true_counts(kept)
    if min_support is None:
        min_support = int(counts.min()) if len(counts) else 1
    lattice = PairwiseLattice(
        intents, counts, inclusion.covers(intents, job), min_support, *judge.held()
    )
    log.info(
        f"Kept {len(lattice):,} of {lattice.patterns:,} pairwise patterns. Early pruning held"
        f" {lattice.saved:,} fewer at once ({lattice.saved / max(lattice.patterns, 1):.0%})."
    )
    return lattice


def _paired_rows(context: Context) -> Csr:
    users = np.flatnonzero(context.rows.sizes)
    if len(users) > MOST_USERS:
        log.info(f"Pairing a seeded sample of {MOST_USERS:,} of the {len(users):,} users.")
        users = np.random.default_rng(0).choice(users, MOST_USERS, replace=False)
    return context.rows.take(users)


def _finished(pairing: Pairing, job: Job) -> Iterator[tuple[int, Patterns]]:
    """The patterns of each length, longest first, as soon as they can no longer recur."""
    waiting: defaultdict[int, list[Meets]] = defaultdict(list)
    tasks, next_lengths = pairing.tasks(), np.append(pairing.rows.sizes, 0)
    met = job.map("Intersecting pairs", lambda span: pairing.meets(*span, job), tasks)
    for (_, turn), by_length in zip(tasks, met, strict=True):
        for length, meets in by_length.items():
            waiting[length].append(meets)
        final = sorted((length for length in waiting if length > next_lengths[turn]), reverse=True)
        for patterns in job.map(
            "Intersecting pairs", lambda n: pairing.tally(n, waiting.pop(n)), final
        ):
            yield turn, patterns


class _Judge:
    """Keeps the best patterns that pass the support: by recurrence, then the longest."""

    def __init__(
        self, context: Context, pairing: Pairing, support: int, budget: Budget, job: Job
    ) -> None:
        self.best = Patterns.joined([])
        self._context, self._pairing, self._job = context, pairing, job
        self._support, self._budget = support, budget
        self._beaten = 0  # the highest recurrence that has not fitted the budget
        self._met, self._changes = 0, np.zeros(len(pairing.rows) + 1, np.int64)

    def consider(self, turn: int, patterns: Patterns) -> None:
        """Take in the patterns of one length, shorter than any before."""
        self._met += len(patterns.keys)
        self._changes += np.bincount(patterns.first_rows(), minlength=len(self._changes))
        self._changes[turn] -= len(patterns.keys)
        rivals = self._frequent(patterns.take(patterns.recurrences > self._beaten))
        if not len(rivals.keys):
            return
        both = Patterns.joined([self.best, rivals.take(np.argsort(rivals.keys))])
        both = both.take(np.argsort(-both.recurrences, kind="stable"))
        within_load = int(np.cumsum(both.lengths).searchsorted(self._budget.load, side="right"))
        fitting = min(self._budget.concepts, within_load)
        if fitting < len(both.keys):
            self._beaten = int(both.recurrences[fitting])
        self._changes[turn] += min(fitting, len(both.keys)) - len(self.best.keys)
        self.best = both.take(slice(fitting))

    def held(self) -> tuple[int, int]:
        """How many patterns were met, and at most how many were held at once."""
        return self._met, int(self._changes.cumsum().max())

    def true_counts(self, patterns: Patterns) -> Codes:
        def count(span: tuple[int, int]) -> Codes:
            sets = self._pairing.items(patterns.take(slice(*span)))
            return inclusion.holder_counts(sets, self._context.rows, self._job.stop)

        spans = blocks(len(patterns.keys), _ITEMS_PER_COUNT // patterns.lengths.max(initial=1) + 1)
        counts = self._job.map("Counting users", count, spans)
        return np.concatenate([np.empty(0, np.int32), *counts])

    def _frequent(self, patterns: Patterns) -> Patterns:
        # Fewer users than the support cannot make this many pairs, so these need no count.
        passing = patterns.recurrences > (self._support - 1) * (self._support - 2) // 2
        if not passing.all():
            passing[~passing] = self.true_counts(patterns.take(~passing)) >= self._support
        return patterns.take(passing)
