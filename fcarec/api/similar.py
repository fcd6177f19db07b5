"""The verbs for product pages. Their `options` are fields of `RecommendOptions`."""

from dataclasses import replace
from typing import Any

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import checked_options
from fcarec.api.request import Request
from fcarec.api.rows import Wording, at, columns_of, wording
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Events
from fcarec.errors import Option, UsageError
from fcarec.jobs import Progress
from fcarec.methods.base import Query, Ranking
from fcarec.methods.similar import Baskets, Similar
from fcarec.model.recommendations import SimilarItem
from fcarec.model.rows import Block, Rows, rows_of


def similar(db: Handle, item: Id, n: int = 10, **options: Any) -> list[SimilarItem]:
    """The items that go with one: by the users who have both, and by what the two share."""
    request, worded = _request(db, n, options)
    code = np.array([request.snapshot.items.code(item)], np.int32)
    alone = Events(Csr.from_rows([code], len(request.allowed)))
    query = Query(alone, code, request.allowed, request.n, request.options)
    return list(rows_of(SimilarItem, _block(request, worded, query, request.rank(query))))


def similar_all(
    db: Handle, n: int = 10, *, progress: Progress | None = None, **options: Any
) -> Rows[SimilarItem]:
    """Every item's list, streamed."""
    request, worded = _request(db, n, options)
    size = len(request.allowed)
    each_alone = Events(Csr.from_sizes(np.ones(size, np.int64), np.arange(size), size))
    ranked = request.each(each_alone, "Comparing items", progress)
    blocks = (_block(request, worded, query, ranking) for query, ranking in ranked)
    return Rows(SimilarItem, blocks, request.options.show)


def _request(db: Handle, n: int, options: dict[str, Any]) -> tuple[Request, Wording]:
    checked, snapshot = checked_options("similar", options), db.snapshot()
    by_order = checked.same_order and snapshot.kind != "baskets"  # there, each user is an order
    name = "similar by order" if by_order else "similar"
    method, worded = snapshot.once(name, lambda: _method(snapshot, name, by_order))
    return Request(snapshot, method, n, checked), worded


def _method(snapshot: Snapshot, name: str, by_order: bool) -> tuple[Similar, Wording]:
    context, phrases = snapshot.context, snapshot.phrases
    if not by_order:
        baskets = Baskets(context.rows, snapshot.crosses.users)
        phrases = phrases.about_crosses(snapshot.settings.min_rating)
    elif snapshot.recent.orders is None:
        raise UsageError(
            [Option("same_order"), " needs order ids, and there are none."],
            "Import a file with an order or invoice column.",
        )
    else:
        baskets = Baskets.of_orders(snapshot.recent)
        words = replace(phrases.words, person="order", people="orders", who="that", verb="held")
        phrases = replace(phrases, words=words)
    method = Similar(baskets, context.item_counts, snapshot.item_terms)
    return method, wording(snapshot, name, lambda _, evidence: method.reason(evidence, phrases))


def _block(request: Request, worded: Wording, query: Query, ranking: Ranking) -> Block:
    columns = columns_of(request.snapshot, request.options, ranking, worded)
    columns["for_item"] = at(request.snapshot.items.of(query.users), columns["list"])
    return columns
