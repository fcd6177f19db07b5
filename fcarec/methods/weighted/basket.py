"""With a basket, the list answers the basket, and the history only refines it."""

import math

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats
from fcarec.arrays.events import BASKET
from fcarec.arrays.weights import Weights
from fcarec.methods.weighted.firing import fire
from fcarec.methods.weighted.grading import NO_FLOATS, grade
from fcarec.methods.weighted.scoring import best_items

_LEAD = 4  # so many of the basket's own suggestions score at least what the rest gives any item


def basket_scales(events: Events, users: Codes, weights: Weights, barred: Csr) -> Floats:
    """Factors that scale a history down so that its basket leads; empty without a basket.

    There is one for each row of `graded.levels`. Without a calendar, the empty premise is not
    scaled down, since it was itself learned by completing baskets.
    """
    if len(users) > 1 or events.orders is None or BASKET not in events.orders:
        return NO_FLOATS
    graded = grade(events, weights.strengths)
    in_basket = graded.log.orders == BASKET
    is_basket = np.append(in_basket, False)
    is_rest = np.append(~in_basket, not math.isnan(weights.strengths.now))
    everything = np.ones(weights.width, np.bool_)
    own, rest = (
        best_items(fire(graded, users, weights, rows * 1.0), weights, everything, barred, n).scores
        for rows, n in ((is_basket, _LEAD), (is_rest, 1))
    )
    if not own.any() or not rest.any():
        return NO_FLOATS
    return np.where(is_rest, min(own[own > 0].min() / rest[0, 0], 1.0), 1.0)
