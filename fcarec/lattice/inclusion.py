"""Inclusion among any sets of items, by intersecting a bitset of holders for each item."""

import numpy as np

from fcarec.arrays import Codes, Csr, Offsets
from fcarec.jit import kernel
from fcarec.jobs import Job, blocks
from fcarec.lattice.bits import Flag, Ranks, Words, helper, lean, plain, popcount, signed, unsigned

_USERS_PER_BLOCK = 4096
_SETS_PER_TASK = 2048


def holder_counts(sets: Csr, rows: Csr, stop: Flag) -> Codes:
    """How many rows hold each set. No set may be empty."""
    places, counts = _places(sets), np.zeros(len(sets), np.int32)
    for start, end in blocks(len(rows), _USERS_PER_BLOCK):
        holders = _holders(rows.indptr[start : end + 1], rows.indices, places)
        _add_counts(sets.indptr, sets.indices, places, holders, counts, stop)
    return counts


def covers(sets: Csr, job: Job) -> Csr:
    """For each set, its minimal supersets. The sets are distinct, not empty, and shortest first."""
    places = _places(sets)
    holders = _holders(sets.indptr, sets.indices, places)
    # With its rarest items first, a set soon has no holder left but itself.
    rarest_first = np.sort(sets.owners().astype(np.int64) << 32 | places[sets.indices])
    items = rarest_first.astype(np.uint32)

    def task(span: tuple[int, int]) -> tuple[Codes, Codes]:
        return _minimal_supersets(sets.indptr, items, holders, *span, job.stop)

    none = np.empty(0, np.int32)
    parts = [(none, none), *job.map("Linking concepts", task, blocks(len(sets), _SETS_PER_TASK))]
    sizes, found = map(np.concatenate, zip(*parts, strict=True))
    return Csr.from_sizes(sizes, found, len(sets))


def _places(sets: Csr) -> Offsets:
    """Each item's row among the holders, rarest first. Row 0 takes those that no set has."""
    counts = sets.column_counts()
    used = np.flatnonzero(counts)
    places = np.zeros(sets.width, np.int64)
    places[used[np.argsort(counts[used])]] = np.arange(1, len(used) + 1)
    return places


def _holders(indptr: Offsets, items: Codes, places: Offsets) -> Words:
    holders = np.zeros((places.max(initial=0) + 1, (len(indptr) + 62) // 64), np.int64)
    _mark(plain(indptr), plain(items), places, holders)
    return holders


@lean
def _mark(indptr: Offsets, items: Codes, places: Offsets, holders: Words) -> None:
    for row in range(len(indptr) - 1):
        for item in items[indptr[row] : indptr[row + 1]]:
            holders[places[item], row >> 6] |= 1 << (row & 63)


@helper
def _intersect(common: Words, other: Words) -> bool:
    """Intersect in place, and say whether anything is left."""
    left = 0
    for spot in range(len(common)):
        common[spot] &= other[spot]
        left |= common[spot]
    return left != 0


@kernel
def _add_counts(
    indptr: Offsets, items: Codes, places: Offsets, holders: Words, counts: Codes, stop: Flag
) -> None:
    common = np.empty(holders.shape[1], np.int64)
    for one in range(len(counts)):
        if stop[0]:
            return
        common.fill(-1)
        for item in items[indptr[one] : indptr[one + 1]]:
            if not _intersect(common, holders[places[item]]):
                break
        else:
            count = 0
            for spot in range(len(common)):
                count += popcount(common[spot])
            counts[one] += count


@kernel
def _minimal_supersets(
    indptr: Offsets, items: Ranks, holders: Words, start: int, end: int, stop: Flag
) -> tuple[Codes, Codes]:
    """The shortest superset left is minimal: take it, and strike out all that hold it."""
    width = holders.shape[1]
    sizes, found, total = np.zeros(end - start, np.int32), np.empty(0, np.int32), 0
    left, struck = np.empty(width, np.int64), np.empty(width, np.int64)
    spots, struck_spots = np.empty(width, np.uint32), np.empty(width, np.uint32)
    own = np.full(len(holders), -1)
    for one in range(start, end):
        if stop[0]:
            break
        if total + len(indptr) > len(found):
            found = np.concatenate((found, np.empty(len(found) + len(indptr), np.int32)))
        filled = width - (one >> 6)
        for at in range(filled):  # the words of `left` that are not empty, the first one last
            left[width - 1 - at], spots[at] = -1, width - 1 - at
        left[one >> 6] = -2 << (one & 63)
        for item in items[indptr[one] : indptr[one + 1]]:
            own[item] = one
            filled = _narrow(left, spots[:filled], holders[item], left, spots)
        while filled:
            first = spots[filled - 1]
            bit = left[first] & -left[first]
            found[total] = cover = 64 * first + popcount(bit - 1)
            total += 1
            sizes[one - start] += 1
            words, places, count = left, spots, filled
            for item in items[indptr[cover] : indptr[cover + 1]]:
                if own[item] != one:
                    count = _narrow(words, places[:count], holders[item], struck, struck_spots)
                    words, places = struck, struck_spots
                    if count == 1 and struck[first] == bit:
                        break
            for spot in struck_spots[:count]:
                left[spot] &= ~struck[spot]
            filled = _narrow(left, spots[:filled], left, left, spots)
    return sizes, found[:total].copy()


@helper
def _narrow(words: Words, spots: Ranks, other: Words, common: Words, common_spots: Ranks) -> int:
    """Intersect at these spots, and return at how many something is left."""
    kept = unsigned(0)
    for spot in spots:
        word = words[spot] & other[spot]
        common[spot], common_spots[kept] = word, spot
        kept += unsigned(word != 0)
    return signed(kept)
