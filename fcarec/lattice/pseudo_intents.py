"""The walk that meets every pseudo-intent: Close-by-One under the implications found so far.

Children are tried from the last item to the first, which visits sets in lectic order. Each set
therefore comes after all the pseudo-intents inside it. A set that is closed under their
implications is an intent, or else a pseudo-intent itself (Ganter; Janostik, Konecny and Krajca).
"""

from typing import NamedTuple

from fcarec.arrays import Codes, Offsets
from fcarec.lattice.bits import ZERO, Flag, Words, helper, lean, popcount, signed

NO_ROOM = -1
UNTRIED, _TOO_RARE = -1, -2


class Basis(NamedTuple):
    """Implications, with sets of items as bitsets."""

    premises: Words
    closures: Words
    counts: Codes
    holders: Words  # by item: a bit for each implication whose premise has it


class Stack(NamedTuple):
    """The state of each level of the walk."""

    sets: Words
    frames: Offsets  # the item that made the set, the next to try, and where its extent ends
    witnesses: Codes  # by item: an earlier item that adding it would bring in
    words: Words  # the extents, one after another, without their empty words
    spots: Offsets  # where in a column each of those words belongs
    pending: Offsets  # items whose implications are still to be looked at


@lean
def walk(columns: Words, users: int, support: int, basis: Basis, stack: Stack, stop: Flag) -> int:
    """Write the implications with enough users, and return how many, or `NO_ROOM`.

    `columns` has a bitset of users for each item. The walk starts from level 1 of the stack.
    """
    sets, frames, witnesses, words, spots, _ = stack
    found, depth, count, is_new = ZERO, ZERO + 1, users, True
    while depth and not stop[0]:
        if is_new:
            is_new = False
            if found == len(basis.counts):
                return NO_ROOM
            earliest = _close_in_context(columns, basis, stack, depth, found)
            if earliest < len(columns):
                basis.counts[found] = count
                found += 1
            if earliest < frames[depth, 0]:  # the intent belongs to another branch
                depth -= 1
                witnesses[depth, frames[depth + 1, 0]] = earliest
                continue
        item = frames[depth, 1]
        if item <= frames[depth, 0]:
            depth -= 1
            continue
        frames[depth, 1] -= 1
        witness = signed(witnesses[depth, item])
        if _has(sets, depth, item) or witness == _TOO_RARE:
            continue
        if witness >= 0 and not _has(sets, depth, witness):
            continue
        count, end = ZERO, frames[depth, 2]
        for at in range(frames[depth - 1, 2], frames[depth, 2]):
            words[end], spots[end] = words[at] & columns[item, spots[at]], spots[at]
            count += popcount(words[end])
            end += words[end] != 0
        witness = _TOO_RARE if count < support else _close(basis, stack, depth, item, found)
        witnesses[depth, item] = witness
        if witness == UNTRIED:
            depth, is_new = depth + 1, True
            frames[depth, 0], frames[depth, 1], frames[depth, 2] = item, len(columns) - 1, end
            for later in range(item + 1, len(columns)):
                witnesses[depth, later] = witnesses[depth - 1, later]
    return found


@helper
def _has(sets: Words, row: int, item: int) -> int:
    return signed(sets[row, item >> 6] >> (item & 63) & 1)


@helper
def _close(basis: Basis, stack: Stack, depth: int, item: int, found: int) -> int:
    """Write the next level's set: this one's, the item, and all that the implications add.

    Stops at, and returns, any added item that comes before this one.
    """
    sets, pending, width = stack.sets, stack.pending, stack.sets.shape[1]
    for word in range(width):
        sets[depth + 1, word] = sets[depth, word]
    sets[depth + 1, item >> 6] |= 1 << (item & 63)
    pending[0], waiting = item, 1
    while waiting:
        waiting -= 1
        newest = pending[waiting]  # only a premise with this item can have become whole
        for spot in range((found + 63) >> 6):
            candidates = basis.holders[newest, spot]
            while candidates:
                rule = 64 * spot + popcount(~candidates & (candidates - 1))
                candidates &= candidates - 1
                word = 0
                while word < width and not basis.premises[rule, word] & ~sets[depth + 1, word]:
                    word += 1
                if word < width:
                    continue
                for word in range(width):
                    gained = basis.closures[rule, word] & ~sets[depth + 1, word]
                    sets[depth + 1, word] |= gained
                    while gained:
                        pending[waiting] = 64 * word + popcount(~gained & (gained - 1))
                        if pending[waiting] < item:
                            return signed(pending[waiting])
                        gained &= gained - 1
                        waiting += 1
    return UNTRIED


@helper
def _close_in_context(columns: Words, basis: Basis, stack: Stack, depth: int, rule: int) -> int:
    """Add the items that all the set's users have. If there are any, write the implication.

    Returns the first such item, else the number of items.
    """
    sets, words, spots = stack.sets, stack.words, stack.spots
    low, high, earliest = stack.frames[depth - 1, 2], stack.frames[depth, 2], len(columns)
    for word in range(sets.shape[1]):
        basis.premises[rule, word] = sets[depth, word]
    for item in range(len(columns)):
        at = low
        while at < high and not words[at] & ~columns[item, spots[at]]:
            at += 1
        if at == high and not _has(sets, depth, item):
            sets[depth, item >> 6] |= 1 << (item & 63)
            earliest = min(earliest, item)
    if earliest < len(columns):
        for word in range(sets.shape[1]):
            basis.closures[rule, word] = sets[depth, word]
        for item in range(len(columns)):
            basis.holders[item, rule >> 6] |= _has(basis.premises, rule, item) << (rule & 63)
    return earliest
