"""A concept's covers in the whole lattice, worked out on demand, stored or not.

The lower covers are the maximal extents among the concept's one-item extensions. The upper covers
are the same with users and items swapped.
"""

from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr, Mask, Offsets
from fcarec.jit import tiered
from fcarec.lattice.context import Context


@dataclass(frozen=True)
class Cover:
    intent: Codes
    count: int


def narrower(context: Context, extent: Codes, intent: Codes, n: int) -> tuple[list[Cover], int]:
    """The `n` largest lower covers, and how many there are."""
    inside = (
        context.columns if len(extent) == context.users else context.rows.take(extent).transposed
    )
    leaders, groups = _maximal_rows(inside, intent, context.attributes)
    covers = [
        Cover(np.union1d(intent, groups.row(place)), int(inside.sizes[leader]))
        for place, leader in enumerate(leaders[:n])
    ]
    return covers, len(leaders)


def broader(context: Context, extent: Codes, intent: Codes, n: int) -> tuple[list[Cover], int]:
    """The `n` largest upper covers, and how many there are."""
    inside = context.columns.take(intent).transposed
    leaders, groups = _maximal_rows(inside, extent)
    covers = [
        Cover(intent[inside.row(leaders[place])], len(extent) + int(groups.sizes[place]))
        for place in np.argsort(-groups.sizes, kind="stable")[:n]
    ]
    return covers, len(leaders)


def _maximal_rows(sets: Csr, excluded: Codes, among: Mask | None = None) -> tuple[Codes, Csr]:
    """One row for each maximal set, the largest first, and all the rows that equal each."""
    wanted = np.ones(len(sets), np.bool_) if among is None else among.copy()
    wanted[excluded] = False
    if not (filled := wanted & (sets.sizes > 0)).any():  # the one step left: to top or bottom
        rest = np.flatnonzero(wanted).astype(np.int32)
        return rest[:1], Csr.from_rows([rest] if len(rest) else [], len(sets))
    rows = np.flatnonzero(filled)
    order = rows[np.argsort(-sets.sizes[rows], kind="stable")].astype(np.int32)
    starts = np.concatenate([[0], np.cumsum(sets.column_counts())])
    ends, holders = starts[:-1].copy(), np.empty(len(sets.indices), np.int32)
    superset = np.empty(len(order), np.int32)
    find = _find_supersets.sized(10 * int(sets.sizes[order].sum()))
    find(order, sets.indptr, sets.indices, starts, ends, holders, superset)
    is_leader = superset == np.arange(len(order))
    equal = np.flatnonzero(sets.sizes[order[superset]] == sets.sizes[order])
    equal = equal[np.argsort(superset[equal], kind="stable")]
    sizes = np.bincount(superset[equal], minlength=len(order))[is_leader]
    return order[is_leader], Csr.from_sizes(sizes, order[equal], len(sets))


@tiered
def _find_supersets(
    order: Codes,
    indptr: Offsets,
    members: Codes,
    starts: Offsets,
    ends: Offsets,
    holders: Codes,
    superset: Codes,
) -> None:
    """For each set, the place of an earlier maximal set that holds it, or else its own.

    `holders[starts[m]:ends[m]]` lists, ascending, the maximal sets so far that have member `m`.
    """
    for place in range(len(order)):
        first, last = indptr[order[place]], indptr[order[place] + 1]
        rarest = members[first]
        for entry in range(first, last):
            if ends[members[entry]] - starts[members[entry]] < ends[rarest] - starts[rarest]:
                rarest = members[entry]
        superset[place] = place
        for slot in range(starts[rarest], ends[rarest]):
            candidate = holders[slot]
            for entry in range(first, last):
                low, high = starts[members[entry]], ends[members[entry]] - 1
                while low < high:
                    middle = (low + high) >> 1
                    if holders[middle] < candidate:
                        low = middle + 1
                    else:
                        high = middle
                if holders[low] != candidate:
                    break
            else:
                superset[place] = candidate
                break
        if superset[place] == place:
            for entry in range(first, last):
                holders[ends[members[entry]]] = place
                ends[members[entry]] += 1
