"""`similar`: the items that go with one item, by the evidence for it.

    surprise = o ln(o / e) - o + e      for `o` users with both, where chance would give `e`
    score    = surprise * (1 + 2 * likeness) + 3 * likeness

Surprise grows with the count, so a coincidence has little, and with the lift, so a bestseller has
little. Likeness is the cosine of the two items' attributes and title words, the rare ones counting
most. It alone speaks for an item with fewer than three users.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.arrays.attributes import Attributes
from fcarec.arrays.terms import WORD
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases, reason
from fcarec.model.recommendations import MIN_USERS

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
    items: Codes
    holder_starts: Offsets  # each item's baskets
    holders: Codes
    users: Codes  # of each basket
    is_common: Mask  # the item has enough users to be counted
    fame: Offsets  # each item's place among the best sellers, which settles ties


class _Terms(NamedTuple):
    starts: Offsets  # each item's terms, the rarest first
    terms: Codes
    holder_starts: Offsets  # each term's items
    holders: Codes
    weights: Floats  # of each term
    scales: Floats  # of each item: one over its terms' norm


class _Tally(NamedTuple):
    """Scratch, with a value for each item."""

    met: Codes  # the items that the others have values for
    baskets: Codes
    users: Codes
    last_user: Codes
    overlap: Floats
    shared: Codes  # the two rarest terms in common, each plus 1


class Similar:
    """Ranks for a query whose `users` are the items in question."""

    def __init__(self, baskets: Baskets, user_counts: Offsets, terms: Attributes) -> None:
        rows, columns = baskets.rows, baskets.rows.transposed
        by_fame = np.argsort(-user_counts, kind="stable")
        self._labels = terms.labels
        self._terms = _terms(terms.rows, by_fame)
        self._sales = _Sales(
            rows.indptr,
            rows.indices,
            columns.indptr,
            columns.indices,
            baskets.users,
            user_counts >= MIN_USERS,
            np.argsort(by_fame),
        )
        self._steps = 4 * np.bincount(rows.indices, rows.sizes.repeat(rows.sizes), rows.width)

    def rank(self, query: Query) -> Ranking:
        ranking, width = Ranking.empty(query), len(query.allowed)
        met, baskets, users, last_user = np.zeros((4, width), np.int32)
        shared = np.zeros((width, 2), np.int32)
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
        words = " and ".join(f"“{value}”" for name, value in labels if name == WORD)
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
    items, scales = by_fame[holders.indices].astype(np.int32), 1 / np.maximum(norms, 1e-9)
    return _Terms(rows.indptr, rarest_first, holders.indptr, items, weights, scales)


@tiered
def _tally(item: int, sales: _Sales, terms: _Terms, tally: _Tally) -> int:
    """Count what each other item has in common with this one, and return how many were met."""
    met, baskets, users, last_user, overlap, shared = tally
    found = 0
    if sales.is_common[item]:
        for basket in sales.holders[sales.holder_starts[item] : sales.holder_starts[item + 1]]:
            user = sales.users[basket] + 1
            for other in sales.items[sales.starts[basket] : sales.starts[basket + 1]]:
                if not baskets[other]:
                    met[found] = other
                    found += 1
                baskets[other] += 1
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
    starts, fame, n = sales.holder_starts, sales.fame, items.shape[1]
    for row, item in enumerate(asked):
        found, size, held = _tally(item, sales, terms, tally), 0, starts[item + 1] - starts[item]
        best, values = items[row], scores[row]
        for other in met[:found]:
            likeness = overlap[other] * terms.scales[item] * terms.scales[other]
            both, surprise = baskets[other], 0.0
            expected = held * (starts[other + 1] - starts[other]) / max(len(sales.users), 1)
            if users[other] >= _MIN_SHARED and sales.is_common[other] and both >= expected:
                surprise = max(both * math.log(both / expected) - both + expected, 0.0)
            else:
                baskets[other] = 0
            score = surprise * (1 + _WITH_SURPRISE * likeness) + _ALONE * likeness
            if other == item or not allowed[other] or not (baskets[other] or likeness):
                continue
            place = size
            while place and (values[place - 1], fame[other]) < (score, fame[best[place - 1]]):
                if place < n:
                    best[place], values[place] = best[place - 1], values[place - 1]
                place -= 1
            if place < n:
                best[place], values[place], size = other, score, min(size + 1, n)
        for place, other in enumerate(best[:size]):
            cited[row, place, 0], cited[row, place, 1] = baskets[other], held * (baskets[other] > 0)
            likeness = overlap[other] * terms.scales[item] * terms.scales[other]
            if 2 * _ALONE * likeness > values[place]:
                cited[row, place, 2], cited[row, place, 3] = shared[other, 0], shared[other, 1]
        for other in met[:found]:
            baskets[other] = users[other] = last_user[other] = 0
            overlap[other] = shared[other, 0] = shared[other, 1] = 0
