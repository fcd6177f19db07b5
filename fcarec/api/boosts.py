"""The option `boost`: each item's factor, and how it shows in a reason and an explanation."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from fcarec.api.columns import REMEMBERED, Columns, numbers_of
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Floats
from fcarec.methods.base import Share
from fcarec.model.conditions import Boost


def boost_factors(snapshot: Snapshot, boosts: Sequence[Boost]) -> Floats:
    """Several boosts multiply."""
    factors: Floats = np.prod([_factors(snapshot, boost) for boost in boosts], axis=0)
    return factors


def boost_note(snapshot: Snapshot, boosts: Sequence[Boost], item: int) -> str:
    """The end of an item's reason; empty if no boost applies to it."""
    return "".join(f"; {note}" for _, _, note in _applied(snapshot, boosts, item))


def boost_shares(
    snapshot: Snapshot, boosts: Sequence[Boost], item: int, score: float
) -> list[Share]:
    """What each boost adds to the method's score, on top of the boosts before it."""
    shares, size = [], abs(score)
    for boost, factor, note in _applied(snapshot, boosts, item):
        shares.append(Share((), size * (factor - 1), note, str(boost.target)))
        size *= factor
    return shares


def _applied(
    snapshot: Snapshot, boosts: Sequence[Boost], item: int
) -> list[tuple[Boost, float, str]]:
    factors = ((boost, float(_factors(snapshot, boost)[item])) for boost in boosts)
    return [(b, f, f"boost ×{f:.3g} for {b.target}") for b, f in factors if f != 1]


def _factors(snapshot: Snapshot, boost: Boost) -> Floats:
    remembered = snapshot.once(
        "boosts", lambda: lru_cache(REMEMBERED)(partial(_computed, Columns.of(snapshot)))
    )
    return remembered(boost)


def _computed(columns: Columns, boost: Boost) -> Floats:
    """By a column, the lowest value gets no boost and the highest all of it.

    The others go by their rank, so that one outlier does not flatten the rest.
    """
    if not isinstance(boost.target, str):
        return np.where(columns.matching(boost.target), boost.factor, 1.0)
    numbers = numbers_of(columns.named(boost.target))
    lower = np.where(np.isnan(numbers), 0, np.sort(numbers).searchsorted(numbers))
    factors: Floats = 1 + (boost.factor - 1) * lower / max(lower.max(initial=0), 1)
    return factors
