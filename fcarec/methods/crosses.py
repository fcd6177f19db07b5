"""Under `--min-rating`, a low rating is no cross, yet its item still counts as seen."""

from dataclasses import replace

import numpy as np

from fcarec.arrays import Events
from fcarec.methods.base import Method, Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Reason
from fcarec.methods.phrases import Phrases


class OnCrosses:
    """Shows a lattice method only the crosses of each history."""

    def __init__(self, method: Method, min_rating: float) -> None:
        self._method = method
        self._min_rating = min_rating

    def rank(self, query: Query) -> Ranking:
        ranking = Ranking.empty(query)
        for row in range(len(query.events)):
            one = self._method.rank(self._narrowed(query, row))
            ranking.put(np.array([row]), one)
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return self._method.reason(evidence, phrases.about_crosses(self._min_rating))

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        return self._method.shares(self._narrowed(query, 0), item, phrases)

    def _narrowed(self, query: Query, row: int) -> Query:
        history, allowed = query.events.block(row, row + 1), query.allowed.copy()
        if not query.include_seen:
            allowed[history.rows.indices] = False
        crosses = Events(history.crosses(self._min_rating))
        return replace(query, events=crosses, users=query.users[row : row + 1], allowed=allowed)
