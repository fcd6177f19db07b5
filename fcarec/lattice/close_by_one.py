"""The Close-by-One walk, which meets each frequent concept once.

Items are ranks, 0 the most common. A concept's *steps* are the items that it lacks and that enough
of its users have. A child is the closure of a step below its parent's *core*, the item that made
the parent. If that closure gains an item above the step, the item is a *witness* that the concept
belongs to another branch.

A concept counts its users' items row by row, as LCM does, until its part of the context is dense.
That part is then cut out as a bit matrix, which serves every concept below.
"""

from typing import NamedTuple

from fcarec.arrays import Codes, Mask, Offsets
from fcarec.lattice.bits import (
    ONE,
    ZERO,
    Flag,
    Ranks,
    Words,
    helper,
    lean,
    popcount,
    signed,
    unsigned,
)

COUNT, CORE, SIZE, STEPS_END, GAINS_END = range(5)
"""The columns of `Tree.nodes`. A node's steps and gains start where the last node's end."""

NO_ROOM, STOPPED = -1, -2

_WORDS_PER_ENTRY = 5  # how many words of a bit matrix cost as much as one entry of a row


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
    tally: Ranks  # this and the two below are all zero between uses
    marks: Words
    held: Mask  # the current intent


@lean
def walk(
    indptr: Offsets,
    rows: Ranks,
    support: int,
    tree: Tree,
    scratch: Scratch,
    extents_end: int,
    allowance: Offsets,
    stop: Flag,
) -> int:
    """Grow the tree under node 0, and return its number of nodes, `NO_ROOM` or `STOPPED`.

    The extents of node 0's steps are in `scratch.users[1:extents_end]`. `allowance` is the most
    nodes, and the most intent items and steps, that may be met; another thread may lower it.
    """
    nodes, gains, steps, counts, leads = tree
    frames, held = scratch.frames, scratch.held
    found, load, depth, node, slot = ONE, 0, 0, ZERO, ZERO
    low, high, dense = ONE, extents_end, 0
    while True:
        if slot == nodes[node, STEPS_END] or steps[slot] > nodes[node, CORE]:
            if depth == 0:
                return found
            for gain in range(nodes[node - 1, GAINS_END], nodes[node, GAINS_END]):
                held[gains[gain]] = False
            depth -= 1
            node, slot, low = frames[depth, 0], frames[depth, 1], frames[depth, 2]
            high, dense = frames[depth, 3], frames[depth, 4]
            continue
        step, slot = slot, slot + 1
        if leads[step] < 0 and not held[~leads[step]]:
            continue  # the parent's witness against this step still stands
        if stop[0] or found > allowance[0] or load > allowance[1]:
            return STOPPED
        first, gained = nodes[found - 1, STEPS_END], nodes[found - 1, GAINS_END]
        if found == len(nodes) or min(len(steps) - first, len(gains) - gained) <= len(held):
            return NO_ROOM

        count, child_dense = counts[step], dense
        if dense:
            if 2 * high - low > len(scratch.words):
                return NO_ROOM
            child_low, child_high = high, _narrow(scratch, steps[step], low, high)
            witness = _close_dense(tree, scratch, support, node, step, found, high, child_high)
        else:
            extent = scratch.users[low : low + count]
            low += count
            witness = _close_sparse(indptr, rows, tree, scratch, support, step, found, extent)
            child_low = child_high = high
            if witness < 0:
                child_dense, child_low, child_high = _hand_down(
                    indptr, rows, tree, scratch, steps[step], found, extent, high
                )
                if child_high == NO_ROOM:
                    return NO_ROOM
        if witness >= 0:
            leads[step] = ~witness
            continue

        leads[step] = found - node
        nodes[found, COUNT], nodes[found, CORE] = count, steps[step]
        nodes[found, SIZE] = nodes[node, SIZE] + nodes[found, GAINS_END] - gained
        load += nodes[found, SIZE] + nodes[found, STEPS_END] - first
        if first < nodes[found, STEPS_END] and steps[first] < steps[step]:
            for gain in range(gained, nodes[found, GAINS_END]):
                held[gains[gain]] = True
            frames[depth, 0], frames[depth, 1], frames[depth, 2] = node, slot, low
            frames[depth, 3], frames[depth, 4] = high, dense
            depth += 1
            node, slot, low, high, dense = found, first, child_low, child_high, child_dense
        found += 1


@helper
def _narrow(scratch: Scratch, item: int, low: int, high: int) -> int:
    """Stack the users in `words[low:high]` who have the item, and return where they end."""
    words, spots, place = scratch.words, scratch.spots, unsigned(scratch.places[item])
    end = unsigned(high)
    for at in range(unsigned(low), unsigned(high)):
        word = words[at] & words[place + spots[at]]
        words[end], spots[end] = word, spots[at]
        end += unsigned(word != 0)
    return signed(end)


@helper
def _close_dense(
    tree: Tree, scratch: Scratch, support: int, node: int, step: int, new: int, low: int, high: int
) -> int:
    """Write the new node's gains and steps from the bit matrix; return a witness, else -1."""
    nodes, gains, steps, counts, leads = tree
    words, spots, places = scratch.words, scratch.spots, scratch.places
    whole, last = counts[step], unsigned(nodes[node, STEPS_END])
    head, tail = unsigned(low), unsigned(high - 1)
    for slot in range(unsigned(step + 1), last):
        place, at = unsigned(places[steps[slot]]), head
        if words[head] & ~words[place + spots[head]] | words[tail] & ~words[place + spots[tail]]:
            continue  # two words nearly always tell, so this branch is well predicted
        while at < unsigned(high) and not words[at] & ~words[place + spots[at]]:
            at += unsigned(1)
        if at == unsigned(high):
            return signed(steps[slot])
    end, gained = unsigned(nodes[new - 1, STEPS_END]), unsigned(nodes[new - 1, GAINS_END])
    for slot in range(unsigned(nodes[node - 1, STEPS_END]), last):
        item, count = steps[slot], 0
        place = unsigned(places[item])
        for at in range(unsigned(low), unsigned(high)):
            count += popcount(words[at] & words[place + spots[at]])
        # Writing first and keeping by arithmetic avoids branches that cannot be predicted.
        gains[gained], steps[end], counts[end], leads[end] = item, item, count, leads[slot]
        gained += unsigned(count == whole)
        end += unsigned((count >= support) & (count < whole))
    nodes[new, STEPS_END], nodes[new, GAINS_END] = end, gained
    return -1


@helper
def _close_sparse(
    indptr: Offsets,
    rows: Ranks,
    tree: Tree,
    scratch: Scratch,
    support: int,
    step: int,
    new: int,
    extent: Ranks,
) -> int:
    """Write the new node's gains and steps from its users' rows; return a witness, else -1."""
    nodes, gains, steps, counts, leads = tree
    tally, touched, marks = scratch.tally, scratch.touched, scratch.marks
    distinct = unsigned(0)
    for user in extent:
        for entry in range(unsigned(indptr[user]), unsigned(indptr[user + 1])):
            item = rows[entry]
            seen = tally[item]
            tally[item], touched[distinct] = seen + 1, item
            distinct += unsigned(seen == 0)
    for at in range(distinct):
        item = touched[at]
        frequent = signed(tally[item] >= support)
        marks[item >> 6] |= frequent << (item & 63)  # read back in order, which saves a sort
        tally[item] *= frequent
    end, gained, witness = nodes[new - 1, STEPS_END], nodes[new - 1, GAINS_END], -1
    for spot in range(len(marks)):
        word, marks[spot] = marks[spot], 0
        while word:
            rank = 64 * spot + popcount(~word & (word - 1))
            word &= word - 1
            if tally[rank] < len(extent):
                steps[end], counts[end], leads[end] = rank, tally[rank], 0
                end += 1
            elif not scratch.held[rank]:
                gains[gained] = rank
                gained += 1
                witness = rank if rank > steps[step] else witness
            tally[rank] = 0
    nodes[new, STEPS_END], nodes[new, GAINS_END] = end, gained
    return witness


@helper
def _hand_down(
    indptr: Offsets,
    rows: Ranks,
    tree: Tree,
    scratch: Scratch,
    core: int,
    new: int,
    extent: Ranks,
    top: int,
) -> tuple[int, int, int]:
    """Lay out a node's users for its children, as a bit matrix or as a list for each child.

    Returns whether it is the matrix, and the span of the node's words or of the lists.
    """
    steps, users, words, cursors = tree.steps, scratch.users, scratch.words, scratch.tally
    first, last = tree.nodes[new - 1, STEPS_END], tree.nodes[new, STEPS_END]
    children = listed = entries = 0
    while first + children < last and steps[first + children] < core:
        listed += tree.counts[first + children]
        children += 1
    if not children:
        return 0, top, top
    for user in extent:
        entries += indptr[user + 1] - indptr[user]
    width = (len(extent) + 63) >> 6
    size = (last - first + 1) * width  # row 0 takes the items that are not steps
    dense = children * size <= _WORDS_PER_ENTRY * listed * (entries / len(extent))
    low, high = (size, size + width) if dense else (top, top + listed)
    if high > len(users):
        return 0, top, NO_ROOM

    if dense:
        for at in range(size):
            words[at] = 0
        for spot in range(width):  # every step's row will clear the bits past the last user
            words[low + spot], scratch.spots[low + spot] = -1, spot
        for slot in range(first, last):
            cursors[steps[slot]] = scratch.places[steps[slot]] = (slot - first + 1) * width
        for bit, user in enumerate(extent):
            for entry in range(unsigned(indptr[user]), unsigned(indptr[user + 1])):
                words[cursors[rows[entry]] + unsigned(bit >> 6)] |= 1 << (bit & 63)
    else:
        for slot in range(first, first + children):
            cursors[steps[slot]] = top
            top += tree.counts[slot]
        for user in extent:
            for entry in range(unsigned(indptr[user]), unsigned(indptr[user + 1])):
                cursor = cursors[rows[entry]]
                users[cursor], cursors[rows[entry]] = user, cursor + (cursor > 0)
    for slot in range(first, last):
        cursors[steps[slot]] = 0
    return int(dense), low, high
