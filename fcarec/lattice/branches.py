"""The Close-by-One walk cut into independent tasks, each a run of first items."""

from collections.abc import Callable

import numpy as np

from fcarec.arrays import Offsets
from fcarec.jobs import Job
from fcarec.lattice.close_by_one import walk
from fcarec.lattice.context import Context
from fcarec.lattice.row_layout import columns_of, cut
from fcarec.lattice.walk_state import (
    COUNT,
    NO_ROOM,
    STOPPED,
    Space,
    Tree,
)
from fcarec.machine import memory_limit

_TASKS_PER_THREAD = 8
_ENTRIES_PER_TASK = 200  # at least, so that a small context is one task
# Entries of each buffer. A small one is not given huge pages, which are slow to clear.
_SMALL_ROOM = 1 << 18
# A thread reserves 37 bytes for each entry, which counts under `ulimit -v` even if it is unused.
_ROOM = 1 << 23 if (memory_limit() or 1 << 33) > 1 << 32 else 1 << 20
_NO_CENSUS = np.empty((0, 2), np.int64)


class RankedItems:
    """The items by falling count, less those that everyone has, which are the top's intent."""

    def __init__(self, context: Context) -> None:
        self.context = context
        counts = context.item_counts
        self.top = np.flatnonzero(counts == context.users).astype(np.int32)
        self.codes = np.argsort(-counts, kind="stable")[len(self.top) :].astype(np.int32)
        self.counts = counts[self.codes].astype(np.int32)
        self.ranks = np.full(context.items, len(self.codes), np.uint32)
        self.ranks[self.codes] = np.arange(len(self.codes))

    def frequent(self, support: int) -> int:
        """How many items have at least this many users."""
        return len(self.counts) - int(self.counts[::-1].searchsorted(support))


class Branches:
    """The context cut down to the items that pass a support, ready to be walked in parallel."""

    def __init__(self, items: RankedItems, support: int, job: Job) -> None:
        self._items, self._job = items, job
        self._width = items.frequent(support)
        counts = items.counts[: self._width]
        self._rows, self._aside = cut(items.context.rows, items.ranks, counts, support - 1)
        self._counts = counts - np.int32(self._aside)
        self._starts = np.append(0, self._counts.cumsum())
        self._columns = columns_of(self._rows.indptr, self._rows.items, self._starts)
        self._spare: list[Space] = []
        self._room = _SMALL_ROOM if 4 * len(self._columns) < _SMALL_ROOM else _ROOM

    def tasks(self) -> list[range]:
        """Runs of first items with about equal numbers of crosses, the most common first."""
        entries = int(self._starts[-1])
        count = min(_TASKS_PER_THREAD * self._job.threads, entries // _ENTRIES_PER_TASK + 1)
        cuts = sorted(set(self._starts.searchsorted(np.linspace(0, entries, count + 1)).tolist()))
        return list(map(range, cuts, cuts[1:]))

    def grow(self, firsts: range, support: int, allowance: Offsets) -> Tree | None:
        """The concepts whose rarest item is one of these, or None if they pass the allowance.

        Node 0 stands for the top, with only these items as its steps.
        """
        found, space = self._walk(firsts, support, allowance, lambda: _NO_CENSUS)
        if found == STOPPED:
            return None  # the space is left dirty, so it is not used again
        tree = space.cut(found)
        if 8 * len(tree.steps) > _SMALL_ROOM:
            self._room = _ROOM  # the next is likely larger, and would have to be walked twice
        if len(space.scratch.users) >= self._room:
            self._spare.append(space)
        if self._aside:
            tree.nodes[1:, COUNT] += self._aside
            tree.counts[:] += self._aside
        return tree

    def count(self, firsts: range, support: int, allowance: Offsets, before: Offsets) -> Offsets:
        """The concepts and the load of those same branches, by their number of users.

        The support rises as they pass the allowance, which gives back what was counted `before`.
        """
        census = before.copy()

        def restarted() -> Offsets:
            census[:] = before
            return census[self._aside :]

        found, space = self._walk(firsts, support, allowance, restarted)
        if found != STOPPED:
            self._spare.append(space)
        return census - before

    def _walk(
        self, firsts: range, support: int, allowance: Offsets, census: Callable[[], Offsets]
    ) -> tuple[int, Space]:
        """Walk in a spare space, and again in a larger one for as long as there is no room."""
        firsts = firsts[: max(self._items.frequent(support) - firsts.start, 0)]
        try:
            space = self._spare.pop()
        except IndexError:
            space = Space(self._room, self._rows)
        while True:
            if end := self._plant(firsts, space):
                terms = space.tree, space.scratch, end, allowance, census(), self._job.stop
                if (found := walk(self._rows, support - self._aside, *terms)) != NO_ROOM:
                    return found, space
            space = Space(max(_ROOM, 4 * len(space.tree.steps)), self._rows)

    def _plant(self, firsts: range, space: Space) -> int:
        """Write node 0 and its steps' extents. Returns where those end, or 0 without room."""
        items, tree, scratch, steps = self._items, space.tree, space.scratch, len(firsts)
        extents = self._columns[self._starts[firsts.start] : self._starts[firsts.stop]]
        if len(extents) >= len(scratch.users) or steps > len(tree.steps) or not len(tree.nodes):
            return 0
        scratch.users[1 : 1 + len(extents)] = extents
        tree.nodes[0] = items.context.users, self._width, len(items.top), steps, 0
        tree.steps[:steps] = np.arange(firsts.start, firsts.stop)
        tree.counts[:steps], tree.leads[:steps] = self._counts[firsts.start : firsts.stop], 0
        return 1 + len(extents)
