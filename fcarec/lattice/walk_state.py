"""What the Close-by-One walk reads, writes and works in."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Mask, Offsets
from fcarec.lattice.bits import Ranks, Words

COUNT, CORE, SIZE, STEPS_END, GAINS_END = range(5)
"""The columns of `Tree.nodes`. A node's steps and gains start where the last node's end."""

NO_ROOM, STOPPED = -1, -2


class Rows(NamedTuple):
    """Each user's items. Long rows are also held as bits, so that they need not be read through."""

    indptr: Offsets
    items: Ranks
    long_size: int  # a row with at least this many items is long
    long_places: Codes  # by user: the bit of a long row
    long_bits: Words  # by item: the long rows that have it


class Tree(NamedTuple):
    """Concepts in the order met, which puts each after all that are broader."""

    nodes: Codes
    gains: Ranks  # the items that each node adds to its parent's intent
    steps: Ranks  # ascending within a node
    counts: Codes  # the users left after each step
    leads: Codes  # for steps below the core: how many nodes on the child is, or ~witness


class Scratch(NamedTuple):
    users: Ranks  # a stack of extents; entry 0 takes the writes that are not wanted
    words: Words  # the bit matrix, then a stack of extents without their empty words
    spots: Ranks  # where in a matrix row each word of those extents belongs
    frames: Offsets  # the state of each level above
    places: Offsets  # where each item's matrix row starts
    touched: Ranks
    long_users: Words  # the long rows of an extent
    tally: Ranks  # this and the two below are all zero between uses
    marks: Words
    held: Mask  # the current intent


class Space:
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
