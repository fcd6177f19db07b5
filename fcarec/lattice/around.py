"""Concepts and rules around a few items, mined on demand from the users who have them all."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Floats, RuleLibrary
from fcarec.jobs import Job
from fcarec.lattice import quality, stability
from fcarec.lattice.context import Context
from fcarec.lattice.related import ranked

_COMPLETE_CONCEPTS = 20_000
_TELLING_CONCEPTS = 1_000
_TELLING_ITEMS = 16


@dataclass(frozen=True, eq=False)
class Concepts:
    intents: Csr
    counts: Codes
    stability: Floats
    is_exact: bool  # False: stability is a lower bound
    is_complete: bool  # False: only those that the most telling items generate


def concepts(context: Context, seed: Codes, least: int, job: Job) -> Concepts:
    """The concepts that hold the seed and have at least `least` users. This loads numba.

    If they are too many, bestsellers would fill the budget. Then they are those that the seed
    generates with its most telling items.
    """
    from fcarec.lattice import budget, closed
    from fcarec.lattice.branches import RankedItems

    extent = context.extent(seed)
    group = Context(context.rows.take(extent), context.attributes)
    if len(extent) < least:
        return Concepts(Csr.from_rows([], context.items), extent[:0], np.empty(0), True, True)
    limits = budget.Budget(_COMPLETE_CONCEPTS).below_top()
    if budget.grow_within(RankedItems(group), least, limits, job) is not None:
        lattice = closed.mine(group, least, _COMPLETE_CONCEPTS, job)
        stable = stability.of_iceberg(lattice, len(context.all_items))
        return Concepts(lattice.intents, lattice.counts, stable, least == 1, True)
    telling = np.isin(group.rows.indices, _telling(context, extent))
    lattice = closed.fitted(Context(group.rows.keep(telling)), least, _TELLING_CONCEPTS, job)
    intents: list[NDArray[np.intp]] = []
    bounds = []
    for counts, extensions in quality.extension_counts(group, lattice.intents):
        intents += map(np.flatnonzero, extensions == counts[:, None])
        bounds.append(stability.block_bounds(counts, extensions))
    found = Csr.from_sizes(np.array(list(map(len, intents))), np.hstack(intents), context.items)
    return Concepts(found, lattice.counts, np.hstack(bounds), False, False)


class _Row(NamedTuple):
    added: tuple[int, ...]  # to the given premise
    premise_count: int
    item: int
    users: int


def rules(context: Context, premise: Codes, items: Codes, confidence: Fraction) -> RuleLibrary:
    """Rules whose premise holds `premise`, and that give one of `items`; with none, any item.

    A rule needs two users where there are two. A longer premise must give a surer rule.
    """
    found = [row for item in np.setdiff1d(items, premise) for row in _to(context, premise, item)]
    if not len(items):
        found = _from(context, premise)
    found = [row for row in found if Fraction(row.users, row.premise_count) >= confidence]
    return RuleLibrary(
        Csr.from_rows((sorted([*premise.tolist(), *row.added]) for row in found), context.items),
        np.array([row.premise_count for row in found], np.int32),
        Csr.from_rows(([row.item] for row in found), context.items),
        np.array([row.users for row in found], np.int32),
        min_support=1,
    )


def _from(context: Context, premise: Codes) -> list[_Row]:
    """The premise gives each item of its users, and with one telling item it gives another."""
    extent = context.extent(premise)
    counts, least = context.counts_among(extent), _least(extent)
    items = np.setdiff1d(np.flatnonzero(counts >= least), premise).tolist()
    found = [_Row((), len(extent), item, int(counts[item])) for item in items]
    telling = _telling(context, extent)
    for added in telling:
        both = context.counts_among(np.intersect1d(extent, context.columns.row(added)))
        found += [
            _Row((added,), int(counts[added]), item, int(both[item]))
            for item in telling
            if item != added and both[item] >= least
            if both[item] * len(extent) > counts[item] * counts[added]
        ]
    return found


def _to(context: Context, premise: Codes, item: int) -> list[_Row]:
    """The premise gives the item: alone, with any one more item, or with two telling ones."""
    everyone = context.extent(premise)
    extent = np.intersect1d(everyone, context.columns.row(item))
    counts, least = context.counts_among(extent), _least(extent)
    totals = context.counts_among(everyone)
    found: list[_Row] = []
    if len(premise) and len(extent):
        found.append(_Row((), len(everyone), item, len(extent)))
    surer = counts * len(everyone) > totals * len(extent)
    for added in np.setdiff1d(np.flatnonzero(surer & (counts >= least)), item).tolist():
        found.append(_Row((added,), int(totals[added]), item, int(counts[added])))
    telling, sure = _telling(context, extent), counts / np.maximum(totals, 1)
    for place, first in enumerate(telling):
        having = np.intersect1d(everyone, context.columns.row(first))
        for second in telling[:place]:
            pair = np.intersect1d(having, context.columns.row(second), assume_unique=True)
            count = len(np.intersect1d(pair, extent, assume_unique=True))
            if count >= least and count / len(pair) > max(sure[first], sure[second]):
                found.append(_Row((first, second), len(pair), item, count))
    return found


def _telling(context: Context, extent: Codes) -> list[int]:
    return list(ranked(context, extent, context.intent(extent))[0][:_TELLING_ITEMS].tolist())


def _least(extent: Codes) -> int:
    return 2 if len(extent) > 1 else 1
