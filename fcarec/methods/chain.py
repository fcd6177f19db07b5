"""Methods in sequence: `cascade` falls back on the next one, and `auto` fills up from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fcarec.arrays import Mask
from fcarec.arrays.events import BASKET
from fcarec.methods.base import Method, Query, Ranking
from fcarec.methods.evidence import Evidence, Reason
from fcarec.methods.phrases import Phrases


@dataclass(frozen=True)
class Chain:
    name: str
    links: tuple[str, ...]  # each is asked only where those before it gave nothing
    fillers: tuple[str, ...]  # each adds to lists that are still short
    method: Callable[[str], Method]  # by name, so that a link is loaded only when needed
    stand_in: tuple[str, ...] = ()  # if given, the method for what the links cannot answer
    is_personal: bool = True  # the links read the history

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return self.links + self.stand_in + self.fillers

    def rank(self, query: Query) -> Ranking:
        ranking = self.method(self.links[0]).rank(query)
        if self.stand_in and len(rest := np.flatnonzero(self._needs_stand_in(query))):
            ranking.put(rest, self._ranked(len(self.links), query.take(rest)))
        for source in range(1, len(self.sources)):
            if -1 not in ranking.items[:, -1].tolist():
                break
            column = -1 if self._is_filler(source) else 0
            if len(wanting := np.flatnonzero(ranking.items[:, column] < 0)):
                more = self._ranked(source, query.take(wanting))
                ranking.put(wanting, _joined(ranking.take(wanting), more))
        return ranking

    def _needs_stand_in(self, query: Query) -> Mask:
        """Marks each empty history, and each basket that the links would drown or ignore."""
        rows, orders = query.events.rows, query.events.orders
        baskets = 0 if orders is None else rows.row_sums(orders == BASKET)
        is_unheard = (rows.sizes > baskets) | (not self.is_personal)
        needs: Mask = (rows.sizes == 0) | ((baskets > 0) & is_unheard)
        return needs

    def _ranked(self, source: int, query: Query) -> Ranking:
        ranking = self.method(self.sources[source]).rank(query)
        ranking.sources.fill(source)
        return ranking

    def _is_filler(self, source: int) -> bool:
        return source >= len(self.links) + len(self.stand_in)

    def reason(self, source: int, evidence: Evidence, phrases: Phrases) -> Reason:
        """The reason for a row from one of the sources."""
        reason = self.method(self.sources[source]).reason(evidence, phrases)
        if not self._is_filler(source):
            return reason
        return reason._replace(text=f"To fill the list: {reason.text}")

    def source_of(self, query: Query, item: int, phrases: Phrases) -> tuple[str, Evidence | None]:
        """The method that speaks for an item, and its evidence if it would recommend it."""
        only = replace(query, allowed=np.arange(len(query.allowed)) == item, n=1)
        speaking = (n for n in self.links[:-1] if self.method(n).rank(query).items[0, 0] >= 0)
        # In the order that `rank` would ask them; then the links that it would pass over.
        first = self.stand_in if self._needs_stand_in(query)[0] else ()
        order = [*first, next(speaking, self.links[-1]), *self.fillers, *self.links]
        names = list(dict.fromkeys(order))
        for name in names:
            ranking = self.method(name).rank(only)
            if ranking.items[0, 0] == item:
                return name, Evidence(*ranking.evidence[0, 0].tolist())
        scoring = (name for name in names if self.method(name).shares(query, item, phrases))
        return next(scoring, names[0]), None


def _joined(first: Ranking, second: Ranking) -> Ranking:
    """Each list of `first`, followed by the items of `second` that it lacks."""
    rows, both = np.arange(len(first.items))[:, None], first.beside(second)
    places = np.argsort(both.items < 0, axis=1, kind="stable")[:, : first.items.shape[1]]
    return both.take((rows, places))
