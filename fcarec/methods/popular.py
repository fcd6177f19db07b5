"""`popular`: the score is the share of all users who have the item."""

import numpy as np

from fcarec.arrays import Codes, Floats, Mask, Offsets
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Reason
from fcarec.methods.phrases import Phrases


class Popular:
    def __init__(self, counts: Offsets, users: int, scores: Floats | None = None) -> None:
        self._counts = counts
        self._users = max(users, 1)
        self._scores = counts / self._users if scores is None else scores
        order = np.argsort(-self._scores, kind="stable").astype(np.int32)
        self._order = order[counts[order] > 0]

    def rank(self, query: Query) -> Ranking:
        ranking, seen = Ranking.empty(query), query.events.rows
        order = self._order[query.allowed[self._order]]
        skip = np.full(len(seen.indices), not query.include_seen)
        marks = np.zeros(len(query.allowed), np.bool_)
        _first_unseen(order, seen.indptr, seen.indices, skip, marks, ranking.items)
        counts = np.where(ranking.items < 0, 0, self._counts[ranking.items])
        ranking.evidence["count"], ranking.evidence["premise_count"] = counts, self._users
        ranking.scores[:] = np.where(ranking.items < 0, 0, self._scores[ranking.items])
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return phrases.rule(evidence)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        return [Share((), float(self._scores[item]))] if self._counts[item] else []


@tiered
def _first_unseen(
    order: Codes, indptr: Offsets, seen: Codes, skip: Mask, marks: Mask, out: Codes
) -> None:
    for row in range(len(out)):
        for entry in range(indptr[row], indptr[row + 1]):
            marks[seen[entry]] = skip[entry]
        found = 0
        for item in order:
            if not marks[item]:
                out[row, found] = item
                found += 1
                if found == out.shape[1]:
                    break
        for entry in range(indptr[row], indptr[row + 1]):
            marks[seen[entry]] = False
