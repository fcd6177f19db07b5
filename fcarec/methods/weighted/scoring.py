"""The query kernel. Its work follows the rules that fire, not the size of the catalogue."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.arrays.weights import Tables, Weights
from fcarec.jit import tiered, tiered_inline
from fcarec.methods.weighted.firing import Fired

_LEAST_SCORE = 1e-30  # an item that nothing speaks for is not ranked
_STEPS_A_PREMISE = 150  # about, for choosing between the kernel's forms
_FEW = 16


class Best(NamedTuple):
    """Each history's items, best first; -1 pads. Both arrays have the shape (histories, n)."""

    items: Codes
    scores: Floats


def best_items(fired: Fired, weights: Weights, allowed: Mask, barred: Csr, n: int) -> Best:
    """`barred` has a row for each history: the items that it must not get."""
    rank = rank_fired.sized(len(fired.premises) * _STEPS_A_PREMISE)
    return rank(fired, weights.tables, allowed, barred.indptr, barred.indices, n)


@tiered
def rank_fired(
    fired: Fired, tables: Tables, allowed: Mask, barred_starts: Offsets, barred: Codes, n: int
) -> Best:
    starts, targets, weights, by_base = tables.starts, tables.items, tables.values, tables.by_base
    base, shape = weights[starts[-2] :], (len(fired.starts) - 1, n)
    best = Best(np.full(shape, -1, np.int32), np.full(shape, _LEAST_SCORE))
    if shape[0] > _FEW:  # once, rather than for each history
        by_base, size = by_base.copy(), 0
        for item in tables.by_base:
            by_base[size] = item
            size += int(allowed[item])
        by_base = by_base[:size]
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
    return best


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
def largest_parts(fired: Fired, tables: Tables, items: Codes) -> Offsets:
    """For each ranked item, its largest part: the premise's place in `fired`, and the rule."""
    starts, targets, weights = tables.starts, tables.items, tables.values
    parts = np.empty((len(items), items.shape[1], 2), np.int64)
    places = np.zeros(len(tables.by_base), np.int32)  # of the ranked items, from 1
    largest = np.empty(items.shape[1])
    for history in range(len(items)):
        first, size = fired.starts[history], 0
        while size < items.shape[1] and items[history, size] >= 0:
            rule = starts[-2] + items[history, size]
            places[targets[rule]], largest[size] = size + 1, fired.strengths[first] * weights[rule]
            parts[history, size, 0], parts[history, size, 1] = first, rule
            size += 1
        least = 0.0  # of the largest parts: a premise that cannot beat it is passed over
        for slot in range(first + 1, fired.starts[history + 1] * (size > 0)):
            premise, strength, has_grown = fired.premises[slot], fired.strengths[slot], False
            if strength * tables.peaks[premise] <= least:
                continue
            for at in range(np.uint64(starts[premise]), np.uint64(starts[premise + 1])):
                if places[targets[at]]:
                    place, part = places[targets[at]] - 1, strength * weights[at]
                    if part > largest[place]:
                        largest[place], has_grown = part, size <= _FEW
                        parts[history, place, 0], parts[history, place, 1] = slot, at
            if has_grown:
                least = largest[0]
                for place in range(size):
                    least = min(least, largest[place])
        for place in range(size):
            places[items[history, place]] = 0
    return parts
