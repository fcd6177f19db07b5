"""The context laid out for the kernels: by rows of ranks, by columns, and long rows as bits."""

import numpy as np

from fcarec.arrays import Codes, Csr, Offsets
from fcarec.lattice.bits import Ranks, Words, lean, plain
from fcarec.lattice.walk_state import Rows

_BITS_PER_ENTRY = 32  # a row is long where its bits take no more memory than its entries
_SHORTEST_LONG_ROW = 48


def cut(rows: Csr, ranks: Ranks, counts: Codes, most_aside: int) -> tuple[Rows, int]:
    """The rows as ranks, with only the items that have these `counts`.

    Users with all those items are in every extent, so up to `most_aside` of them are left empty,
    to be counted and not carried. Also returns how many.
    """
    indptr, items = np.zeros(len(rows) + 1, np.int64), np.empty(counts.sum() + 1, np.uint32)
    source = plain(rows.indptr), plain(rows.indices)
    aside = _cut_rows(*source, ranks, len(counts), most_aside, indptr, items)
    return _with_long_bits(indptr, items, len(counts)), aside


def columns_of(indptr: Offsets, items: Ranks, starts: Offsets) -> Ranks:
    """Each item's users, given where they start. Several times quicker than a sort."""
    users = np.empty(starts[-1], np.uint32)
    _transpose(plain(indptr), plain(items), starts.copy(), users)
    return users


def _with_long_bits(indptr: Offsets, ranks: Ranks, width: int) -> Rows:
    long_size = max(width // _BITS_PER_ENTRY, _SHORTEST_LONG_ROW)
    users = np.flatnonzero(np.diff(indptr) >= long_size)
    places = np.empty(len(indptr), np.int32)
    places[users] = np.arange(len(users))
    bits = np.zeros((width, -(-len(users) // 64)), np.int64)
    _set_bits(indptr, ranks, users, bits)
    return Rows(indptr, ranks, long_size, places, bits)


@lean
def _cut_rows(
    indptr: Offsets,
    codes: Codes,
    ranks: Ranks,
    width: int,
    most_aside: int,
    new_indptr: Offsets,
    rows: Ranks,
) -> int:
    """Write each row's ranks below `width`. Full rows are left empty; return how many."""
    end = aside = 0
    for user in range(len(indptr) - 1):
        for code in codes[indptr[user] : indptr[user + 1]]:
            rows[end] = ranks[code]
            end += ranks[code] < width
        if end - new_indptr[user] == width and aside < most_aside:
            end, aside = new_indptr[user], aside + 1
        new_indptr[user + 1] = end
    return aside


@lean
def _transpose(indptr: Offsets, rows: Ranks, cursors: Offsets, columns: Ranks) -> None:
    for user in range(len(indptr) - 1):
        for rank in rows[indptr[user] : indptr[user + 1]]:
            columns[cursors[rank]] = user
            cursors[rank] += 1


@lean
def _set_bits(indptr: Offsets, rows: Ranks, users: Offsets, bits: Words) -> None:
    for place in range(len(users)):
        for entry in range(indptr[users[place]], indptr[users[place] + 1]):
            bits[rows[entry], place >> 6] |= 1 << (place & 63)
