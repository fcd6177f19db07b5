"""The verbs that rank items for users. Their `options` are fields of `RecommendOptions`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Ids, checked_options, visitor_of
from fcarec.api.request import Request, chain_for
from fcarec.api.rows import at, chain_wording, columns_of
from fcarec.arrays import Codes, Floats
from fcarec.jobs import Progress
from fcarec.methods.base import Query, Ranking
from fcarec.methods.chain import Chain
from fcarec.model.recommendations import Recommendation, UserList
from fcarec.model.rows import Block, Rows, rows_of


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
    without: Ids | None = None,
    **options: Any,
) -> UserList[Recommendation]:
    """Rank items for a user, for a basket of `items`, or for both. With neither: what sells now.

    `without` leaves items out of the user's history, to see what would change.
    """
    checked, snapshot = checked_options("recommend", options), db.snapshot()
    visitor = visitor_of(snapshot, checked, user, items, without)
    chain = chain_for(snapshot, checked)
    request = Request(snapshot, chain, n, checked)
    allowed = request.allowed
    if len(visitor.basket):  # never offered, not even as reorders
        allowed = allowed.copy()
        allowed[visitor.basket] = False
    query = Query(visitor.history, np.array([visitor.code], np.int32), allowed, request.n, checked)
    block = _block(request, chain, [visitor.user], request.rank(query))
    rows = UserList(rows_of(Recommendation, block))
    rows.unknown = visitor.unknown
    return rows


def recommend_each(
    db: Handle, users: Sequence[str], n: int = 10, **options: Any
) -> list[UserList[Recommendation]]:
    """What `recommend` gives for each of some users, in less time."""
    checked, snapshot = checked_options("recommend", options), db.snapshot()
    codes = {user: code for user in users if (code := snapshot.users.exactly(user)) is not None}
    lists: dict[str | None, UserList[Recommendation]] = {}
    if len(codes) > 1:
        chain, known = chain_for(snapshot, checked), np.array([*codes.values()], np.int32)
        request = Request(snapshot, chain, n, checked)
        query = Query(snapshot.events.take(known), known, request.allowed, request.n, checked)
        lists = {user: UserList() for user in codes}
        for row in rows_of(Recommendation, _block(request, chain, [*codes], request.rank(query))):
            lists[row.user].append(row)
    return [lists[u] if u in lists else recommend(db, u, n, **options) for u in users]


def recommend_all(
    db: Handle, n: int = 10, *, progress: Progress | None = None, **options: Any
) -> Rows[Recommendation]:
    """Every user's list with its reasons, streamed."""
    request, chain, ranked = _everyone(db, n, progress, options)
    blocks = (_block(request, chain, users, ranking) for users, ranking in ranked)
    return Rows(Recommendation, blocks, request.options.show)


def rank_all(
    db: Handle, n: int = 10, *, progress: Progress | None = None, **options: Any
) -> Iterator[RankedBlock]:
    """Every user's list as arrays: far quicker than `recommend_all`, but without reasons."""
    request, _, ranked = _everyone(db, n, progress, options, reasons=False)
    items = request.snapshot.items.ids
    return (RankedBlock(users, ranking.items, ranking.scores, items) for users, ranking in ranked)


def _everyone(
    db: Handle, n: int, progress: Progress | None, options: dict[str, Any], reasons: bool = True
) -> tuple[Request, Chain, Iterator[tuple[list[str], Ranking]]]:
    checked, snapshot = checked_options("recommend", options), db.snapshot()
    chain = chain_for(snapshot, checked)
    request, users = Request(snapshot, chain, n, checked), snapshot.users.ids
    ranked = request.each(snapshot.events, "Recommending", progress, reasons)
    return request, chain, ((users[q.users[0] : q.users[-1] + 1], lists) for q, lists in ranked)


def _block(request: Request, chain: Chain, users: Sequence[str | None], ranking: Ranking) -> Block:
    snapshot = request.snapshot
    columns = columns_of(snapshot, request.options, ranking, chain_wording(snapshot, chain))
    columns["user"] = at(users, columns["list"])
    columns["method"] = at(chain.sources, columns["source"])
    return columns
