"""The concept behind a recommendation, in counts that a person can check."""

from collections.abc import Sequence, Set

import numpy as np

from fcarec.lattice.context import Context
from fcarec.methods.base import Share

_FAIR_USERS = 20
_MOST_PREMISES = 3
_TRIED = 6


def count_both(context: Context, premise: Sequence[int], item: int) -> tuple[int, int]:
    """How many users have the premise and the item, and how many have the premise."""
    extent, column = context.extent(premise), context.columns.row(item)
    both = column.searchsorted(extent, "right") - column.searchsorted(extent, "left")
    return int(np.sum(both)), len(extent)


def supporting_premise(
    context: Context, shares: Sequence[Share], item: int, disliked: Set[int]
) -> list[int]:
    """The meet of the strongest few premises that still has a fair number of users.

    `shares` come largest first. The strongest is taken whatever its count.
    """
    helpful = [
        s.premise for s in shares if s.contribution > 0 and s.premise and item not in s.premise
    ]
    liked = [premise for premise in helpful if any(i not in disliked for i in premise)]
    meet: list[int] = []
    joined = 0
    for premise in liked[:_TRIED]:
        wider = list(dict.fromkeys([*meet, *premise]))
        count, users = count_both(context, wider, item)
        if not meet or (users >= _FAIR_USERS and count > 0):
            meet, joined = wider, joined + 1
        if joined == _MOST_PREMISES:
            break
    return meet
