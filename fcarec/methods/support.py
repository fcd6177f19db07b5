"""The concept behind a recommendation, in counts that a person can check."""

from collections.abc import Sequence

import numpy as np

from fcarec.lattice.context import Context
from fcarec.methods.base import Share

_FAIR_USERS = 20
_MOST_PREMISES = 3
_TRIED = 6
_STRONG = 0.1  # of the largest share; a premise that adds less is not why the item is there


def count_both(context: Context, premise: Sequence[int], item: int) -> tuple[int, int]:
    """How many users have the premise and the item, and how many have the premise."""
    extent, column = context.extent(premise), context.columns.row(item)
    both = column.searchsorted(extent, "right") - column.searchsorted(extent, "left")
    return int(np.sum(both)), len(extent)


def supporting_premise(context: Context, shares: Sequence[Share], item: int) -> list[int]:
    """The meet of the strongest few premises that still has a fair number of users.

    `shares` come largest first. The first premise is taken whatever its count, and another joins
    it only if the item is then no less common.
    """
    helpful = [s for s in shares if s.contribution > 0 and s.premise and item not in s.premise]
    premises = [s.premise for s in helpful if s.contribution >= _STRONG * helpful[0].contribution]
    if not premises:
        return []
    meet, joined = list(premises[0]), 1
    count, users = count_both(context, meet, item)
    for premise in premises[1:_TRIED]:
        wider = list(dict.fromkeys([*meet, *premise]))
        both, left = count_both(context, wider, item)
        if joined < _MOST_PREMISES and left >= _FAIR_USERS and both * users >= count * left:
            meet, joined, count, users = wider, joined + 1, both, left
    return meet
