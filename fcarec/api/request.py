"""A ranking as its options ask for it: a method, then boosts, caps and exclusions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from fcarec.api.allowed import allowed_items, excluded_items
from fcarec.api.boosts import boost_factors
from fcarec.api.columns import REMEMBERED, Columns
from fcarec.api.queries import at_most
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Events
from fcarec.errors import Option, UsageError
from fcarec.jit import prefer_compiled
from fcarec.jobs import Job, Progress, blocks
from fcarec.methods.base import Query, Ranker, Ranking
from fcarec.methods.boost import Boosted
from fcarec.methods.chain import Chain
from fcarec.methods.private import Private
from fcarec.methods.registry import METHODS
from fcarec.methods.variety import Groups, Varied
from fcarec.model.conditions import Cap
from fcarec.model.options import RecommendOptions
from fcarec.model.recommendations import MIN_USERS

_BLOCK_ROWS = 20_000  # bounds the memory of a run over all users
_METHOD_OPTIONS = sorted({option for listed in METHODS.values() for option in listed.options})


def chain_for(snapshot: Snapshot, options: RecommendOptions) -> Chain:
    """The methods to ask. An option that none of them reads is refused."""
    chain = snapshot.suite.method(options.method)
    for option in _METHOD_OPTIONS:
        if getattr(options, option) is not None:
            readers = [name for name, listed in METHODS.items() if option in listed.options]
            if set(readers).isdisjoint(chain.sources):
                raise UsageError(
                    [Option(option), f" does not apply to the method {chain.links[0]}."],
                    ["Set ", Option("method"), f" to {' or '.join(readers)}."],
                )
    if options.private:
        chain = snapshot.once(f"private {chain.name}", partial(_private, snapshot, chain))
    if options.min_score is not None:  # a filler's scores are on another scale
        chain = replace(chain, fillers=())
    return chain


def _private(snapshot: Snapshot, chain: Chain) -> Chain:
    is_rare = snapshot.item_counts < MIN_USERS
    return replace(chain, method=lambda name: Private(chain.method(name), name, is_rare))


class Request:
    def __init__(
        self, snapshot: Snapshot, ranker: Ranker, n: int, options: RecommendOptions
    ) -> None:
        self.snapshot = snapshot
        self.options = options
        self.n = max(1, at_most(n, len(snapshot.items)))
        self.allowed = allowed_items(snapshot, options)
        for name in options.show:  # an unknown one is an error before any row is made
            Columns.of(snapshot).named(name)
        if options.boost:
            ranker = Boosted(ranker, boost_factors(snapshot, options.boost))
        if options.min_score is not None:
            ranker = _Floor(ranker, options.min_score)
        excluded = excluded_items(snapshot, options)
        if options.max_per or options.variety or excluded is not None:
            groups = snapshot.once(
                "groups", lambda: lru_cache(REMEMBERED)(partial(_groups, snapshot))
            )
            ranker = Varied(ranker, groups(options.max_per, options.variety), excluded)
        self.rank: Callable[[Query], Ranking] = ranker.rank

    def each(
        self, events: Events, label: str, progress: Progress | None, reasons: bool = True
    ) -> Iterator[tuple[Query, Ranking]]:
        """Rank for every row of `events`, a block at a time, on all cores."""
        job = Job(progress)
        self.snapshot.expect_many()
        if len(events) > 100:
            prefer_compiled()

        def ranked(block: tuple[int, int]) -> tuple[Query, Ranking]:
            users = np.arange(*block, dtype=np.int32)
            with_evidence = reasons or self.options.private
            query = Query(
                events.block(*block), users, self.allowed, self.n, self.options, with_evidence
            )
            return query, self.rank(query)

        size = min(_BLOCK_ROWS // self.n, len(events) // (2 * job.threads)) + 1
        return job.map(label, ranked, blocks(len(events), size))


@dataclass(frozen=True)
class _Floor:
    ranker: Ranker
    least: float

    def rank(self, query: Query) -> Ranking:
        ranking = self.ranker.rank(query)
        ranking.items[ranking.scores < self.least] = -1
        return ranking


def _groups(snapshot: Snapshot, caps: tuple[Cap, ...], variety: bool) -> Groups:
    parts = [Groups.capped(Columns.of(snapshot).groups(cap.name), cap.most) for cap in caps]
    if variety:
        parts.append(snapshot.once("alike", lambda: Groups.of_titles(snapshot.items.titles)))
    return Groups.joined(parts, len(snapshot.items))
