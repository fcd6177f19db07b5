"""The Close-by-One walk, which meets each frequent concept once.

Items are ranks, 0 the most common. A concept's *steps* are the items that it lacks and that enough
of its users have. A child is the closure of a step below its parent's *core*, the item that made
the parent. If that closure gains an item above the step, the item is a *witness* that the concept
belongs to another branch.

A concept counts its users' items row by row, as LCM does, until its part of the context is dense.
That part is then cut out as a bit matrix, which serves every concept below.
"""

from fcarec.arrays import Offsets
from fcarec.lattice.bits import ONE, ZERO, Flag, helper, lean, popcount, signed, unsigned
from fcarec.lattice.row_counts import close_by_rows, hand_down
from fcarec.lattice.walk_state import (
    CORE,
    COUNT,
    GAINS_END,
    NO_ROOM,
    SIZE,
    STEPS_END,
    STOPPED,
    Rows,
    Scratch,
    Tree,
)

USUAL_LOAD = 32
"""The intent items and steps that a concept may have before it counts as a costly one."""

_MANY_GAINS = 32


@lean
def walk(
    rows: Rows,
    support: int,
    tree: Tree,
    scratch: Scratch,
    extents_end: int,
    allowance: Offsets,
    census: Offsets,
    stop: Flag,
) -> int:
    """Grow the tree under node 0, and return its number of nodes, `NO_ROOM` or `STOPPED`.

    The extents of node 0's steps are in `scratch.users[1:extents_end]`. `allowance` is the most
    nodes that may be met, the most load (intent items and steps), and the most load beyond
    `USUAL_LOAD` a node. Another thread may lower it.

    Given a `census`, only the path is kept. Nodes and load are added to it by their number of
    users, and the support rises whenever they pass the allowance.
    """
    nodes, gains, steps, counts, leads = tree
    frames, held = scratch.frames, scratch.held
    found, met, load, depth, node, slot = ONE, 0, 0, 0, ZERO, ZERO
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
            found = node + 1 if len(census) else found
            continue
        while len(census) and (met > allowance[0] or load > allowance[1]):
            met, load, support = met - census[support, 0], load - census[support, 1], support + 1
        step, slot = slot, slot + 1
        if (leads[step] < 0 and not held[~leads[step]]) or counts[step] < support:
            low += 0 if dense else counts[step]
            continue  # a known witness against this step still stands, or the support has risen
        most_load = min(allowance[1], allowance[2] + USUAL_LOAD * met)
        if stop[0] or met > allowance[0] or load > most_load:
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
            witness = close_by_rows(rows, tree, scratch, support, step, found, extent)
            child_low = child_high = high
            if witness < 0:
                child_dense, child_low, child_high = hand_down(
                    rows, tree, scratch, steps[step], found, extent, high
                )
                if child_high == NO_ROOM:
                    return NO_ROOM
            elif nodes[found, GAINS_END] - gained > _MANY_GAINS:
                _pass_over_equals(tree, node, step, found, witness)
        if witness >= 0:
            leads[step] = ~witness
            continue

        leads[step] = found - node
        nodes[found, COUNT], nodes[found, CORE] = count, steps[step]
        nodes[found, SIZE] = nodes[node, SIZE] + nodes[found, GAINS_END] - gained
        met, load = met + 1, load + nodes[found, SIZE] + nodes[found, STEPS_END] - first
        if len(census):
            census[count, 0] += 1
            census[count, 1] += nodes[found, SIZE]
            for at in range(unsigned(first), unsigned(nodes[found, STEPS_END])):
                census[unsigned(counts[at]), 1] += 1
        if first < nodes[found, STEPS_END] and steps[first] < steps[step]:
            for gain in range(gained, nodes[found, GAINS_END]):
                held[gains[gain]] = True
            frames[depth, 0], frames[depth, 1], frames[depth, 2] = node, slot, low
            frames[depth, 3], frames[depth, 4] = high, dense
            depth += 1
            node, slot, low, high, dense = found, first, child_low, child_high, child_dense
        found = node + 1 if len(census) else found + 1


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
def _pass_over_equals(tree: Tree, node: int, step: int, new: int, witness: int) -> None:
    """Give the witness to the later steps that keep the same users as this failed one.

    Otherwise each item of a long basket would read the whole basket, only to fail too.
    """
    nodes, gains, steps, counts, leads = tree
    gain = nodes[new - 1, GAINS_END]
    for slot in range(step + 1, nodes[node, STEPS_END]):
        if steps[slot] >= witness:
            break
        while gains[gain] < steps[slot]:
            gain += 1
        if gains[gain] == steps[slot] and counts[slot] == counts[step]:
            leads[slot] = ~witness
