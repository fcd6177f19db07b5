"""A method that tells nothing about fewer than three users, for answers that strangers read."""

from dataclasses import replace

import numpy as np

from fcarec.arrays import Mask
from fcarec.arrays.events import BASKET
from fcarec.methods.base import Method, Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases
from fcarec.model.recommendations import MIN_USERS

_FROM_OTHERS = (Premise.ITEMS, Premise.NEIGHBOURS, Premise.INTEREST)
_SPARE = 200  # rows to replace the dropped ones with


class Private:
    """Drops each row that cites too few users, and each whose item has too few.

    Most methods score an item by the very users that they cite, so those who have the item must
    be three as well, and a rare item in the basket is not heeded. `weighted` keeps such an item,
    since it reaches it through its attributes and never through its users.

    Nor is a rare item ranked by when it sold: those with equal scores would be one person's order.
    """

    def __init__(self, method: Method, name: str, is_rare: Mask) -> None:
        self._method = method
        self._is_rare = is_rare
        self._is_strict = name != "weighted"
        self._is_dated = name == "trending"

    def rank(self, query: Query) -> Ranking:
        query = self._heeded(query)
        ranking = self._method.rank(query)
        if not self._telling(ranking):
            return ranking
        ranking = self._method.rank(replace(query, n=min(query.n + _SPARE, len(query.allowed))))
        ranking.items.flat[self._telling(ranking)] = -1
        places = np.argsort(ranking.items < 0, axis=1, kind="stable")[:, : query.n]
        return ranking.take((np.arange(len(places))[:, None], places))

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return self._method.reason(evidence, phrases)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        only = replace(query, allowed=np.arange(len(query.allowed)) == item, n=1)
        if self.rank(only).items[0, 0] != item:
            return []
        return self._method.shares(self._heeded(query), item, phrases)

    def _heeded(self, query: Query) -> Query:
        events = query.events
        if not self._is_strict or events.orders is None:
            return query
        is_rare = (events.orders == BASKET) & self._is_rare[events.rows.indices]
        return replace(query, events=events.keep(~is_rare))

    def _telling(self, ranking: Ranking) -> list[int]:
        """The positions of the rows to drop. For one list, a loop is quicker than NumPy."""
        rows = zip(ranking.items.ravel().tolist(), ranking.evidence.ravel().tolist(), strict=True)
        return [
            place
            for place, (item, (kind, count, premise_count, _, _, key)) in enumerate(rows)
            if item >= 0
            and (count < MIN_USERS or self._is_rare[item])
            and self._tells(item, kind, count, premise_count, key)
        ]

    def _tells(self, item: int, kind: int, count: int, premise_count: int, key: int) -> bool:
        """For a row whose count or item is rare. With a calendar, `key` is a number of days."""
        if kind == Premise.EVERYONE:
            return count > 0 and (self._is_dated or key > 0)
        is_few = self._is_strict or premise_count < MIN_USERS or bool(self._is_rare[item])
        return kind in _FROM_OTHERS and is_few
