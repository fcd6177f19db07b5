"""Scores raised or lowered by a factor for each item, whatever the method."""

from dataclasses import replace

import numpy as np

from fcarec.arrays import Floats
from fcarec.methods.base import Query, Ranker, Ranking

_DEEPER = 4


def gain(scores: Floats, factors: Floats) -> Floats:
    """What a boost adds. A negative score rises too, as a predicted rating may be one."""
    return np.abs(scores) * (factors - 1)


class Boosted:
    """Gives exactly the best items by boosted score, without asking for every item's score.

    No item that was not fetched scores above the last one that was. So a list is settled once the
    largest factor could not lift that score into it, and otherwise only the items with large
    enough factors are fetched next.
    """

    def __init__(self, ranker: Ranker, factors: Floats) -> None:
        self._ranker = ranker
        self._factors = factors

    def rank(self, query: Query) -> Ranking:
        best, rows = Ranking.empty(query), np.arange(len(query.events))
        asked, width = query, len(query.allowed)
        while True:
            asked = replace(asked, n=min(asked.n * (2 if asked is query else _DEEPER), width))
            fetched = self._ranker.rank(asked)
            last = fetched.take((np.arange(len(rows)), np.full(len(rows), -1)))
            fetched.scores[:] += gain(fetched.scores, self._factors[fetched.items])
            merged = _best_of(best.take(rows), fetched)
            best.put(rows, merged)
            needed = _factors_needed(merged, last)
            unsettled = np.flatnonzero(needed < self._factors.max(where=asked.allowed, initial=0))
            if not len(unsettled) or asked.n == width:
                return best
            rows = rows[unsettled]
            allowed = asked.allowed & (self._factors > needed[unsettled].min())
            asked = replace(asked.take(unsettled), allowed=allowed)


def _factors_needed(lists: Ranking, last: Ranking) -> Floats:
    """For each list, the factor over which an item after the `last` one fetched could enter it."""
    is_over = (last.items < 0) | (last.sources > lists.sources[:, -1]) | (last.scores == 0)
    lead = lists.scores[:, -1] - last.scores
    rise: Floats = np.divide(lead, abs(last.scores), out=np.full(len(lead), np.inf), where=~is_over)
    return 1 + rise


def _best_of(first: Ranking, second: Ranking) -> Ranking:
    """As long as `first`. A filler's rows stay last, since its scores are on another scale."""
    both = first.beside(second)
    order = np.lexsort((-both.scores, both.sources, both.items < 0))
    return both.take((np.arange(len(order))[:, None], order[:, : first.items.shape[1]]))
