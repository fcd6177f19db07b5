"""What chance alone would put in the context, given its heavy users and its bestsellers.

A user of strength `a` has an item of strength `b` with the probability `ab / (1 + ab)`, and the
strengths are fitted so that every row and column expects its own count (the Rasch model). Rows or
columns with about the same count share a strength, so the fit costs the same at any size.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Floats, Offsets

_CLASSES_PER_LOGIT = 12  # the counts within a class differ by less than a tenth
_ROUNDS = 40
_EDGE = 1e-12  # keeps probabilities off 0 and 1


@dataclass(frozen=True, eq=False)
class Chance:
    user_class: Codes
    item_class: Codes
    table: Floats  # the probability of a cross, by user class and item class
    item_scale: Floats  # each item's count over the mean of its class

    def expected(self, users: Codes) -> Floats:
        """For each item, how many of these users would have it."""
        by_class = np.bincount(self.user_class[users], minlength=len(self.table)) @ self.table
        expected: Floats = by_class[self.item_class] * self.item_scale
        return expected


def fit(rows: Csr, item_counts: Offsets) -> Chance:
    user_class, users, user_means = _classes(rows.sizes, int((item_counts > 0).sum()))
    item_class, items, item_means = _classes(item_counts, int((rows.sizes > 0).sum()))
    a, b = user_means / np.sqrt(max(len(rows.indices), 1)), np.zeros(len(items))
    for _ in range(_ROUNDS):
        b = _strengths(b, item_means, a, users)
        a = _strengths(a, user_means, b, items)
    odds = np.outer(a, b)
    table = np.clip(odds / (1 + odds), _EDGE, 1 - _EDGE)
    return Chance(
        user_class, item_class, table, item_counts / np.maximum(item_means, 1)[item_class]
    )


def deviance(observed: NDArray[Any], expected: Floats) -> Floats:
    """How surprising each count is (Poisson deviance); negative where it is under expectation."""
    expected = np.maximum(expected, _EDGE)
    size = observed * np.log(np.maximum(observed, _EDGE) / expected) - observed + expected
    signed: Floats = np.copysign(size, observed - expected)
    return signed


def evidence(observed: NDArray[Any], expected: Floats, trials: int | Offsets) -> Floats:
    """Chance reaches so many successes with a probability under `exp(-evidence)` (Chernoff)."""
    failures = deviance(trials - observed, trials - expected)
    return np.where(observed > expected, deviance(observed, expected) - failures, 0.0)


def _classes(counts: Offsets, most: int) -> tuple[Codes, Offsets, Floats]:
    """Each count's class, and each class's size and mean count."""
    times = np.bincount(counts, minlength=1)
    values = np.flatnonzero(times)
    grades = np.round(np.log((values + 0.5) / (most - values + 0.5)) * _CLASSES_PER_LOGIT)
    by_count = np.zeros(len(times), np.int32)
    by_count[values] = np.unique(grades, return_inverse=True)[1]
    sizes = np.bincount(by_count[values], times[values]).astype(np.int64)
    return by_count[counts], sizes, np.bincount(by_count[values], times[values] * values) / sizes


def _strengths(own: Floats, wanted: Floats, others: Floats, sizes: Offsets) -> Floats:
    """One fixed-point step towards the strengths at which each class expects its count."""
    reach = (others / (1 + np.outer(own, others))) @ sizes
    strengths: Floats = wanted / np.maximum(reach, _EDGE)
    return strengths
