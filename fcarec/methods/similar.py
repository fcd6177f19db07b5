"""`similar`: the items that go with one item, by the evidence for it.

    surprise = (o ln(o / e) - o + e) * (1 - 1 / o)²
    score    = surprise * (1 + 2 * likeness) + 3 * likeness

`o` users have both items, where chance would give `e`. Surprise grows with the lift, so a
bestseller has little. Its last factor discounts small counts: among thousands of items, two users
always share some. Likeness is the cosine of the two items' attributes and title words, the rare
ones counting most. It alone speaks for an item with fewer than three users.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.arrays.attributes import Attributes
from fcarec.arrays.terms import WORD
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases, reason
from fcarec.model.recommendations import MIN_USERS

Positions = NDArray[np.uint32]
"""Item codes that a kernel need not check for being negative."""

_WITH_SURPRISE = 2.0
_ALONE = 3.0
_MIN_SHARED = 2  # users with both items
_HOLDERS = 2_000  # a common term counts only for so many of its items, the best sellers


@dataclass(frozen=True, eq=False)
class Baskets:
    """The sets that are counted: each user's items, or each order's."""

    rows: Csr
    users: Codes  # whose each row is, ascending

    @classmethod
    def of_orders(cls, events: Events) -> Self:
        """Two users' orders with the same id are two orders."""
        assert events.orders is not None
        known = events.orders != 0
        users, orders = events.rows.owners()[known], events.orders[known]
        order = np.lexsort((orders, users))  # stable, so each order's items stay ascending
        users, orders, items = users[order], orders[order], events.rows.indices[known][order]
        is_first = (np.diff(users, prepend=-1) != 0) | (np.diff(orders, prepend=0) != 0)
        is_new = is_first | (np.diff(items, prepend=-1) != 0)
        sizes = np.bincount((np.cumsum(is_first) - 1)[is_new])
        return cls(Csr.from_sizes(sizes, items[is_new], events.rows.width), users[is_first])


class _Sales(NamedTuple):
    starts: Offsets  # each basket's items
    items: Positions
    holder_starts: Offsets  # each item's baskets
    holders: Codes
    users: Codes  # of each basket; empty where no user has several
    shares: Floats  # each item's share of the baskets
    fame: Offsets  # each item's place among the best sellers, which settles ties


class _Terms(NamedTuple):
    starts: Offsets  # each item's terms, the rarest first
    terms: Codes
    holder_starts: Offsets  # each term's items
    holders: Positions
    weights: Floats  # of each term
    scales: Floats  # of each item: one over its terms' norm


class _Tally(NamedTuple):
    """Scratch, with a value for each item."""

    met: Positions  # the items that the others have values for
    baskets: Codes
    users: Codes
    last_user: Codes
    overlap: Floats
    shared: Codes  # the two rarest terms in common, each plus 1


class Similar:
    """Ranks for a query whose `users` are the items in question."""

    def __init__(self, baskets: Baskets, user_counts: Offsets, terms: Attributes) -> None:
        rows = baskets.rows.keep((user_counts >= MIN_USERS)[baskets.rows.indices])
        columns, has_repeats = rows.transposed, not np.diff(baskets.users).all()
        by_fame = np.argsort(-user_counts, kind="stable")
        self._labels = terms.labels
        self._terms = _terms(terms.rows, by_fame)
        self._sales = _Sales(
            rows.indptr,
            rows.indices.view(np.uint32),
            columns.indptr,
            columns.indices,
            baskets.users if has_repeats else baskets.users[:0],
            columns.sizes / max(len(rows), 1),
            np.argsort(by_fame),
        )
        self._steps = 4 * np.bincount(rows.indices, rows.sizes.repeat(rows.sizes), rows.width)

    def rank(self, query: Query) -> Ranking:
        ranking, width = Ranking.empty(query), len(query.allowed)
        baskets, users, last_user = np.zeros((3, width), np.int32)
        met, shared = np.zeros(width + 1, np.uint32), np.zeros((width, 2), np.int32)
        tally = _Tally(met, baskets, users, last_user, np.zeros(width), shared)
        cited = np.zeros((*ranking.items.shape, 4), np.int32)
        steps = int(self._steps[query.users].sum()) + len(query.users) * (10 + query.n) * width // 5
        found = ranking.items, ranking.scores, cited
        _rank.sized(steps)(query.users, query.allowed, self._sales, self._terms, tally, *found)
        noted, is_counted = ranking.evidence, cited[..., 0] > 0
        noted["count"], noted["premise_count"] = cited[..., 0], cited[..., 1]
        noted["key"], noted["size"] = cited[..., 2] - 1, cited[..., 3] - 1  # two terms, or -1
        noted["kind"] = np.where(noted["key"] >= 0, Premise.ATTRIBUTES, Premise.ITEMS)
        noted["item"] = np.where(is_counted, query.users[:, None], -1)
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        """The larger part first: the counts, or what the two items share."""
        counts = ""
        if evidence.count:
            named = phrases.titles[evidence.item]
            counts = phrases.counted(evidence.count, evidence.premise_count, named)
        if evidence.kind != Premise.ATTRIBUTES:
            return reason(counts, evidence)
        labels = [self._labels[term] for term in (evidence.key, evidence.size) if term >= 0]
        words = " and ".join(f'"{value}"' for name, value in labels if name == WORD)
        shared = [f"{name} {value}" for name, value in labels if name != WORD]
        text = "Both have " + " and ".join([*shared, f"{words} in the title"] if words else shared)
        return reason(f"{text}; {counts}" if counts else text, evidence, "=".join(labels[0]))


def _terms(rows: Csr, by_fame: Offsets) -> _Terms:
    counts = rows.column_counts()
    weights = np.log((len(rows) + 1) / np.maximum(counts, 1)) ** 2
    norms = np.sqrt(rows.row_sums(weights[rows.indices]))
    rarest_first = rows.indices[np.lexsort((counts[rows.indices], rows.owners()))]
    holders = rows.take(by_fame).transposed
    places = np.arange(len(holders.indices)) - np.repeat(holders.indptr[:-1], holders.sizes)
    holders = holders.keep(places < _HOLDERS)
    items, scales = by_fame[holders.indices].astype(np.uint32), 1 / np.maximum(norms, 1e-9)
    return _Terms(rows.indptr, rarest_first, holders.indptr, items, weights, scales)


@tiered
def _tally(item: int, sales: _Sales, terms: _Terms, tally: _Tally) -> int:
    """Count what each other item has in common with this one, and return how many were met."""
    met, baskets, users, last_user, overlap, shared = tally
    found = 0
    for basket in sales.holders[sales.holder_starts[item] : sales.holder_starts[item + 1]]:
        others = sales.items[sales.starts[basket] : sales.starts[basket + 1]]
        for other in others:
            met[found] = other  # kept only if it is new; a branch here would be mispredicted
            found += baskets[other] == 0
            baskets[other] += 1
        if len(sales.users):
            user = sales.users[basket] + 1
            for other in others:
                users[other] += last_user[other] != user
                last_user[other] = user
    for term in terms.terms[terms.starts[item] : terms.starts[item + 1]]:
        for other in terms.holders[terms.holder_starts[term] : terms.holder_starts[term + 1]]:
            if not shared[other, 0]:
                shared[other, 0] = term + 1
                if not baskets[other]:
                    met[found] = other
                    found += 1
            elif not shared[other, 1]:
                shared[other, 1] = term + 1
            overlap[other] += terms.weights[term]
    return found


@tiered
def _rank(
    asked: Codes,
    allowed: Mask,
    sales: _Sales,
    terms: _Terms,
    tally: _Tally,
    items: Codes,
    scores: Floats,
    cited: Codes,
) -> None:
    """`cited` gets the two counts, and the shared terms if those are the larger part."""
    met, baskets, users, last_user, overlap, shared = tally
    shares, fame, n = sales.shares, sales.fame, items.shape[1]
    for row, item in enumerate(asked):
        found, size = _tally(item, sales, terms, tally), 0
        held = sales.holder_starts[item + 1] - sales.holder_starts[item]
        best, values, least = items[row], scores[row], 0.0
        for other in met[:found]:
            likeness = overlap[other] * terms.scales[item] * terms.scales[other]
            both, expected = baskets[other], held * shares[other]
            score, weight = _ALONE * likeness, 1 + _WITH_SURPRISE * likeness
            if (users[other] if len(sales.users) else both) < _MIN_SHARED or both < expected - 1e-9:
                baskets[other] = 0
                if not likeness:
                    continue
            elif (both - expected) ** 2 * weight < 2 * expected * (least - score):
                continue  # surprise is at most (o - e)² / 2e, which needs no logarithm
            else:
                surprise = max(both * math.log(both / expected) - both + expected, 0.0)
                score += surprise * (1 - 1 / both) ** 2 * weight
            if score < least or other == item or not allowed[other]:
                continue
            place = size
            while place and (values[place - 1], fame[other]) < (score, fame[best[place - 1]]):
                if place < n:
                    best[place], values[place] = best[place - 1], values[place - 1]
                place -= 1
            if place < n:
                best[place], values[place], size = other, score, min(size + 1, n)
                least = values[n - 1]  # 0 until the list is full
        for place, other in enumerate(best[:size]):
            cited[row, place, 0], cited[row, place, 1] = baskets[other], held * (baskets[other] > 0)
            likeness = overlap[other] * terms.scales[item] * terms.scales[other]
            if 2 * _ALONE * likeness > values[place]:
                cited[row, place, 2], cited[row, place, 3] = shared[other, 0], shared[other, 1]
        for other in met[:found]:
            baskets[other] = users[other] = last_user[other] = 0
            if overlap[other]:
                overlap[other] = shared[other, 0] = shared[other, 1] = 0
