"""The factors of an event's strength before anything is learned, and the ways they may bend."""

import math
from itertools import pairwise

import numpy as np

from fcarec.arrays import Floats
from fcarec.arrays.events import ROUNDING
from fcarec.arrays.weights import Kind
from fcarec.methods.weighted import grading
from fcarec.methods.weighted.grading import FACTORS, LEVELS, USUAL_RATING

_AMOUNTS = np.exp2(np.arange(LEVELS) / 2) - 1  # what each level stands for: steps, days or items
_WIDEST_STARS, _MOST_DISLIKED = 10, 2 / 3

_KNOTS = {
    grading.STEPS: (0, 2, 4, 7, 11, 18),
    grading.AGE: (0, 3, 6, 10, 14, 20),
    grading.RATING: (0, 3, 5, 7, 9),
    grading.INTEREST: (0, 1, 2, 3),
    grading.REPEATS: (0, 2, 4, 10),
    grading.LENGTH: (0, 2, 5, 8, 12, 18),
    grading.ORDER_SIZE: (2, 5, 9, 15),
}


def disliked_up_to(low: float, high: float, declared: bool = False) -> float:
    """The top of the lowest third of the scale. Ratings of only 4 and 5 are on a scale from 1."""
    low = low if declared else min(low, 1.0)
    return low + (high - low) / 3 + ROUNDING if high > low else -math.inf


def disliked_among(ratings: Floats) -> float:
    """The same for ratings with no declared scale.

    Where the lowest third of a wide range holds nearly all of them, the range is no scale: a few
    values are slips, such as 55 for 5, or all are counts, such as plays, and none is a dislike.
    """
    if not len(ratings := ratings[~np.isnan(ratings)]):
        return -math.inf
    low, high = float(ratings.min()), float(ratings.max())
    if high <= _WIDEST_STARS:
        return disliked_up_to(low, high)
    for top in (high, float(np.quantile(ratings, 0.99, method="lower"))):
        if np.mean(ratings <= (limit := disliked_up_to(low, top))) <= _MOST_DISLIKED:
            return limit
    return -math.inf


def usual_factors(fade: float | None) -> Floats:
    """`fade` is the number of steps after which an event has half its strength; None never."""
    factors = np.ones((len(Kind), len(FACTORS), LEVELS))
    from_events = factors[: Kind.GROUP]
    if fade is not None:
        from_events[:, grading.STEPS] = 1 / (1 + _AMOUNTS / fade)
    from_events[:, grading.RATING] = 1 + 0.1 * np.minimum(np.arange(LEVELS) - USUAL_RATING, 2)
    from_events[:, grading.INTEREST, 1:4] = 0.4, 0.8, 0.6  # a view, a cart, a wish
    factors[[Kind.ITEM, Kind.CONCEPT], grading.REPEATS, 1:] = 0.3
    # Popularity keeps pace with a short history, so that it never drowns a lone item's rules, and
    # then gives way.
    length = np.maximum(_AMOUNTS, 1) / 6
    factors[Kind.GROUP :, grading.LENGTH] = np.maximum(3 * length / (2 + length**3), 0.1)
    return factors


def ramps() -> Floats:
    """(factor, ramp, level): learning adds multiples of these to the log of a factor."""
    rises = np.zeros((len(FACTORS), max(map(len, _KNOTS.values())) - 1, LEVELS))
    for factor, knots in _KNOTS.items():
        for ramp, ends in enumerate(pairwise(knots)):
            rises[factor, ramp] = np.interp(np.arange(LEVELS), ends, (0, 1))
    rises[grading.RATING] -= rises[grading.RATING, :, USUAL_RATING, None]
    return rises
