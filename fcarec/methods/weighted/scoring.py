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
    """Each history's items, best first; -1 pads. Both arrays have the shape (histories, n)."""

    items: Codes
    scores: Floats


def rules_of(weights: Weights) -> Rules:
    rules = weights.rules
    return Rules(rules.indptr, rules.indices.view(np.uint32), weights.values, weights.base)


def best_items(fired: Fired, weights: Weights, allowed: Mask, barred: Csr, n: int) -> Best:
    """`barred` has a row for each history: the items that it must not get."""
    shape = len(fired.starts) - 1, n
    best = Best(np.full(shape, -1, np.int32), np.full(shape, _LEAST_SCORE))
    by_base = weights.by_base
    if shape[0] > 1:  # once, rather than for each history
        by_base = by_base[allowed[by_base]]
    rank = _rank.sized(len(fired.premises) * _STEPS_A_PREMISE + shape[0] * n * 30)
    rank(fired, rules_of(weights), by_base, allowed, barred.indptr, barred.indices, best)
    return best


def largest_parts(fired: Fired, weights: Weights, items: Codes) -> Offsets:
    """For each ranked item, its largest part: the premise's place in `fired`, and the rule."""
    parts = np.empty((*items.shape, 2), np.int64)
    find = _find_largest_parts.sized(len(fired.premises) * _STEPS_A_PREMISE)
    find(fired, rules_of(weights), items, parts)
    return parts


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
                size, floor = size + 1, _offer(top, scores, item, score)
                if size == n and not sweep:
                    break
        for slot in range(first + 1, first if sweep else last):
            premise = fired.premises[slot]
            for item in targets[starts[premise] : starts[premise + 1]]:
                score = sums[item] + prior * base[item]
                sums[item] = 0.0
                if score >= floor and marks[item] != mark and allowed[item]:
                    marks[item] = mark
                    size, floor = size + 1, _offer(top, scores, item, score)
        if sweep:
            sums[:] = 0.0
        for last_place in range(n - 1, -1, -1):  # take the heap apart, the worst to the back
            moved, score = top[last_place], scores[last_place]
            top[last_place], scores[last_place] = top[0], scores[0] * (top[0] >= 0)
            if last_place:
                _replace_worst(top, scores, last_place, moved, score)


@tiered_inline
def _offer(top: Codes, scores: Floats, item: int, score: float) -> float:
    """Keep an item that is as good as the worst so far, ties by code. Returns the new worst."""
    if score > scores[0] or item < top[0]:
        _replace_worst(top, scores, len(top), item, score)
    return float(scores[0])


@tiered_inline
def _replace_worst(top: Codes, scores: Floats, size: int, item: int, score: float) -> None:
    """The first `size` items are a heap with the worst first."""
    place, child = 0, 1
    while child < size:
        if child + 1 < size:
            left, right = scores[child], scores[child + 1]
            child += int((right < left) | ((right == left) & (top[child + 1] > top[child])))
        if scores[child] > score or (scores[child] == score and top[child] < item):
            break
        top[place], scores[place] = top[child], scores[child]
        place, child = child, 2 * child + 1
    top[place], scores[place] = item, score


@tiered
def _find_largest_parts(fired: Fired, rules: Rules, items: Codes, parts: Offsets) -> None:
    starts, targets, weights, base = rules
    places, largest = np.zeros(len(base), np.int32), np.empty(items.shape[1])  # places from 1
    for history in range(len(items)):
        first, size = fired.starts[history], 0
        while size < items.shape[1] and items[history, size] >= 0:
            item = items[history, size]
            places[item], largest[size] = size + 1, fired.strengths[first] * base[item]
            parts[history, size, 0], parts[history, size, 1] = first, starts[-2] + item
            size += 1
        for slot in range(first + 1, fired.starts[history + 1]):
            premise, strength = fired.premises[slot], fired.strengths[slot]
            for rule in range(np.uint64(starts[premise]), np.uint64(starts[premise + 1])):
                if places[targets[rule]]:
                    place, part = places[targets[rule]] - 1, strength * weights[rule]
                    if part > largest[place]:
                        largest[place] = part
                        parts[history, place, 0], parts[history, place, 1] = slot, rule
        for place in range(size):
            places[items[history, place]] = 0
