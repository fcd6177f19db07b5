"""Kernels that count, for each candidate rule, what the ridge regression does not see."""

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Floats, Offsets
from fcarec.arrays.weights import Singles, Unsigned
from fcarec.jit import kernel
from fcarec.lattice.bits import popcount
from fcarec.methods.weighted.regression import Crosses

LANES = 5  # of `by_gap` and `sums`
_WORDS = 8  # a cache line
BLOCK_USERS = 64 * _WORDS


@kernel
def count_both(starts: Offsets, items: Codes, rule_starts: Offsets, premises: Codes) -> Codes:
    """For each premise of each item, which of up to `BLOCK_USERS` users have both, counted."""
    holders = np.zeros((len(rule_starts) - 1, _WORDS), np.uint64)
    for user in range(len(starts) - 1):
        for item in items[starts[user] : starts[user + 1]]:
            holders[item, user // 64] |= np.uint64(1) << np.uint64(user % 64)
    counts = np.zeros(len(premises), np.int32)
    for item in range(len(holders)):
        for rule in range(rule_starts[item], rule_starts[item + 1]):
            count = 0
            for word in range(_WORDS):
                count += popcount(holders[item, word] & holders[premises[rule], word])
            counts[rule] = count
    return counts


@kernel
def count_near(
    crosses: Crosses,
    first: int,
    last: int,
    starts: Offsets,
    premises: Codes,
    by_gap: Singles,
    sums: Singles,
    stop: NDArray[np.uint8],
) -> None:
    """For the rules of items `first` to `last`, add up a row of `by_gap` for each user with both.

    The middle row is for the same step, and later rows for a premise that came earlier.
    """
    middle = len(by_gap) // 2
    rules = np.zeros(len(starts), np.uint32)  # the rule that each premise has, from 1
    pairs = np.empty((len(starts), 2), np.uint32)
    for target in range(first, last):
        if stop[0]:
            return
        for rule in range(starts[target], starts[target + 1]):
            rules[premises[rule]] = rule + 1
        for at in range(crosses.column_starts[target], crosses.column_starts[target + 1]):
            user, shift = (
                crosses.column_users[at],
                middle - crosses.steps[crosses.column_entries[at]],
            )
            size = np.uint64(0)  # few pairs count, so they are first listed without a branch
            for other in range(
                np.uint64(crosses.starts[user]), np.uint64(crosses.starts[user + 1])
            ):
                gap, found = np.uint32(crosses.steps[other] + shift), rules[crosses.items[other]]
                pairs[size, 0], pairs[size, 1] = found, gap
                size += np.uint64((gap < len(by_gap)) & (found > 0))
            for pair in range(size):
                row, gap = np.uint64(pairs[pair, 0] - 1), pairs[pair, 1]
                for lane in range(LANES):
                    sums[row, lane] += by_gap[gap, lane]
        for rule in range(starts[target], starts[target + 1]):
            rules[premises[rule]] = 0


@kernel
def shared_terms(
    starts: Offsets, terms: Codes, rarities: Floats, left: Codes, right: Codes
) -> Singles:
    """For each pair of items, the sum of their shared terms' squared rarities, and the largest."""
    shared = np.zeros((len(left), 2), np.float32)
    for pair in range(len(left)):
        a, b = starts[left[pair]], starts[right[pair]]
        while a < starts[left[pair] + 1] and b < starts[right[pair] + 1]:
            if terms[a] == terms[b]:
                shared[pair, 0] += rarities[terms[a]] ** 2
                shared[pair, 1] = max(shared[pair, 1], rarities[terms[a]])
            a, b = a + (terms[a] <= terms[b]), b + (terms[a] >= terms[b])
    return shared


@kernel
def count_in_concepts(
    starts: Offsets,
    items: Codes,
    concept_starts: Offsets,
    concepts: Unsigned,
    first: int,
    last: int,
    width: int,
) -> tuple[Singles, Singles]:
    """Count over users `first` to `last`.

    For each concept: its users. For each link from an item to a concept: the item's users who have
    another item of the concept, and the sum of the shares of their other items that are in it.
    """
    users, joined = np.zeros(width, np.float32), np.zeros((len(concepts), 2), np.float32)
    held = np.zeros(width, np.int32)
    for user in range(first, last):
        own = items[starts[user] : starts[user + 1]]
        for item in own:
            for concept in concepts[concept_starts[item] : concept_starts[item + 1]]:
                users[concept] += held[concept] == 0
                held[concept] += 1
        each = np.float32(1 / max(len(own) - 1, 1))
        for item in own:
            for link in range(np.uint64(concept_starts[item]), np.uint64(concept_starts[item + 1])):
                others = np.float32(held[concepts[link]] - 1)
                joined[link, 0] += others > 0
                joined[link, 1] += others * each
        for item in own:
            for concept in concepts[concept_starts[item] : concept_starts[item + 1]]:
                held[concept] = 0
    return users, joined
