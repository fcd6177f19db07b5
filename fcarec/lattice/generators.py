"""The premises of an iceberg's rules: intents, and their minimal generators.

A set is a minimal generator when dropping any one item leads to another concept. Its subsets are
then generators too, so they are all met by adding one item at a time. The iceberg's steps give
each set's concept, and the context is never read.
"""

from typing import NamedTuple

from fcarec.arrays import Codes, Mask, Offsets
from fcarec.lattice.bits import ZERO, Flag, Ranks, helper, lean, signed
from fcarec.lattice.links import follow

DEEPEST = 64  # a generator this long has more subsets than could ever be met


class Concepts(NamedTuple):
    counts: Codes
    intent_indptr: Offsets
    intent_items: Codes
    step_indptr: Offsets
    steps: Ranks
    targets: Codes
    codes: Codes  # the item of each rank
    needs: Codes  # by a premise's count, the least count of a rule that is confident enough


class Found(NamedTuple):
    """Premises and their rules, unsorted. What does not fit is counted but not written."""

    premises: Codes  # for each: its count, its size, and its number of rules
    items: Codes
    rules: Codes  # for each: its item and its count
    totals: Offsets  # of the three above


class Scratch(NamedTuple):
    path: Codes  # the generator's items
    frames: Offsets  # by depth: the concept, the next step, and the rank that steps stay below
    without: Offsets  # by depth: the concept of the generator less each of its items
    given: Offsets  # by item: the last generator for which a smaller premise gave it
    met: Mask  # by concept
    costs: Offsets  # by count: the rules, and the generators


@lean
def find(
    concepts: Concepts, support: int, limits: Offsets, found: Found, scratch: Scratch, stop: Flag
) -> int:
    """Write the premises and rules, raising the support whenever they pass the limits.

    Returns the final support. If it rose, the output still holds rules that are under it.
    """
    indptr, steps, targets = concepts.step_indptr, concepts.steps, concepts.targets
    path, frames, without, _, _, costs = scratch
    frames[0, 0], frames[0, 1], frames[0, 2] = 0, 0, len(concepts.codes)
    depth, visits, generators = ZERO, ZERO, 0
    rules = _add_generator(concepts, support, found, scratch, depth, visits)
    while depth >= 0 and not stop[0]:
        while rules > limits[0] or generators > limits[1]:
            rules, generators = rules - costs[support, 0], generators - costs[support, 1]
            support += 1
        concept, slot = frames[depth, 0], frames[depth, 1]
        if slot == indptr[concept + 1] or steps[slot] >= frames[depth, 2]:
            depth -= 1
            continue
        frames[depth, 1] += 1
        rank, target = signed(steps[slot]), targets[slot]
        minimal = concepts.counts[target] >= support
        for place in range(depth if minimal else 0):
            without[depth + 1, place] = follow(indptr, steps, targets, without[depth, place], rank)
            if without[depth + 1, place] == target:
                minimal = False
                break
        if minimal:
            path[depth], without[depth + 1, depth] = concepts.codes[rank], concept
            depth, visits, generators = depth + 1, visits + 1, generators + 1
            frames[depth, 0], frames[depth, 1], frames[depth, 2] = target, indptr[target], rank
            costs[concepts.counts[target], 1] += 1
            rules += _add_generator(concepts, support, found, scratch, depth, visits)
    return support


@helper
def _add_generator(
    concepts: Concepts, support: int, found: Found, scratch: Scratch, size: int, visit: int
) -> int:
    """Add the rules of the generator on the path, and of its intent; return how many."""
    indptr, items, given = concepts.intent_indptr, concepts.intent_items, scratch.given
    concept, generator, before = scratch.frames[size, 0], scratch.path[:size], found.totals[2]
    intent, count = items[indptr[concept] : indptr[concept + 1]], concepts.counts[concept]
    if count < support:
        return 0
    if len(intent) > size and not scratch.met[concept]:
        scratch.met[concept] = True
        _add_premise(concepts, support, found, scratch, concept, intent, before)
    first = found.totals[2]
    if len(intent) > size:
        for place in range(size):
            given[generator[place]] = visit
            smaller = scratch.without[size, place]
            for entry in range(indptr[smaller], indptr[smaller + 1]):
                given[items[entry]] = visit
        for item in intent:
            if given[item] != visit:
                _add_rule(found, scratch, item, count)
    _add_premise(concepts, support, found, scratch, concept, generator, first)
    return signed(found.totals[2] - before)


@helper
def _add_premise(
    concepts: Concepts,
    support: int,
    found: Found,
    scratch: Scratch,
    concept: int,
    premise: Codes,
    first: int,
) -> None:
    """Add the concept's confident steps as rules, then the premise if it has any since `first`."""
    count, totals = concepts.counts[concept], found.totals
    need = max(concepts.needs[count], support)
    for slot in range(concepts.step_indptr[concept], concepts.step_indptr[concept + 1]):
        left = concepts.counts[concepts.targets[slot]]
        if left >= need:
            _add_rule(found, scratch, concepts.codes[concepts.steps[slot]], left)
    if totals[2] == first:
        return
    at = totals[0]
    if at < len(found.premises) and totals[1] + len(premise) <= len(found.items):
        found.premises[at, 0], found.premises[at, 1] = count, len(premise)
        found.premises[at, 2] = totals[2] - first
        for place, item in enumerate(premise):
            found.items[totals[1] + place] = item
    totals[0] += 1
    totals[1] += len(premise)


@helper
def _add_rule(found: Found, scratch: Scratch, item: int, count: int) -> None:
    at = found.totals[2]
    if at < len(found.rules):
        found.rules[at, 0], found.rules[at, 1] = item, count
    found.totals[2] += 1
    scratch.costs[count, 0] += 1
