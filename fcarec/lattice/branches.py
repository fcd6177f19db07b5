"""The Close-by-One walk cut into independent tasks, each a run of first items."""

import numpy as np

from fcarec.arrays import Codes, Offsets
from fcarec.jobs import Job
from fcarec.lattice.bits import Ranks, lean
from fcarec.lattice.close_by_one import GAINS_END, NO_ROOM, STEPS_END, STOPPED, Scratch, Tree, walk
from fcarec.lattice.context import Context

_TASKS_PER_THREAD = 16
_ENTRIES_PER_TASK = 200  # at least, so that a small context is one task
_FIRST_ROOM = 1 << 23  # entries of each buffer; pages that are never written cost nothing


class RankedItems:
    """The items by falling count, less those that everyone has, which are the top's intent."""

    def __init__(self, context: Context) -> None:
        self.context = context
        counts = context.rows.column_counts()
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
        self._starts = np.zeros(self._width + 1, np.int64)
        np.cumsum(items.counts[: self._width], out=self._starts[1:])
        rows, entries = items.context.rows, int(self._starts[-1])
        self._indptr = np.zeros(len(rows) + 1, np.int64)
        self._rows, self._columns = np.empty(entries + 1, np.uint32), np.empty(entries, np.uint32)
        _project(
            *(np.require(array, requirements="CW") for array in (rows.indptr, rows.indices)),
            items.ranks,
            self._starts[:-1].copy(),
            self._indptr,
            self._rows,
            self._columns,
        )
        self._room = min(_FIRST_ROOM, 64 * entries) + 2 * self._width + 2
        self._spare: list[tuple[Tree, Ranks, Offsets, Ranks]] = []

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
        firsts = range(
            firsts.start, max(firsts.start, min(firsts.stop, self._items.frequent(support)))
        )
        extents = self._columns[self._starts[firsts.start] : self._starts[firsts.stop]]
        try:
            buffers = self._spare.pop()
        except IndexError:
            buffers = _buffers(self._room + len(extents))
        while (found := self._walk(firsts, extents, support, allowance, *buffers)) == NO_ROOM:
            buffers = _buffers(4 * len(buffers[1]))
        tree = None if found == STOPPED else _trimmed(buffers[0], found)
        self._spare.append(buffers)
        return tree

    def _walk(
        self,
        firsts: range,
        extents: Ranks,
        support: int,
        allowance: Offsets,
        tree: Tree,
        users: Ranks,
        words: Offsets,
        spots: Ranks,
    ) -> int:
        if len(extents) >= len(users):
            return NO_ROOM
        items, width, steps = self._items, self._width, len(firsts)
        users[1 : 1 + len(extents)] = extents
        tree.nodes[0] = items.context.users, width, len(items.top), steps, 0
        tree.steps[:steps] = np.arange(firsts.start, firsts.stop)
        tree.counts[:steps], tree.leads[:steps] = items.counts[firsts.start : firsts.stop], 0
        scratch = Scratch(
            users,
            words,
            spots,
            frames=np.empty((width + 1, 5), np.int64),
            places=np.empty(width, np.int64),
            touched=np.empty(width + 1, np.uint32),
            tally=np.zeros(width, np.uint32),
            marks=np.zeros(width // 64 + 1, np.int64),
            held=np.zeros(width, np.bool_),
        )
        return walk(self._indptr, self._rows, support, tree, scratch, allowance, self._job.stop)


def _buffers(room: int) -> tuple[Tree, Ranks, Offsets, Ranks]:
    gains, steps, users, spots = (np.empty(room, np.uint32) for _ in range(4))
    counts, leads = np.empty(room, np.int32), np.empty(room, np.int32)
    tree = Tree(np.empty((room // 4 + 1, 5), np.int32), gains, steps, counts, leads)
    return tree, users, np.empty(room, np.int64), spots


def _trimmed(tree: Tree, found: int) -> Tree:
    gains, steps = tree.nodes[found - 1, [GAINS_END, STEPS_END]]
    return Tree(
        tree.nodes[:found].copy(),
        tree.gains[:gains].copy(),
        tree.steps[:steps].copy(),
        tree.counts[:steps].copy(),
        tree.leads[:steps].copy(),
    )


@lean
def _project(
    indptr: Offsets,
    codes: Codes,
    ranks: Ranks,
    cursors: Offsets,
    new_indptr: Offsets,
    rows: Ranks,
    columns: Ranks,
) -> None:
    """Write the rows and the columns of the items that have a cursor, as ranks."""
    end = 0
    for user in range(len(indptr) - 1):
        for code in codes[indptr[user] : indptr[user + 1]]:
            rows[end] = ranks[code]
            end += ranks[code] < len(cursors)
        new_indptr[user + 1] = end
        for rank in rows[new_indptr[user] : end]:
            columns[cursors[rank]] = user
            cursors[rank] += 1
