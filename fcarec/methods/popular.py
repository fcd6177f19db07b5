"""`popular`: the score is the share of all users who have the item."""

from collections.abc import Sequence

import numpy as np

from fcarec.arrays import Codes, Mask, Offsets
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.phrases import Phrases


class Popular:
    name = "popular"

    def __init__(self, counts: Offsets, users: int) -> None:
        self._counts = counts
        self._users = max(users, 1)
        self._order = np.argsort(-counts, kind="stable").astype(np.int32)

    def rank(self, query: Query) -> Ranking:
        ranking, seen = Ranking.empty(query), query.events.rows
        order = self._order[query.allowed[self._order]]
        skip = np.full(len(seen.indices), not query.include_seen)
        marks = np.zeros(len(query.allowed), np.bool_)
        _first_unseen(order, seen.indptr, seen.indices, skip, marks, ranking.items)
        ranking.evidence[..., 0] = np.where(ranking.items < 0, 0, self._counts[ranking.items])
        ranking.scores[:] = ranking.evidence[..., 0] / self._users
        return ranking

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        return phrases.counted(evidence[0], self._users)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        return [Share((), float(self._counts[item] / self._users))]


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
