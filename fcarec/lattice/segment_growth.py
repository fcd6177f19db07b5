"""The two kernels behind segments: finding an item's partners, and growing a group from them."""

import math
from typing import NamedTuple

from fcarec.arrays import Codes, Floats, Mask, Offsets
from fcarec.lattice.bits import ZERO, Ranks, Words, helper, lean, unsigned

PARTNERS = 40
"""The most items that may join one seed. Each has a bit of one word."""

_LEAST_LIFT = 1.4  # of an item in the group that it joins; the model of chance may be off by less
_LEAST_EVIDENCE = 3.0
_WEAKEST_TIE = 0.6  # of the mean so far: a trilogy stops before the other films of its years
_SAMPLED_USERS = 12  # a row too long to leave room for this many is passed over


class Table(NamedTuple):
    """The context by rows and by columns, with its model of chance."""

    row_starts: Offsets
    rows: Ranks
    column_starts: Offsets
    columns: Ranks
    user_class: Codes
    item_class: Codes
    chances: Floats  # by user class and item class
    bestsellers: Codes


class Scratch(NamedTuple):
    tally: Codes  # by item; zero between uses
    touched: Ranks
    by_class: Floats  # by item class: how many of a group would have such an item
    strengths: Floats  # by partner
    partners: Codes  # the strongest first; -1 where there are no more
    counts: Codes  # by partner
    masks: Words  # by user: the partners that they have
    members: Ranks
    classes: Floats  # by user class: how many of a group are in it


@lean
def find_partners(
    table: Table, seeds: Codes, taken: Mask, budget: int, scratch: Scratch, promise: Floats
) -> None:
    """Write how much each seed's strongest partners promise, and leave the last seed's partners.

    About `budget` crosses are read for a seed, from a sample of its users chosen by a hash.
    """
    starts, rows, tally, touched = table.row_starts, table.rows, scratch.tally, scratch.touched
    longest = budget // _SAMPLED_USERS
    for place in range(len(seeds)):
        seed = seeds[place]
        first, last, entries = table.column_starts[seed], table.column_starts[seed + 1], 1
        for at in range(first, last):
            size = starts[table.columns[at] + 1] - starts[table.columns[at]]
            entries += size * (size <= longest)
        sampled, distinct, bar = ZERO, unsigned(0), budget / entries * 2**32
        for at in range(len(scratch.by_class)):
            scratch.by_class[at] = 0
        for at in range(first, last):
            user = table.columns[at]
            if starts[user + 1] - starts[user] > longest or user * 2654435769 % 2**32 >= bar:
                continue
            sampled += 1
            for entry in range(unsigned(starts[user]), unsigned(starts[user + 1])):
                item = rows[entry]
                touched[distinct] = item
                distinct += unsigned(tally[item] == 0)
                tally[item] += 1
            own = unsigned(table.user_class[user])
            for column in range(unsigned(len(scratch.by_class))):
                scratch.by_class[column] += table.chances[own, column]
        had = due = 1.0  # users with more of all the bestsellers are heavier than they look
        for other in table.bestsellers:
            had += tally[other] * (other != seed)
            due += scratch.by_class[table.item_class[other]] * (other != seed)
        tally[seed], lift = 0, _LEAST_LIFT * max(had / due, 1.0)
        promise[place] = _keep_strongest(table, taken, scratch, distinct, sampled, lift) * (
            (last - first) / max(sampled, 1)
        )


@helper
def _keep_strongest(
    table: Table, taken: Mask, scratch: Scratch, distinct: int, users: int, lift: float
) -> float:
    """Rank the tallied items and clear the tally. Returns the first few's strength above chance."""
    strengths, partners = scratch.strengths, scratch.partners
    for at in range(PARTNERS):
        strengths[at], partners[at] = _LEAST_EVIDENCE, -1
    for at in range(distinct):
        item = scratch.touched[at]
        count, scratch.tally[item] = scratch.tally[item], 0
        if count < 3 or taken[item]:
            continue
        expected = scratch.by_class[table.item_class[item]]
        if count < lift * expected:
            continue
        strength, slot = _evidence(count, expected, users), PARTNERS - 1
        if strength > strengths[slot]:
            while slot and strength > strengths[slot - 1]:
                strengths[slot], partners[slot] = strengths[slot - 1], partners[slot - 1]
                slot -= 1
            strengths[slot], partners[slot] = strength, item
    luck, total = math.log(distinct + 1.0), 0.0
    for at in range(4):
        total += max(strengths[at] - luck, 0.0) + 0.01 * (strengths[at] - _LEAST_EVIDENCE)
    return total


@lean
def grow(
    table: Table, seed: int, least: int, scratch: Scratch, grown: Codes, scores: Floats
) -> int:
    """Add partners to the seed one by one, each time the one that scores best.

    Returns how many items were written to `grown`. The score beside each is that of the items up
    to it: the deviance of their count from chance.
    """
    partners, masks, members = scratch.partners, scratch.masks, scratch.members
    starts, columns, classes = table.column_starts, table.columns, scratch.classes
    size = starts[seed + 1] - starts[seed]
    for at in range(size):
        members[at] = columns[starts[seed] + at]
        masks[members[at]] = 0
    for bit in range(PARTNERS):
        for at in range(starts[partners[bit]], starts[partners[bit] + 1] * (partners[bit] >= 0)):
            masks[columns[at]] |= 1 << bit
    grown[0], scores[0], length = seed, 0.0, 1
    by_chance = math.log(size)  # how many users chance would give all the items so far, as a log
    ties = 0.0  # the evidence for each item that joined, per member, added up
    while length <= PARTNERS:
        _tally_members(table, scratch, size)
        chosen, top, top_chance, tie = -1, -math.inf, 0.0, 0.0
        for bit in range(PARTNERS):
            count, expected = scratch.counts[bit], 0.0
            if count < least or partners[bit] < 0:
                continue
            for row in range(len(classes)):
                expected += classes[row] * table.chances[row, table.item_class[partners[bit]]]
            if count < _LEAST_LIFT * expected:
                continue
            evidence = _evidence(count, expected, size)
            if evidence < max(_LEAST_EVIDENCE, _WEAKEST_TIE * size * ties / max(length - 1, 1)):
                continue
            chance = by_chance + math.log(expected / size)
            gain = count * (math.log(count) - chance - 1) + math.exp(chance)
            if gain > top:
                chosen, top, top_chance, tie = bit, gain, chance, evidence / size
        if chosen < 0:
            break
        grown[length], partners[chosen], by_chance = partners[chosen], -1, top_chance
        scores[length], ties = top, ties + tie
        length, before, size = length + 1, size, 0
        for at in range(before):
            members[size] = members[at]
            size += masks[members[at]] >> chosen & 1
    return length


@helper
def _tally_members(table: Table, scratch: Scratch, size: int) -> None:
    for at in range(len(scratch.classes)):
        scratch.classes[at] = 0
    for bit in range(PARTNERS):
        scratch.counts[bit] = 0
    for at in range(size):
        user = scratch.members[at]
        scratch.classes[table.user_class[user]] += 1
        mask = scratch.masks[user]
        for bit in range(PARTNERS):
            scratch.counts[bit] += mask >> bit & 1


@helper
def _evidence(count: int, expected: float, trials: int) -> float:
    """`chance.evidence` for one count, which is above its expectation."""
    missing = trials - count + 1e-9
    return count * math.log(count / expected) + missing * math.log(missing / (trials - expected))
