"""The verbs that rank items."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Unpack

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Filters, Ids, allowed_items, at_most, history_of
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Floats
from fcarec.errors import UsageError
from fcarec.jit import prefer_compiled
from fcarec.jobs import Job, Progress, blocks
from fcarec.methods.base import Query, Ranking
from fcarec.methods.chain import Chain
from fcarec.methods.evidence import Evidence
from fcarec.model.options import RecommendOptions
from fcarec.model.recommendations import Recommendation, SimilarItem

_BLOCK_ROWS = 20_000  # of recommendations: bounds the memory of `recommend_all`


class RankOptions(Filters, total=False):
    method: str  # "auto" by default
    min_score: float | None  # a list ends at its first row under this
    include_seen: bool
    min_match: int | None  # these two tune `patterns`
    min_new: int | None


@dataclass(frozen=True)
class RankedBlock:
    """Lists for some users, without reasons. `items` are positions in `item_ids`; -1 pads."""

    users: list[str]
    items: Codes
    scores: Floats
    item_ids: list[str]


def recommend(
    db: Handle,
    user: Id | None = None,
    n: int = 10,
    *,
    items: Ids | None = None,
    without: Ids = (),
    **options: Unpack[RankOptions],
) -> list[Recommendation]:
    """Rank items for a user, for a list of `items`, or for both: a history plus a basket.

    `without` leaves items out of the user's history, to see what would change.
    """
    if user is None and items is None:
        raise UsageError("Recommend for whom?", "Give a user, or a basket of items (--item).")
    snapshot = db.snapshot()
    history, code = history_of(snapshot, user, () if items is None else items, without)
    request = _Request(snapshot, n, **options)
    query = Query(history, np.array([code], np.int32), *request.terms)
    return list(request.rows(query, request.rank(query)))


def recommend_all(
    db: Handle, n: int = 10, *, progress: Progress | None = None, **options: Unpack[RankOptions]
) -> Iterator[Recommendation]:
    """Every user's list with its reasons, streamed."""
    request = _Request(db.snapshot(), n, **options)
    return (row for ranked in request.everyone(progress) for row in request.rows(*ranked))


def rank_all(
    db: Handle, n: int = 10, *, progress: Progress | None = None, **options: Unpack[RankOptions]
) -> Iterator[RankedBlock]:
    """Every user's list as arrays: far quicker than `recommend_all`, but without reasons."""
    snapshot = db.snapshot()
    users, items = snapshot.users.ids, snapshot.items.ids
    return (
        RankedBlock(users[query.users[0] : query.users[-1] + 1], ranked.items, ranked.scores, items)
        for query, ranked in _Request(snapshot, n, **options).everyone(progress)
    )


def similar(db: Handle, item: Id, n: int = 10, **filters: Unpack[Filters]) -> list[SimilarItem]:
    """The items that go with one, by the cosine of their extents."""
    snapshot = db.snapshot()
    code, context = snapshot.items.code(item), snapshot.context
    both = context.rows.take(context.extent([code])).column_counts()
    both[code] = 0
    others = np.flatnonzero((both > 0) & allowed_items(snapshot, **filters))
    scores = both[others] / np.sqrt(context.columns.sizes[others] * context.columns.sizes[code])
    best = np.lexsort((-both[others], -scores))[: at_most(n, len(others))]
    return [
        SimilarItem(
            snapshot.items.ids[other], snapshot.items.titles[other], score, int(both[other])
        )
        for other, score in zip(others[best].tolist(), scores[best].tolist(), strict=True)
    ]


class _Request:
    def __init__(
        self,
        snapshot: Snapshot,
        n: int,
        method: str = "auto",
        min_score: float | None = None,
        include_seen: bool = False,
        min_match: int | None = None,
        min_new: int | None = None,
        **filters: Unpack[Filters],
    ) -> None:
        self._snapshot = snapshot
        self._chain: Chain = snapshot.suite.method(method)
        if method != "patterns" and (min_match is not None or min_new is not None):
            raise UsageError("--min-match and --min-new need --method patterns.")
        options = RecommendOptions(method, include_seen, min_match, min_new)
        if min_score is not None:  # a filler's scores are on another scale
            self._chain = replace(self._chain, fillers=())
        self._min_score = min_score
        self._n = max(1, at_most(n, len(snapshot.items)))
        self.terms = allowed_items(snapshot, **filters), self._n, options

    def rank(self, query: Query) -> Ranking:
        ranking = self._chain.rank(query)
        if self._min_score is not None:
            ranking.items[ranking.scores < self._min_score] = -1
        return ranking

    def everyone(self, progress: Progress | None) -> Iterator[tuple[Query, Ranking]]:
        events, job = self._snapshot.events, Job(progress)
        self._snapshot.expect_many()
        if len(events) > 100:
            prefer_compiled()

        def ranked(block: tuple[int, int]) -> tuple[Query, Ranking]:
            query = Query(events.block(*block), np.arange(*block, dtype=np.int32), *self.terms)
            return query, self.rank(query)

        size = min(_BLOCK_ROWS // self._n, len(events) // (2 * job.threads)) + 1
        return job.map("Recommending", ranked, blocks(len(events), size))

    def rows(self, query: Query, ranking: Ranking) -> Iterator[Recommendation]:
        snapshot, chain = self._snapshot, self._chain
        ids, titles, methods = snapshot.items.ids, snapshot.items.titles, chain.sources
        columns = [column.tolist() for column in vars(ranking).values()]
        for row, code in enumerate(query.users.tolist()):
            user = snapshot.users.ids[code] if code >= 0 else None
            entries = zip(*[column[row] for column in columns], strict=True)
            for rank, (item, score, evidence, source) in enumerate(entries, 1):
                if item < 0:
                    break
                why = chain.reason(source, Evidence(*evidence), snapshot.phrases)
                yield Recommendation(
                    user,
                    rank,
                    ids[item],
                    titles[item],
                    score,
                    methods[source],
                    why.text,
                    ids[why.because_item] if why.because_item >= 0 else None,
                    why.because_attribute,
                    why.count,
                    why.premise_count,
                )
