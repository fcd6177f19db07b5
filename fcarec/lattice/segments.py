"""Segments: the few dozen concepts that together say most about the data. This loads numba.

Every item is tried cheaply as a seed. The most promising grow into groups of items that far more
users have together than chance would give, each item in one group at most. The best groups are
then closed into concepts, and kept unless they repeat an earlier one's items or users.
"""

import math
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Csr, Floats
from fcarec.arrays.mined import Segments
from fcarec.jobs import Job, blocks
from fcarec.lattice.bits import plain
from fcarec.lattice.context import Context
from fcarec.lattice.row_layout import columns_of
from fcarec.lattice.segment_growth import PARTNERS, Scratch, Table, find_partners, grow

MOST_SEGMENTS = 60

_LABEL = "Finding segments"
_MOST_GROWN = 500
_BESTSELLERS = 50
_LEAST_SCORE = 5.0  # chance reaches a score with a probability of about exp(-score)
_LONGER = 0.8  # a longer group is preferred while it keeps this share of its best score
_MOST_SHARED_ITEMS = 1 / 3
_MOST_CORRELATION = 0.6  # between belonging to one segment and to another
_READS_PER_CROSS, _FEWEST_READS, _MOST_READS = 16, 12_000_000, 200_000_000  # for each of two passes
_FEWEST_SEED_READS = 2_000


class _Segment(NamedTuple):
    items: Codes
    users: Codes  # who have more than half of the items
    has: Codes


def find(context: Context, users: Codes, job: Job) -> Segments:
    """The segments, the most telling first. `users` has the code of each row of the context."""
    rows, starts = context.rows, np.append(0, context.item_counts.cumsum())
    holders = columns_of(rows.indptr, rows.indices.view(np.uint32), starts)
    columns = Csr(starts, holders.view(np.int32), context.users)
    found: list[_Segment] = []
    for group in _groups(context, columns, job):
        segment = _with_users(columns, _clearest(context, columns, group))
        if not any(_repeats(context, segment, earlier) for earlier in found):
            found.append(segment)
        if len(found) == MOST_SEGMENTS:
            break
    return Segments(
        Csr.from_rows((segment.items for segment in found), context.items),
        Csr.from_rows((users[segment.users] for segment in found), int(users.max(initial=-1)) + 1),
        np.concatenate([np.empty(0, np.int32), *(segment.has for segment in found)]),
    )


def _groups(context: Context, columns: Csr, job: Job) -> list[Codes]:
    """Groups that share no item, the highest score first, each in the order in which it grew."""
    least = min(max(context.users // 60, 3), 10)  # users; a handful of heavy ones share anything
    seeds = np.flatnonzero(context.item_counts >= least).astype(np.int32)
    if len(seeds) < 2:
        return []
    table, taken = _table(context, columns), context.item_counts < least
    reads = min(max(_READS_PER_CROSS * len(context.rows.indices), _FEWEST_READS), _MOST_READS)
    seeds = seeds[np.argsort(-context.item_counts[seeds], kind="stable")]
    seeds = seeds[: reads // _FEWEST_SEED_READS]

    def tried(span: tuple[int, int]) -> Floats:
        some, promise = seeds[slice(*span)], np.empty(span[1] - span[0])
        find_partners(table, some, taken, reads // len(seeds), _scratch(context), promise)
        return promise

    promise = np.concatenate(list(job.map(_LABEL, tried, blocks(len(seeds), len(seeds) // 8 + 1))))
    order = np.argsort(-promise, kind="stable")[: np.count_nonzero(promise)]
    scratch, groups = _scratch(context), []
    costs = np.log(len(seeds) / np.arange(1, PARTNERS + 2)).cumsum()  # of naming so many items
    for place in islice((place for place in order if not taken[seeds[place]]), _MOST_GROWN):
        job.report(_LABEL)
        seed = seeds[place : place + 1]
        grown, scores = np.empty(PARTNERS + 1, np.int32), np.empty(PARTNERS + 1)
        find_partners(table, seed, taken, reads // _MOST_GROWN, scratch, scores)
        length = grow(table, int(seed[0]), least, scratch, grown, scores)
        scores = scores[:length] - costs[:length]
        if scores.max() > _LEAST_SCORE:
            length = np.flatnonzero(scores >= _LONGER * scores.max())[-1] + 1
            groups.append((scores.max(), grown[:length]))
            taken[grown[:length]] = True
    return [items for _, items in sorted(groups, key=lambda group: -group[0])]


def _table(context: Context, columns: Csr) -> Table:
    chance, rows = context.chance, context.rows
    return Table(
        plain(rows.indptr),
        plain(rows.indices).view(np.uint32),
        columns.indptr,
        columns.indices.view(np.uint32),
        chance.user_class,
        chance.item_class,
        chance.table,
        np.argsort(-context.item_counts, kind="stable")[:_BESTSELLERS].astype(np.int32),
    )


def _scratch(context: Context) -> Scratch:
    user_classes, item_classes = context.chance.table.shape
    return Scratch(
        tally=np.zeros(context.items, np.int32),
        touched=np.empty(context.items + 1, np.uint32),
        by_class=np.empty(item_classes),
        strengths=np.empty(PARTNERS),
        partners=np.empty(PARTNERS, np.int32),
        counts=np.empty(PARTNERS, np.int32),
        masks=np.empty(context.users, np.int64),
        members=np.empty(context.users, np.uint32),
        classes=np.empty(user_classes),
    )


def _clearest(context: Context, columns: Csr, group: Codes) -> Codes:
    """The intent of the group, or of its first few items.

    The few who have all of a long group are heavy users, who share bestsellers too. Those would
    blur the concept, so each of them costs it as much as two of its own items.
    """
    extents = list(accumulate(map(columns.row, group), _common_users))
    best, clearest = -math.inf, group
    for length in range(len(group), 1, -1):
        if length <= best:
            break
        extent = extents[length - 1]
        intent = context.intent(extent[:: len(extent) // 50 + 1])
        if len(intent) > length:  # only if a sample of the users shares more can all of them
            intent = context.intent(extent)
        added = np.setdiff1d(intent, group)
        added = added[context.item_counts[added] < context.users]
        blur = int((context.item_counts[added] > context.item_counts[group[:length]].max()).sum())
        if length - 2 * blur > best:
            best, clearest = length - 2 * blur, intent
    return clearest


def _common_users(one: Codes, other: Codes) -> Codes:
    common: Codes = one[other.take(other.searchsorted(one), mode="clip") == one]
    return common


def _with_users(columns: Csr, items: Codes) -> _Segment:
    users, has = np.unique(columns.take(items).indices, return_counts=True)
    most = 2 * has > len(items)
    return _Segment(items, users[most], has[most].astype(np.int32))


def _repeats(context: Context, one: _Segment, other: _Segment) -> bool:
    shared = np.intersect1d(one.items, other.items, assume_unique=True)
    shared = shared[context.item_counts[shared] < context.users]  # every concept has the others
    if len(shared) > _MOST_SHARED_ITEMS * min(len(one.items), len(other.items)):
        return True
    both = np.isin(one.users, other.users, kind="table").mean() * len(one.users) / context.users
    a, b = len(one.users) / context.users, len(other.users) / context.users
    return bool(both - a * b > _MOST_CORRELATION * math.sqrt(a * (1 - a) * b * (1 - b)))
