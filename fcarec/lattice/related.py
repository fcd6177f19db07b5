"""The items that tell a group of users apart from everyone else."""

import numpy as np

from fcarec.arrays import Codes, Offsets
from fcarec.lattice.chance import deviance
from fcarec.lattice.context import Context


def ranked(context: Context, extent: Codes, intent: Codes) -> tuple[Codes, Offsets]:
    """Every item outside the intent that any of the group has, and how many of them have it.

    The most surprising comes first, given that heavy users have much of everything. Nothing about
    everyone is a surprise, so there the most common comes first.
    """
    is_everyone = len(extent) == context.users
    counts = context.counts_among(extent)
    outside = np.ones(context.items, np.bool_)
    outside[intent] = False
    items = np.flatnonzero(outside & (counts > 0)).astype(np.int32)
    counts = counts[items]
    if is_everyone or not len(items):
        order = np.argsort(-counts, kind="stable")
    else:
        expected = context.chance.expected(extent)
        # The intent uses up some of each member's crosses, which matters in small baskets.
        expected = expected[items] * (counts.sum() / expected[outside].sum())
        order = np.lexsort((-counts, -deviance(counts, expected).round(9)))
    return items[order], counts[order]
