"""The query kernel. Its work follows the rules that fire, not the size of the catalogue."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.arrays.weights import Singles, Unsigned, Weights
from fcarec.jit import tiered, tiered_inline
from fcarec.methods.weighted.firing import Fired

_LEAST_SCORE = 1e-30  # an item that nothing speaks for is not ranked
_STEPS_A_PREMISE = 150  # about, for choosing between the kernel's forms


class Rules(NamedTuple):
    """The arrays of `Weights` that scoring reads."""

    starts: Offsets
    items: Unsigned
    weights: Singles
    base: Singles


class Best(NamedTuple):
    """Each history's items, best first; -1 pads. Every array has the shape (histories, n)."""

    items: Codes
    scores: Floats
    slots: Offsets  # of each item's largest part: the premise's place in `Fired`,
    rules: Offsets  # and the rule


def rules_of(weights: Weights) -> Rules:
    rules = weights.rules
    return Rules(rules.indptr, rules.indices.view(np.uint32), weights.values, weights.base)


def best_items(fired: Fired, weights: Weights, allowed: Mask, barred: Csr, n: int) -> Best:
    """`barred` has a row for each history: the items that it must not get."""
    shape = len(fired.starts) - 1, n
    best = Best(
        np.full(shape, -1, np.int32),
        np.zeros(shape),
        np.zeros(shape, np.int64),
        np.zeros(shape, np.int64),
    )
    by_base = weights.by_base
    if shape[0] > 1:  # once, rather than for each history
        by_base = by_base[allowed[by_base]]
    rank = _rank.sized(len(fired.premises) * _STEPS_A_PREMISE + shape[0] * n * n)
    rank(fired, rules_of(weights), by_base, allowed, barred.indptr, barred.indices, best)
    return best


@tiered
def _rank(
    fired: Fired,
    rules: Rules,
    by_base: Unsigned,
    allowed: Mask,
    barred_starts: Offsets,
    barred: Codes,
    best: Best,
) -> None:
    starts, targets, weights, base = rules
    n = best.items.shape[1]
    sums = np.zeros(len(base))
    marks = np.zeros(len(base), np.int32)  # the last history, from 1, that ranked or barred it
    for history in range(len(best.items)):
        first, last, mark = fired.starts[history], fired.starts[history + 1], history + 1
        top, scores, prior = best.items[history], best.scores[history], fired.strengths[first]
        for item in barred[barred_starts[history] : barred_starts[history + 1]]:
            if item < len(base):
                marks[item] = mark
        count = 0
        for slot in range(first + 1, last):
            premise, strength = fired.premises[slot], fired.strengths[slot]
            for rule in range(np.uint64(starts[premise]), np.uint64(starts[premise + 1])):
                sums[targets[rule]] += strength * weights[rule]
            count += starts[premise + 1] - starts[premise]
        # No weight is negative, so past the first `n` by base only a fired rule's item can enter.
        # Where there are more of those than items, it is shorter to sweep on to the end.
        sweep, size, floor = count > len(by_base) + len(base) // 8, 0, _LEAST_SCORE
        for item in by_base:
            score = sums[item] + prior * base[item]
            if score >= floor and marks[item] != mark and allowed[item]:
                marks[item] = mark
                size, floor = _insert(top, scores, size, item, score)
                if size == n and not sweep:
                    break
        for slot in range(first + 1, first if sweep else last):
            premise = fired.premises[slot]
            for item in targets[starts[premise] : starts[premise + 1]]:
                score = sums[item] + prior * base[item]
                sums[item] = 0.0
                if score >= floor and marks[item] != mark and allowed[item]:
                    marks[item] = mark
                    size, floor = _insert(top, scores, size, item, score)
        if sweep:
            sums[:] = 0.0
        _find_largest_parts(fired, rules, history, size, marks, best)


@tiered_inline
def _insert(top: Codes, scores: Floats, size: int, item: int, score: float) -> tuple[int, float]:
    """Put an item in its place, ties by code. Returns the new size, and the score to reach."""
    n, place = len(top), size
    while place > 0 and (
        score > scores[place - 1] or (score == scores[place - 1] and item < top[place - 1])
    ):
        if place < n:
            top[place], scores[place] = top[place - 1], scores[place - 1]
        place -= 1
    if place < n:
        top[place], scores[place] = item, score
    return min(size + 1, n), max(scores[n - 1], _LEAST_SCORE)


@tiered
def _find_largest_parts(
    fired: Fired, rules: Rules, history: int, size: int, marks: Codes, best: Best
) -> None:
    """Go through the fired rules once more. A ranked item is marked with its place, below 0."""
    starts, targets, weights, base = rules
    first, largest = fired.starts[history], np.empty(size)
    for place in range(size):
        item = best.items[history, place]
        marks[item], largest[place] = -1 - place, fired.strengths[first] * base[item]
        best.slots[history, place], best.rules[history, place] = first, starts[-2] + item
    for slot in range(first + 1, fired.starts[history + 1]):
        premise, strength = fired.premises[slot], fired.strengths[slot]
        for rule in range(np.uint64(starts[premise]), np.uint64(starts[premise + 1])):
            if marks[targets[rule]] < 0:
                place, part = -1 - marks[targets[rule]], strength * weights[rule]
                if part > largest[place]:
                    largest[place] = part
                    best.slots[history, place], best.rules[history, place] = slot, rule
    for place in range(size):
        marks[best.items[history, place]] = 0
