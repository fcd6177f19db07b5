"""The canonical (Duquenne-Guigues) basis of a context, under a budget. This loads numba.

The implications whose premise has at least some number of users are a basis for all the valid
implications with that many. So a basis that overruns is cut by count, like the lattice.
"""

from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr
from fcarec.errors import LimitError, Option
from fcarec.jobs import Job, blocks
from fcarec.lattice import pseudo_intents
from fcarec.lattice.bits import Words
from fcarec.lattice.branches import RankedItems
from fcarec.lattice.budget import Budget, lowest_support
from fcarec.lattice.context import Context
from fcarec.model.settings import MAX_CONCEPTS_BY_HAND

_MAX_CONCEPTS = 300_000  # that the walk may pass through, unless the count is given by hand
MOST_ITEMS = 2_048
_MOST_CELLS = 1 << 30  # users times items, a bit each
_UNPACKED_ROWS = 4_096


@dataclass(frozen=True, eq=False)
class Implications:
    premises: Csr  # the pseudo-intents
    conclusions: Csr  # what each one's closure adds
    counts: Codes
    min_count: int  # 0 for the whole basis


def mine(context: Context, min_count: int | None, budget: int, job: Job) -> Implications:
    """The implications with at least `min_count` users; None raises that from 0 until they fit."""
    concepts = _MAX_CONCEPTS if min_count is None else MAX_CONCEPTS_BY_HAND
    support = _affordable(context, min_count or 0, concepts, job)
    while (found := _within(context, support, budget, job)) is None:
        support += support // 2 + 1
    if min_count is not None and support > min_count:
        raise LimitError(
            f"From a count of {min_count:,} up, the basis overruns its budget of {budget:,}"
            f" implications among {MOST_ITEMS:,} items and {concepts:,} concepts.",
            ["Raise ", Option("min_count"), f" to {support}, which fits, or leave it out."],
        )
    return found


def _affordable(context: Context, least: int, concepts: int, job: Job) -> int:
    """The lowest count, from `least` up, at which the items and the concepts are few enough."""
    counts = np.sort(context.item_counts[context.all_items])[::-1]
    most = min(MOST_ITEMS, _MOST_CELLS // max(context.users, 1))
    if len(counts) > most:
        least = max(least, int(counts[most]) + 1)
    fits = lowest_support(RankedItems(context), max(least, 1), Budget(concepts), job)
    return least if fits == 1 else fits


def _within(context: Context, support: int, budget: int, job: Job) -> Implications | None:
    items = context.all_items[context.item_counts[context.all_items] >= support]
    items = items[np.argsort(context.item_counts[items], kind="stable")]  # small extents first
    columns = _bitsets(context.columns.take(items))
    width, room = len(items) // 64 + 1, budget + 1
    basis = pseudo_intents.Basis(
        premises=np.empty((room, width), np.int64),
        closures=np.empty((room, width), np.int64),
        counts=np.empty(room, np.int32),
        holders=np.zeros((len(items), room // 64 + 1), np.int64),
    )
    terms = columns, context.users, support, basis, _stack(len(items), context.users), job.stop
    found = job.run("Finding implications", lambda: pseudo_intents.walk(*terms))
    if found == pseudo_intents.NO_ROOM or found > budget:
        return None
    kept = np.flatnonzero(basis.counts[:found] >= support)  # the empty set is never tested
    premises, conclusions = basis.premises[kept], basis.closures[kept] & ~basis.premises[kept]
    return Implications(
        _itemsets(premises, items, context.items),
        _itemsets(conclusions, items, context.items),
        basis.counts[kept],
        support,
    )


def _stack(items: int, users: int) -> pseudo_intents.Stack:
    """Level 0 is a blank, and level 1 the empty set with every user."""
    (everyone,) = _bitsets(Csr.from_rows([np.arange(users, dtype=np.int32)], users))
    levels, words = items + 3, len(everyone)
    stack = pseudo_intents.Stack(
        sets=np.zeros((levels, items // 64 + 1), np.int64),
        frames=np.zeros((levels, 3), np.int64),
        witnesses=np.full((levels, items), pseudo_intents.UNTRIED, np.int32),
        words=np.empty(levels * words, np.int64),
        spots=np.empty(levels * words, np.int64),
        pending=np.empty(items + 1, np.int64),
    )
    stack.frames[1] = -1, items - 1, words
    stack.words[:words], stack.spots[:words] = everyone, np.arange(words)
    return stack


def _bitsets(sets: Csr) -> Words:
    words = np.zeros((len(sets), sets.width // 64 + 1), np.int64)
    bits = np.int64(1) << (sets.indices & 63)
    np.bitwise_or.at(words, (sets.owners(), sets.indices >> 6), bits)
    return words


def _itemsets(bitsets: Words, items: Codes, width: int) -> Csr:
    order, parts = np.argsort(items), [np.empty(0, np.int32)]
    for start, stop in blocks(len(bitsets), _UNPACKED_ROWS):
        as_bytes = bitsets[start:stop].astype("<i8").view(np.uint8)
        bits = np.unpackbits(as_bytes, axis=1, bitorder="little")
        parts.append(items[order][bits[:, order].nonzero()[1]])
    sizes = np.bitwise_count(bitsets.view(np.uint64)).sum(axis=1)
    return Csr.from_sizes(sizes, np.concatenate(parts), width)
