"""The kernels that link the walk's concepts, without a search or a hash.

Write `C+i` for the concept that step `i` leads to from `C`. The walk knows that only where `C+i` is
a child of `C`. The rest follow because steps commute: if `C` is `P+c`, then `C+i` is `(P+i)+c`, and
if `j` is the witness against `i`, then `C+i` is `(C+j)+i`. Taking the rarest items first, the right
side is always known. `D` covers `C` when every item that it adds is a step from `C` to `D`.
"""

from fcarec.arrays import Codes, Offsets
from fcarec.lattice.bits import ZERO, Flag, Ranks, Words, helper, lean, popcount, signed, unsigned


@helper
def follow(indptr: Offsets, steps: Ranks, targets: Codes, concept: int, item: int) -> int:
    """`concept+item`, for an item that is one of the concept's steps or in its intent."""
    return _search(indptr, steps, targets, concept, item, ZERO)


@helper
def _search(
    indptr: Offsets, steps: Ranks, targets: Codes, concept: int, item: int, passed: int
) -> int:
    """`follow`, where so many of the concept's steps are known to come before the item."""
    low = unsigned(indptr[unsigned(concept)] + passed)
    size = unsigned(indptr[unsigned(concept + 1)]) - low
    if size == 0:
        return concept
    while size > 1:
        half = size >> unsigned(1)
        low += half * unsigned(steps[low + half] <= item)
        size -= half
    return targets[low] if steps[low] == item else concept


@lean
def resolve(
    indptr: Offsets,
    steps: Ranks,
    leads: Codes,
    cores: Codes,
    common: Words,
    stack: Offsets,
    places: Codes,
    first: int,
    last: int,
    stop: Flag,
) -> None:
    """Turn each lead under the top's steps `first` to `last` into the concept that it leads to.

    The top's later steps must be resolved already. `places` is scratch, with room for each item.
    """
    node, slot, depth, placed = ZERO, last - 1, 0, ZERO
    while not stop[0] and (depth or slot >= first):
        if slot < indptr[node]:
            depth -= 1
            node, slot = stack[depth, 0], stack[depth, 1]
        elif leads[slot] < 0:
            beside = _follow_met(indptr, steps, leads, common, node, signed(~leads[slot]))
            leads[slot] = _follow_met(indptr, steps, leads, common, beside, signed(steps[slot]))
            slot -= 1
        else:
            leads[slot] += node
            stack[depth, 0], stack[depth, 1] = node, slot - 1
            depth += 1
            parent, node = node, signed(leads[slot])
            if parent != placed and parent != 0:  # where each item is among the parent's steps
                for at in range(unsigned(indptr[parent]), unsigned(indptr[parent + 1])):
                    places[steps[at]] = at
                placed = parent
            core = signed(cores[node])
            slot = _inherit(indptr, steps, leads, common, places, parent, node, core)


@helper
def _follow_met(
    indptr: Offsets, steps: Ranks, leads: Codes, common: Words, concept: int, item: int
) -> int:
    """`follow`, for a concept that has been met. Most steps taken are of the 64 commonest items,
    and `common` has a bit for each of those that is a step, which finds it without a search."""
    if concept == 0:
        return signed(leads[unsigned(item)])  # every item is a step of the top
    bits = common[unsigned(concept)]
    if item >= 64:
        return signed(_search(indptr, steps, leads, concept, item, popcount(bits)))
    if not bits >> item & 1:
        return concept
    return signed(leads[unsigned(indptr[unsigned(concept)] + popcount(bits & ((1 << item) - 1)))])


@helper
def _inherit(
    indptr: Offsets,
    steps: Ranks,
    leads: Codes,
    common: Words,
    places: Codes,
    parent: int,
    node: int,
    core: int,
) -> int:
    """Resolve a node's steps above its core from its parent's; return the last of the others."""
    first, slot = indptr[node], signed(indptr[node + 1] - 1)
    own = 0
    for at in range(unsigned(first), unsigned(slot + 1)):
        own |= signed(steps[at] < 64) << (steps[at] & 63)
    common[node] = own
    while slot >= first and steps[unsigned(slot)] > core:
        item = steps[unsigned(slot)]
        beside = signed(leads[unsigned(places[item]) if parent else unsigned(item)])
        leads[unsigned(slot)] = _follow_met(indptr, steps, leads, common, beside, core)
        slot -= 1
    return slot


@lean
def fill_intents(gains: Codes, gained: Codes, indptr: Offsets, items: Codes, path: Offsets) -> None:
    """Write each intent as its parent's with its gains sorted in."""
    depth = taken = 0
    path[0, 0] = path[0, 1] = 0  # the start and size of each intent on the way down
    for node in range(len(gained)):
        start, size = indptr[node], indptr[node + 1] - indptr[node]
        while path[depth, 1] > size - gained[node]:
            depth -= 1
        own = gains[taken : taken + gained[node]]
        _sort(own)
        old, new, end = path[depth, 0], 0, path[depth, 0] + path[depth, 1]
        for at in range(start, start + size):
            if old < end and (new == len(own) or items[old] < own[new]):
                items[at], old = items[old], old + 1
            else:
                items[at], new = own[new], new + 1
        taken += len(own)
        depth += 1
        path[depth, 0], path[depth, 1] = start, size


@helper
def _sort(values: Codes) -> None:
    """Shell sort: numba's own sort is slow to compile, and most inputs here are one value."""
    gap = len(values)
    while gap > 1:
        gap = (gap + 1) // 3
        for start in range(gap, len(values)):
            value, at = values[start], start
            while at >= gap and values[at - gap] > value:
                values[at] = values[at - gap]
                at -= gap
            values[at] = value


@lean
def keep_covers(
    indptr: Offsets,
    targets: Codes,
    sizes: Codes,
    start: int,
    stop: int,
    hits: Codes,
    degrees: Codes,
    covers: Codes,
) -> int:
    """Write the covers of concepts `start` to `stop`, and return how many there are."""
    end = 0
    for concept in range(start, stop):
        before, shared = end, False
        reached = targets[indptr[concept] : indptr[concept + 1]]
        for target in reached:
            missing = sizes[unsigned(target)] - sizes[concept] - 1
            if missing:
                shared = True
                missing -= hits[unsigned(target)]
                hits[unsigned(target)] += 1
            covers[unsigned(end)] = target
            end += missing == 0
        if shared:
            for target in reached:
                hits[unsigned(target)] = 0
        degrees[concept] = end - before
    return end
