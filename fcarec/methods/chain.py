"""Methods in sequence: `cascade` falls back on the next one, and `auto` fills up from it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fcarec.arrays import Codes
from fcarec.methods.base import Method, Query, Ranking, Share
from fcarec.methods.phrases import Phrases


@dataclass(frozen=True)
class Chain:
    """Its evidence has one more number than a method's, at the end: which link gave the row."""

    name: str
    links: tuple[str, ...]  # each is asked only where those before it gave nothing
    fillers: tuple[str, ...]  # each adds to lists that are still short
    method: Callable[[str], Method]  # by name, so that a link is loaded only when needed

    @cached_property
    def sources(self) -> tuple[str, ...]:
        return self.links + self.fillers

    def rank(self, query: Query) -> Ranking:
        ranking = self._tagged(0, query)
        for source in range(1, len(self.sources)):
            if ranking.items[:, -1].min(initial=0) >= 0:
                break
            column = 0 if source < len(self.links) else -1
            wanting = np.flatnonzero(ranking.items[:, column] < 0)
            if len(wanting):
                rest = replace(query, events=query.events.take(wanting), users=query.users[wanting])
                ranking.put(wanting, _joined(ranking.take(wanting), self._tagged(source, rest)))
        return ranking

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        source = evidence[-1]
        reason = self.method(self.sources[source]).reason(evidence[:-1], phrases)
        return reason if source < len(self.links) else f"To fill the list: {reason}"

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        return self.source_of(query, item, phrases)[0].shares(query, item, phrases)

    def source_of(self, query: Query, item: int, phrases: Phrases) -> tuple[Method, Codes | None]:
        """The method that speaks for an item, and its evidence if it would recommend it."""
        only = replace(query, allowed=np.arange(len(query.allowed)) == item, n=1)
        speaking = (n for n in self.links[:-1] if self.method(n).rank(query).items[0, 0] >= 0)
        # In the order that `rank` would ask them; then the links that it would pass over.
        names = dict.fromkeys([next(speaking, self.links[-1]), *self.fillers, *self.links])
        for name in names:
            ranking = self.method(name).rank(only)
            if ranking.items[0, 0] == item:
                return self.method(name), ranking.evidence[0, 0]
        methods = [self.method(name) for name in names]
        return next((m for m in methods if m.shares(query, item, phrases)), methods[0]), None

    def _tagged(self, source: int, query: Query) -> Ranking:
        ranking = self.method(self.sources[source]).rank(query)
        tags = np.full((*ranking.items.shape, 1), source, np.int32)
        return Ranking(ranking.items, ranking.scores, np.concatenate([ranking.evidence, tags], 2))


def _joined(first: Ranking, second: Ranking) -> Ranking:
    """Each list of `first`, followed by the items of `second` that it lacks."""
    rows = np.arange(len(first.items))[:, None]
    repeated = np.isin((rows << 32) + second.items, (rows << 32) + first.items)
    items = np.hstack([first.items, np.where(repeated, -1, second.items)])
    kept = rows, np.argsort(items < 0, axis=1, kind="stable")[:, : first.items.shape[1]]
    scores = np.hstack([first.scores, second.scores])
    return Ranking(items[kept], scores[kept], np.hstack([first.evidence, second.evidence])[kept])
