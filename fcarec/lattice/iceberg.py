"""From the walk's branches to a lattice with exact cover edges, without a search or a hash.

Write `C+i` for the concept that step `i` leads to from `C`. The walk knows that only where `C+i` is
a child of `C`. The rest follow because steps commute: if `C` is `P+c`, then `C+i` is `(P+i)+c`, and
if `j` is the witness against `i`, then `C+i` is `(C+j)+i`. Taking the rarest items first, the right
side is always known. `D` covers `C` when every item that it adds is a step from `C` to `D`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice, Offsets
from fcarec.jobs import Job, blocks
from fcarec.lattice.bits import ZERO, Flag, Ranks, Words, helper, lean, popcount, signed, unsigned
from fcarec.lattice.branches import RankedItems
from fcarec.lattice.close_by_one import CORE, COUNT, GAINS_END, SIZE, STEPS_END, Tree

T = TypeVar("T")
R = TypeVar("R")

_STEPS_WORTH_A_THREAD = 300_000


@dataclass(frozen=True, eq=False)
class Iceberg(Lattice):
    """Every concept that passes the support, with the steps that the rule library is read from."""

    steps: Csr  # for each concept, the ranks of the items that lead to another, ascending
    targets: Codes  # the concept that each step leads to
    codes: Codes  # the item of each rank


def assemble(items: RankedItems, trees: list[Tree], support: int, job: Job) -> Iceberg:
    """Join the branches under the top. The list is emptied, to free its memory early."""
    width = items.frequent(support)
    counts = _joined(items.context.users, [tree.nodes[1:, COUNT] for tree in trees])
    cores = _joined(width, [tree.nodes[1:, CORE] for tree in trees])
    sizes = _joined(len(items.top), [tree.nodes[1:, SIZE] for tree in trees])
    gains = np.concatenate([items.top, *(items.codes[tree.gains] for tree in trees)])
    gained = _joined(len(items.top), [np.diff(tree.nodes[:, GAINS_END]) for tree in trees])
    steps, targets = _joined_steps(trees, width)
    trees.clear()

    intents = Csr.from_sizes(sizes, np.empty(sizes.sum(), np.int32), items.context.items)
    ranks, stack = steps.indices.view(np.uint32), np.empty((width + 2, 2), np.int64)
    common = np.empty(len(counts), np.int64)
    halves = [
        lambda: _resolve(steps.indptr, ranks, targets, cores, common, stack, job.stop),
        lambda: _fill_intents(gains, gained, intents.indptr, intents.indices, stack.copy()),
    ]
    _each(lambda half: half(), halves, job, len(targets))
    narrower = _covers(steps, targets, sizes, job)
    return Iceberg(intents, counts, narrower, support, steps, targets, items.codes)


def _each(function: Callable[[T], R], tasks: Sequence[T], job: Job, steps: int) -> list[R]:
    if steps < _STEPS_WORTH_A_THREAD:
        results = list(map(function, tasks))
        job.report("Linking concepts")  # raises if a cancelled kernel left its work half done
        return results
    return list(job.map("Linking concepts", function, tasks))


def _joined(top: int, parts: list[Codes]) -> Codes:
    return np.concatenate([np.array([top], np.int32), *parts])


def _joined_steps(trees: list[Tree], width: int) -> tuple[Csr, Codes]:
    """All steps and their leads. The top's are spread over the branches."""
    top_steps, top_leads, steps, leads, before = [], [], [], [], 0
    for tree in trees:
        own = tree.nodes[0, STEPS_END]
        top_steps.append(tree.steps[:own].view(np.int32))
        top_leads.append(tree.leads[:own] + np.int32(before) * (tree.leads[:own] > 0))
        steps.append(tree.steps[own:].view(np.int32))
        leads.append(tree.leads[own:])
        before += len(tree.nodes) - 1
    sizes = _joined(width, [np.diff(tree.nodes[:, STEPS_END]) for tree in trees])
    none = np.empty(0, np.int32)
    joined = Csr.from_sizes(sizes, np.concatenate([none, *top_steps, *steps]), width)
    return joined, np.concatenate([none, *top_leads, *leads])


def _covers(steps: Csr, targets: Codes, sizes: Codes, job: Job) -> Csr:
    degrees = np.empty(len(steps), np.int32)

    def block(span: tuple[int, int]) -> Codes:
        start, stop = span
        covers = np.empty(steps.indptr[stop] - steps.indptr[start] + 1, np.int32)
        hits = np.zeros(len(steps), np.int32)
        return covers[: _keep_covers(steps.indptr, targets, sizes, *span, hits, degrees, covers)]

    spans = blocks(len(steps), max(len(steps) // (2 * job.threads) + 1, 1 << 14))
    covers = np.concatenate(_each(block, spans, job, len(targets)))
    return Csr.from_sizes(degrees, covers, len(steps))


@helper
def follow(indptr: Offsets, steps: Ranks, targets: Codes, concept: int, item: int) -> int:
    """`concept+item`, for an item that is one of the concept's steps or in its intent."""
    low = unsigned(indptr[unsigned(concept)])
    size = unsigned(indptr[unsigned(concept + 1)]) - low
    if size == 0:
        return concept
    while size > 1:
        half = size >> unsigned(1)
        low += half * unsigned(steps[low + half] <= item)
        size -= half
    return targets[low] if steps[low] == item else concept


@lean
def _resolve(
    indptr: Offsets,
    steps: Ranks,
    leads: Codes,
    cores: Codes,
    common: Words,
    stack: Offsets,
    stop: Flag,
) -> None:
    """Turn every lead into the concept that its step leads to."""
    node, slot, depth = ZERO, indptr[1] - 1, 0
    while not stop[0]:
        if slot < indptr[node]:
            if depth == 0:
                return
            depth -= 1
            node, slot = stack[depth, 0], stack[depth, 1]
        elif leads[slot] < 0:
            beside = follow(indptr, steps, leads, node, signed(~leads[slot]))
            leads[slot] = follow(indptr, steps, leads, beside, signed(steps[slot]))
            slot -= 1
        else:
            leads[slot] += node
            stack[depth, 0], stack[depth, 1] = node, slot - 1
            depth += 1
            parent, node = node, signed(leads[slot])
            slot = _inherit(indptr, steps, leads, common, parent, node, signed(cores[node]))


@helper
def _inherit(
    indptr: Offsets, steps: Ranks, leads: Codes, common: Words, parent: int, node: int, core: int
) -> int:
    """Resolve a node's steps above its core from its parent's; return the last of the others.

    Most cores are among the 64 commonest items. `common` has a bit for each of those that is a
    step of a concept, which finds the step without a search.
    """
    first, slot, above = indptr[node], signed(indptr[node + 1] - 1), indptr[parent + 1] - 1
    own = 0
    for at in range(unsigned(first), unsigned(slot + 1)):
        own |= signed(steps[at] < 64) << (steps[at] & 63)
    common[node] = own
    while slot >= first and steps[unsigned(slot)] > core:
        item = steps[unsigned(slot)]
        if parent == 0:
            above = item
        while steps[unsigned(above)] != item:
            above -= 1
        beside = signed(leads[unsigned(above)])
        if core >= 64:
            beside = follow(indptr, steps, leads, beside, core)
        elif common[unsigned(beside)] >> core & 1:
            before = popcount(common[unsigned(beside)] & ((1 << core) - 1))
            beside = leads[unsigned(indptr[unsigned(beside)] + before)]
        leads[unsigned(slot)] = beside
        slot -= 1
    return slot


@lean
def _fill_intents(
    gains: Codes, gained: Codes, indptr: Offsets, items: Codes, path: Offsets
) -> None:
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
def _keep_covers(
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
