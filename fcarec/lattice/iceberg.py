"""From the walk's branches to a lattice with exact cover edges."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice
from fcarec.jobs import Job
from fcarec.lattice import links
from fcarec.lattice.branches import RankedItems
from fcarec.lattice.walk_state import CORE, COUNT, GAINS_END, SIZE, STEPS_END, Tree

_LABEL = "Linking concepts"
_STEPS_WORTH_A_THREAD = 200_000


@dataclass(frozen=True, eq=False)
class Iceberg(Lattice):
    """Every concept that passes the support, with the steps that the rule library is read from."""

    steps: Csr  # for each concept, the ranks of the items that lead to another, ascending
    targets: Codes  # the concept that each step leads to
    codes: Codes  # the item of each rank


def assemble(items: RankedItems, trees: list[Tree], support: int, job: Job) -> Iceberg:
    """Join the branches under the top. The list is emptied, to free its memory early."""
    parts = _Assembly(items, trees, items.frequent(support), job)
    branches = range(len(trees))
    parts.run([partial(parts.join, branch, trees[branch]) for branch in branches])
    trees.clear()
    # Only resolving must go in order. Other threads follow behind it, branch by branch.
    covers = [partial(parts.find_covers, branch) for branch in reversed(range(-1, len(branches)))]
    parts.run([parts.resolve, parts.fill_intents, *covers])
    steps = Csr(parts.step_indptr, parts.steps, parts.width)
    return Iceberg(
        parts.intents, parts.counts, parts.narrower(), support, steps, parts.targets, items.codes
    )


class _Assembly:
    """The lattice's arrays while they are filled. Branch -1 is the top."""

    def __init__(self, items: RankedItems, trees: list[Tree], width: int, job: Job) -> None:
        self._items, self.width, self._job = items, width, job
        own = [int(tree.nodes[0, STEPS_END]) for tree in trees]  # each has some of the top's steps
        self._top_starts = np.cumsum([0, *own])
        self._node_starts = np.cumsum([1, *(len(tree.nodes) - 1 for tree in trees)])
        self._step_starts = (
            width + np.cumsum([0, *(len(t.steps) for t in trees)]) - self._top_starts
        )
        self._gain_starts = np.cumsum([len(items.top), *(len(tree.gains) for tree in trees)])
        nodes, steps = self._node_starts[-1], self._step_starts[-1]
        self.counts, self._cores, self._sizes, self._gained, self._degrees = (
            np.empty(nodes, np.int32) for _ in range(5)
        )
        self.steps, self.targets = np.empty(steps, np.int32), np.empty(steps, np.int32)
        self.step_indptr = np.empty(nodes + 1, np.int64)
        self._gains = np.empty(self._gain_starts[-1], np.int32)
        self.counts[0], self._cores[0], self.step_indptr[:2] = (
            items.context.users,
            width,
            (0, width),
        )
        self._sizes[0] = self._gained[0] = len(items.top)
        self._gains[: len(items.top)] = items.top
        # The walk's counts are of no more use, and memory that is already touched is far quicker.
        self._covers = [*(tree.counts for tree in trees), np.empty(width, np.int32)]
        self._resolved = [threading.Event() for _ in self._covers]
        self._hits = threading.local()

    def run(self, tasks: Sequence[Callable[[], None]]) -> None:
        if len(self.steps) >= _STEPS_WORTH_A_THREAD:
            list(self._job.map(_LABEL, lambda task: task(), tasks))
        else:
            for task in tasks:
                task()
            self._job.report(_LABEL)  # raises if a cancelled kernel left its work half done

    def join(self, branch: int, tree: Tree) -> None:
        top, nodes, steps, gains = (
            slice(*starts[branch : branch + 2])
            for starts in (
                self._top_starts,
                self._node_starts,
                self._step_starts,
                self._gain_starts,
            )
        )
        own, table = top.stop - top.start, tree.nodes[1:]
        self.counts[nodes], self._cores[nodes] = table[:, COUNT], table[:, CORE]
        self._sizes[nodes], self._gained[nodes] = table[:, SIZE], np.diff(tree.nodes[:, GAINS_END])
        self.step_indptr[1:][nodes] = table[:, STEPS_END] + (steps.start - own)
        self._gains[gains] = self._items.codes[tree.gains]
        self.steps[top], self.steps[steps] = np.split(tree.steps.view(np.int32), [own])
        self.targets[top] = tree.leads[:own] + (nodes.start - 1) * (tree.leads[:own] > 0)
        self.targets[steps] = tree.leads[own:]

    def resolve(self) -> None:
        common, stack = (
            np.empty(len(self.counts), np.int64),
            np.empty((self.width + 2, 2), np.int64),
        )
        terms = (
            self.step_indptr,
            self.steps.view(np.uint32),
            self.targets,
            self._cores,
            common,
            stack,
            np.empty(self.width, np.int32),
        )
        try:
            for branch in reversed(range(len(self._top_starts) - 1)):
                first, last = self._top_starts[branch : branch + 2].tolist()
                links.resolve(*terms, first, last, self._job.stop)
                self._resolved[branch].set()
        except BaseException:
            self._job.cancel()  # so that no one reads leads as concepts
            raise
        finally:
            for resolved in self._resolved:
                resolved.set()

    def fill_intents(self) -> None:
        items = np.empty(self._sizes.sum(), np.int32)
        self.intents = Csr.from_sizes(self._sizes, items, self._items.context.items)
        path = np.empty((self.width + 2, 2), np.int64)
        links.fill_intents(self._gains, self._gained, self.intents.indptr, items, path)

    def find_covers(self, branch: int) -> None:
        start, stop = (0, 1) if branch < 0 else self._node_starts[branch : branch + 2].tolist()
        if not hasattr(self._hits, "zeros"):
            self._hits.zeros = np.zeros(len(self.counts), np.int32)
        self._resolved[branch].wait()
        if not self._job.stop[0]:
            covers = self._covers[branch]
            terms = self.step_indptr, self.targets, self._sizes, start, stop, self._hits.zeros
            self._covers[branch] = covers[: links.keep_covers(*terms, self._degrees, covers)]

    def narrower(self) -> Csr:
        covers = np.concatenate([self._covers[-1], *self._covers[:-1]])
        return Csr.from_sizes(self._degrees, covers, len(self.counts))
