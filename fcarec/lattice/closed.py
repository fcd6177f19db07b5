"""The iceberg lattice: every concept with enough users, and the cover edges between them."""

from dataclasses import replace

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice
from fcarec.errors import LimitError, Option
from fcarec.jobs import Job
from fcarec.lattice.branches import RankedItems
from fcarec.lattice.budget import Budget, grow_within, lowest_support
from fcarec.lattice.context import Context
from fcarec.lattice.iceberg import Iceberg, assemble

_PATIENCE = 16_000_000


class OverrunError(LimitError):
    """A support that was given overruns the budget, and `fits` is the lowest that does not."""

    def __init__(self, cause: str, fits: int) -> None:
        rest = f" {fits}, which fits, or leave it out, or raise "
        super().__init__(cause, ["Use ", Option("min_support"), rest, Option("max_concepts"), "."])
        self.fits = fits


def mine(context: Context, min_support: int | None, max_concepts: int, job: Job) -> Lattice:
    """The concepts with at least `min_support` users; None takes the lowest that fits the budget.

    Concept 0 is the top, and every concept comes after all that are broader. Support 0 gives the
    whole lattice, whose bottom may have no users.
    """
    check_support(context, min_support)
    if min_support is None:
        iceberg = fitted(context, 1, max_concepts, job)
        has_room = len(iceberg) + _lacks_bottom(context) <= max_concepts
        return _whole(iceberg, context) if iceberg.min_support == 1 and has_room else iceberg
    items, budget, support = RankedItems(context), Budget(max_concepts), max(min_support, 1)
    limits = budget.below_top()
    limits[0] -= min_support == 0 and _lacks_bottom(context)
    # A support far too low makes concepts costly, and the search from above finds that out sooner.
    trees = grow_within(items, support, limits, job, _PATIENCE)
    if trees is None:
        fits = lowest_support(items, support, budget, job)
        if fits > support or (trees := grow_within(items, support, limits, job)) is None:
            raise OverrunError(
                f"At a support of {min_support:,} the lattice overruns its budget of"
                f" {max_concepts:,} concepts, or of {budget.load:,} items and links in them.",
                fits,
            )
    iceberg = assemble(items, trees, support, job)
    return iceberg if min_support else _whole(iceberg, context)


def fitted(context: Context, least_support: int, max_concepts: int, job: Job) -> Iceberg:
    """The iceberg at the lowest support, from `least_support` up, that fits the budget."""
    items, budget = RankedItems(context), Budget(max_concepts)
    support = lowest_support(items, least_support, budget, job)
    trees = grow_within(items, support, budget.below_top(), job)
    assert trees is not None
    return assemble(items, trees, support, job)


def check_support(context: Context, min_support: int | None) -> None:
    if min_support is not None and min_support > context.users:
        raise LimitError(
            f"A support of {min_support:,} is more than the {context.users:,} users there are.",
            ["Use a ", Option("min_support"), f" of {context.users} or less, or leave it out."],
        )


def _lacks_bottom(context: Context) -> bool:
    """Whether the concept of all items has no users, so that mining does not meet it."""
    return context.users > 0 and bool(context.rows.sizes.max() < len(context.all_items))


def _whole(iceberg: Iceberg, context: Context) -> Iceberg:
    whole = _with_bottom(iceberg, context.all_items) if _lacks_bottom(context) else iceberg
    return replace(whole, min_support=0)


def _with_bottom(iceberg: Iceberg, all_items: Codes) -> Iceberg:
    """Add the concept of all items, under each concept that had nothing under it."""
    intents, narrower, bottom = iceberg.intents, iceberg.narrower, len(iceberg)
    items = np.append(intents.indices, all_items)
    covers = np.insert(narrower.indices, narrower.indptr[:-1][narrower.sizes == 0], bottom)
    return replace(
        iceberg,
        intents=Csr.from_sizes(np.append(intents.sizes, len(all_items)), items, intents.width),
        counts=np.append(iceberg.counts, np.int32(0)),
        narrower=Csr.from_sizes(np.append(np.maximum(narrower.sizes, 1), 0), covers, bottom + 1),
    )
