"""The query kernel. Its work follows the rules that fire, not the size of the catalogue."""

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Floats, Mask, Offsets
from fcarec.arrays.weights import Singles
from fcarec.jit import tiered

Unsigned = NDArray[np.uint32]
"""Codes viewed as unsigned, which spares the compiled loops a check for negative indices."""

_WORTH_CITING = 0.25  # an item is the reason where its part exceeds this share of popularity's
_DISLIKED_SHARE = 0.1  # a liked item is cited instead, if its part reaches this share


@tiered
def rank_histories(
    history_starts: Offsets,
    history_items: Codes,
    strengths: Floats,
    liked: Mask,
    priors: Floats,
    reorders: Floats,
    include_seen: bool,
    allowed: Mask,
    rule_starts: Offsets,
    rule_items: Unsigned,
    rule_weights: Singles,
    rule_counts: Codes,
    base: Floats,
    by_base: Unsigned,
    item_counts: Codes,
    repeat_counts: Codes,
    users: int,
    items: Codes,
    scores: Floats,
    evidence: Codes,
) -> None:
    """Fill `items` and `scores`, and give each item's largest part that is fit to cite.

    The evidence is that part's premise, its count, the premise's count and the item. The premise
    is the item itself for a reorder, -1 for the empty premise, and `UNNAMED` for a disliked item.
    """
    n = items.shape[1]
    sums = np.zeros(len(base))
    settled = np.zeros(len(base), np.int32)  # the last history that ranked or barred the item
    places = np.zeros(len(base), np.int32)  # a ranked item's place, from 1
    largest = np.zeros(n)
    for history in range(len(items)):
        first, last = history_starts[history], history_starts[history + 1]
        top, top_scores = items[history], scores[history]
        mark, prior = history + 1, priors[history]

        fired = 0
        for event in range(first, last):
            premise, strength = history_items[event], strengths[event]
            if strength == 0 or premise >= len(base):
                continue
            start, stop = rule_starts[premise], rule_starts[premise + 1]
            targets, weights = rule_items[start:stop], rule_weights[start:stop]
            for rule in range(len(targets)):
                sums[targets[rule]] += strength * weights[rule]
            fired += len(targets)
            if include_seen:
                sums[premise] += reorders[event]
            else:
                settled[premise] = mark

        # Candidates come first by base, until `n` have lost nothing by their rules: no later item
        # can then enter by its base alone. The rest are the targets of the fired rules, unless it
        # is shorter to sweep on to the end. Reading a sum clears it for the next history.
        sweep = include_seen or fired > len(by_base)
        size, floor = 0, -np.inf
        for source in range(first - 1, first if sweep else last):
            leading = source < first
            candidates = by_base
            if not leading:
                premise = history_items[source]
                if strengths[source] == 0 or premise >= len(base):
                    continue
                candidates = rule_items[rule_starts[premise] : rule_starts[premise + 1]]
            unharmed = 0
            for item in candidates:
                total = sums[item]
                sums[item] = 0.0
                score = total + prior * base[item]
                if leading and not sweep:
                    if settled[item] == mark or not allowed[item]:
                        continue
                    unharmed += total >= 0
                    if score < floor:
                        settled[item] = mark
                if score >= floor and settled[item] != mark and allowed[item]:
                    settled[item] = mark
                    place = size
                    while place > 0 and (
                        score > top_scores[place - 1]
                        or (score == top_scores[place - 1] and item < top[place - 1])
                    ):
                        if place < n:
                            top[place], top_scores[place] = top[place - 1], top_scores[place - 1]
                        place -= 1
                    if place < n:
                        top[place], top_scores[place] = item, score
                    size = min(size + 1, n)
                    if size == n:
                        floor = top_scores[n - 1]
                if unharmed == n:
                    break

        # The fired rules once more, for each ranked item's largest part.
        cited = evidence[history]
        for place in range(size):
            ranked = top[place]
            places[ranked], largest[place] = place + 1, _WORTH_CITING * prior * base[ranked]
            cited[place, 1], cited[place, 2], cited[place, 3] = item_counts[ranked], users, ranked
        for event in range(first, last):
            premise, strength = history_items[event], strengths[event]
            if strength == 0 or premise >= len(base):
                continue
            place = places[premise] - 1
            if place >= 0 and reorders[event] > largest[place]:
                largest[place] = reorders[event]
                cited[place, 0], cited[place, 1] = premise, repeat_counts[premise]
                cited[place, 2] = item_counts[premise]
            start, stop = rule_starts[premise], rule_starts[premise + 1]
            targets, weights = rule_items[start:stop], rule_weights[start:stop]
            for rule in range(len(targets)):
                if places[targets[rule]]:
                    place = places[targets[rule]] - 1
                    if strength * weights[rule] > largest[place]:
                        largest[place] = strength * weights[rule]
                        cited[place, 0] = premise
                        cited[place, 1] = rule_counts[start + rule]
                        cited[place, 2] = item_counts[premise]
        for place in range(size):
            places[top[place]] = 0
