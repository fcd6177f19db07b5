"""The intersections of all pairs of rows, and how often each recurs.

An intersection is never written out here. It is known by its length, by a 64-bit sum of random
numbers, one for each of its items, and by one pair of rows that gives it.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from fcarec.arrays import Codes, Csr, Mask, Offsets
from fcarec.jobs import Job
from fcarec.lattice.bits import Flag, Words, lean

_SHIFT = 15  # a pair is two row numbers in one code, the later row in the high bits
_PAIRS_PER_TASK = 1 << 18
_BARRED = -(1 << 32)  # the length of an item that bars any intersection that holds it


class Meets(NamedTuple):
    """Intersections of one length, with repeats."""

    keys: Words
    pairs: Codes


class Patterns(NamedTuple):
    """Distinct intersections."""

    keys: Words
    pairs: Codes  # the first pair that gives each
    lengths: Offsets
    recurrences: Offsets

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        none = np.empty(0, np.int64)
        return cls(
            *map(
                np.concatenate, zip((none, none.astype(np.int32), none, none), *parts, strict=True)
            )
        )

    def take(self, chosen: Offsets | Mask | slice) -> Self:
        keys, pairs, lengths, recurrences = self
        return type(self)(keys[chosen], pairs[chosen], lengths[chosen], recurrences[chosen])

    def first_rows(self) -> Codes:
        """The row whose turn first brought up each."""
        return self.pairs >> _SHIFT


class Pairing:
    """Distinct rows, longest first. Each is paired with those before it, and with its equals."""

    def __init__(self, rows: Csr, allowed: Mask) -> None:
        keys = np.random.default_rng(0).integers(-(2**63), 2**63, rows.width, dtype=np.int64)
        self._terms = np.column_stack([keys, np.where(allowed, 1, _BARRED)])
        row_keys = rows.row_sums(keys[rows.indices])
        _, distinct, copies = np.unique(row_keys, return_index=True, return_counts=True)
        order = np.argsort(-rows.sizes[distinct], kind="stable")
        self.rows, self._copies = rows.take(distinct[order]), copies[order]
        self._columns = self.rows.transposed

    def tasks(self) -> list[tuple[int, int]]:
        """Runs of rows with about equal numbers of pairs."""
        count = len(self.rows)
        starts = np.unique(np.sqrt(2 * np.arange(0, count**2 / 2, _PAIRS_PER_TASK)).astype(int))
        return list(zip(starts.tolist(), [*starts[1:].tolist(), count], strict=False))

    def meets(self, start: int, end: int, job: Job) -> dict[int, Meets]:
        """The non-empty intersections in the turns of rows `start` to `end`, by length."""
        rows, columns, room = self.rows, self._columns, (end - start) * end
        keys, (pairs, lengths) = np.empty(room, np.int64), np.empty((2, room), np.int32)
        found = _meet(
            rows.indptr, rows.indices, columns.indptr, columns.indices.view(np.uint32),
            self._terms, self._copies, start, np.zeros((end, 2), np.int64),
            keys, pairs, lengths, job.stop,
        )  # fmt: skip
        by_length = Csr(np.array([0, found]), lengths[:found], int(rows.sizes[start]) + 1)
        counts = by_length.column_counts()
        groups = np.split(by_length.column_order, np.cumsum(counts[counts > 0]))
        present = np.flatnonzero(counts).tolist()
        return {n: Meets(keys[at], pairs[at]) for n, at in zip(present, groups, strict=False)}

    def tally(self, length: int, parts: list[Meets]) -> Patterns:
        """Merge the repeats among all the intersections of one length."""
        keys, pairs = map(np.concatenate, zip(*parts, strict=True))
        parts.clear()
        table = np.zeros(1 << (3 * len(keys) // 2).bit_length(), np.int32)
        recurrences = np.empty(len(keys), np.int64)
        found = _merge(keys, pairs, self._copies, table, recurrences)
        return Patterns(keys[:found], pairs[:found], np.full(found, length), recurrences[:found])

    def items(self, patterns: Patterns) -> Csr:
        """The patterns written out."""
        rows = self.rows
        sets = Csr.from_sizes(
            patterns.lengths, np.empty(patterns.lengths.sum(), np.int32), rows.width
        )
        _write(rows.indptr, rows.indices, np.ascontiguousarray(patterns.pairs), sets.indices)
        return sets


@lean
def _meet(
    row_starts: Offsets,
    row_items: Codes,
    column_starts: Offsets,
    column_rows: Codes,
    terms: Words,
    copies: Offsets,
    start: int,
    sums: Words,
    keys: Words,
    pairs: Codes,
    lengths: Codes,
    stop: Flag,
) -> int:
    """Each item adds its key and its length to the earlier rows that have it too."""
    found = 0
    for row in range(start, len(sums)):
        if stop[0]:
            break
        partners = row + (copies[row] > 1)
        for item in row_items[row_starts[row] : row_starts[row + 1]]:
            key, length = terms[item, 0], terms[item, 1]
            for other in column_rows[column_starts[item] : column_starts[item + 1]]:
                if other >= partners:
                    break
                sums[other, 0] += key
                sums[other, 1] += length
        for partner in range(partners):
            keys[found], lengths[found] = sums[partner, 0], sums[partner, 1]
            pairs[found] = row << _SHIFT | partner
            found += sums[partner, 1] > 0
            sums[partner, 0] = sums[partner, 1] = 0
    return found


@lean
def _merge(keys: Words, pairs: Codes, copies: Offsets, table: Codes, recurrences: Offsets) -> int:
    """Move the first of each key to the front, with its number of pairs of users."""
    found, mask = 0, len(table) - 1
    for at in range(len(keys)):
        key, pair = keys[at], pairs[at]
        slot = key & mask
        while table[slot] and keys[table[slot] - 1] != key:
            slot = (slot + 1) & mask
        if not table[slot]:
            keys[found], pairs[found], recurrences[found] = key, pair, 0
            found += 1
            table[slot] = found
        row, partner = pair >> _SHIFT, pair & ((1 << _SHIFT) - 1)
        many = (
            copies[row] * (copies[row] - 1) // 2
            if row == partner
            else copies[row] * copies[partner]
        )
        recurrences[table[slot] - 1] += many
    return found


@lean
def _write(starts: Offsets, items: Codes, pairs: Codes, common: Codes) -> None:
    found = 0
    for pair in pairs:
        row, partner = pair >> _SHIFT, pair & ((1 << _SHIFT) - 1)
        one, other = starts[row], starts[partner]
        while one < starts[row + 1] and other < starts[partner + 1] and found < len(common):
            left, right = items[one], items[other]
            common[found] = left
            found += left == right
            one += left <= right
            other += right <= left
