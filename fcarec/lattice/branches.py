"""The Close-by-One walk cut into independent tasks, each a run of first items."""

import numpy as np

from fcarec.arrays import Codes, Csr, Offsets
from fcarec.jobs import Job
from fcarec.lattice.bits import Ranks, Words, lean, plain
from fcarec.lattice.close_by_one import walk
from fcarec.lattice.context import Context
from fcarec.lattice.walk_state import (
    COUNT,
    GAINS_END,
    NO_ROOM,
    STEPS_END,
    STOPPED,
    Rows,
    Scratch,
    Tree,
)
from fcarec.machine import memory_limit

_TASKS_PER_THREAD = 8
_BITS_PER_ENTRY = 32  # a row is long where its bits take no more memory than its entries
_SHORTEST_LONG_ROW = 48
_ENTRIES_PER_TASK = 200  # at least, so that a small context is one task
# Entries of each buffer. A small one is not given huge pages, which are slow to clear.
_SMALL_ROOM = 1 << 18
# A thread reserves 37 bytes for each entry, which counts under `ulimit -v` even if it is unused.
_ROOM = 1 << 23 if (memory_limit() or 1 << 33) > 1 << 32 else 1 << 20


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
        rows, counts = items.context.rows, items.counts[: self._width]
        indptr = np.zeros(len(rows) + 1, np.int64)
        ranks = np.empty(counts.sum() + 1, np.uint32)
        # Users with all these items are in every extent, so they are counted and not carried.
        self._aside = _cut_rows(
            plain(rows.indptr), plain(rows.indices),
            items.ranks, self._width, support - 1, indptr, ranks,
        )  # fmt: skip
        self._counts = counts - np.int32(self._aside)
        self._starts = np.append(0, self._counts.cumsum())
        entries = int(self._starts[-1])
        self._columns = np.empty(entries, np.uint32)
        _transpose(indptr, ranks, self._starts.copy(), self._columns)
        self._rows = _with_long_bits(indptr, ranks, self._width)
        self._spare: list[_Space] = []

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
        firsts = firsts[: max(self._items.frequent(support) - firsts.start, 0)]
        try:
            space = self._spare.pop()
        except IndexError:
            small = 4 * len(self._columns) < _SMALL_ROOM
            space = _Space(_SMALL_ROOM if small else _ROOM, self._rows)
        while (found := self._walk(firsts, support - self._aside, allowance, space)) == NO_ROOM:
            space = _Space(max(_ROOM, 4 * len(space.tree.steps)), self._rows)
        if found == STOPPED:
            return None  # the space is left dirty, so it is not used again
        tree = space.cut(found)
        self._spare.append(space)
        if self._aside:
            tree.nodes[1:, COUNT] += self._aside
            tree.counts[:] += self._aside
        return tree

    def _walk(self, firsts: range, support: int, allowance: Offsets, space: "_Space") -> int:
        items, tree, scratch, steps = self._items, space.tree, space.scratch, len(firsts)
        extents = self._columns[self._starts[firsts.start] : self._starts[firsts.stop]]
        if len(extents) >= len(scratch.users) or steps > len(tree.steps) or not len(tree.nodes):
            return NO_ROOM
        scratch.users[1 : 1 + len(extents)] = extents
        tree.nodes[0] = items.context.users, self._width, len(items.top), steps, 0
        tree.steps[:steps] = np.arange(firsts.start, firsts.stop)
        tree.counts[:steps], tree.leads[:steps] = self._counts[firsts.start : firsts.stop], 0
        end, stop = 1 + len(extents), self._job.stop
        return walk(self._rows, support, tree, scratch, end, allowance, stop)


def _with_long_bits(indptr: Offsets, ranks: Ranks, width: int) -> Rows:
    long_size = max(width // _BITS_PER_ENTRY, _SHORTEST_LONG_ROW)
    users = np.flatnonzero(np.diff(indptr) >= long_size)
    places = np.empty(len(indptr), np.int32)
    places[users] = np.arange(len(users))
    bits = np.zeros((width, -(-len(users) // 64)), np.int64)
    _set_bits(indptr, ranks, users, bits)
    return Rows(indptr, ranks, long_size, places, bits)


def transposed(rows: Csr) -> Csr:
    """As `rows.transposed`, several times sooner, for callers that have loaded numba anyway."""
    columns = Csr.from_sizes(rows.column_counts(), np.empty_like(rows.indices), len(rows))
    ranks = plain(rows.indices).view(np.uint32)
    _transpose(plain(rows.indptr), ranks, columns.indptr.copy(), columns.indices.view(np.uint32))
    return columns


class _Space:
    """One thread's memory. Trees are cut off its front, which spares copying them."""

    def __init__(self, room: int, rows: Rows) -> None:
        width, long_words = rows.long_bits.shape
        gains, steps, users, spots = (np.empty(room, np.uint32) for _ in range(4))
        counts, leads = np.empty(room, np.int32), np.empty(room, np.int32)
        self.tree = Tree(np.empty((room // 4 + 1, 5), np.int32), gains, steps, counts, leads)
        self.scratch = Scratch(
            users=users,
            words=np.empty(room, np.int64),
            spots=spots,
            frames=np.empty((width + 1, 5), np.int64),
            places=np.empty(width, np.int64),
            touched=np.empty(width + 1, np.uint32),
            long_users=np.zeros(long_words, np.int64),
            tally=np.zeros(width, np.uint32),
            marks=np.zeros(width // 64 + 1, np.int64),
            held=np.zeros(width, np.bool_),
        )

    def cut(self, nodes: int) -> Tree:
        gains, steps = self.tree.nodes[nodes - 1, [GAINS_END, STEPS_END]]
        parts = list(zip(self.tree, (nodes, gains, steps, steps, steps), strict=True))
        self.tree = Tree._make(array[used:] for array, used in parts)
        return Tree._make(array[:used] for array, used in parts)


@lean
def _cut_rows(
    indptr: Offsets,
    codes: Codes,
    ranks: Ranks,
    width: int,
    most_aside: int,
    new_indptr: Offsets,
    rows: Ranks,
) -> int:
    """Write each row's ranks below `width`. Full rows are left empty; return how many."""
    end = aside = 0
    for user in range(len(indptr) - 1):
        for code in codes[indptr[user] : indptr[user + 1]]:
            rows[end] = ranks[code]
            end += ranks[code] < width
        if end - new_indptr[user] == width and aside < most_aside:
            end, aside = new_indptr[user], aside + 1
        new_indptr[user + 1] = end
    return aside


@lean
def _transpose(indptr: Offsets, rows: Ranks, cursors: Offsets, columns: Ranks) -> None:
    for user in range(len(indptr) - 1):
        for rank in rows[indptr[user] : indptr[user + 1]]:
            columns[cursors[rank]] = user
            cursors[rank] += 1


@lean
def _set_bits(indptr: Offsets, rows: Ranks, users: Offsets, bits: Words) -> None:
    for place in range(len(users)):
        for entry in range(indptr[users[place]], indptr[users[place] + 1]):
            bits[rows[entry], place >> 6] |= 1 << (place & 63)
