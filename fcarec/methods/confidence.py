"""`confidence`: an item's score is its share of the users of the history's own concept.

That is the confidence of the rule `history -> item`, stored or not, so `--min-score` asks for a
precision. Few users have all of a long history. Its items are therefore taken rarest first, and
one is passed over if it would leave too few users to judge by.
"""

import numpy as np

from fcarec.arrays import Codes, Mask, Offsets
from fcarec.jit import tiered
from fcarec.lattice.context import Context
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases

FAIR_USERS = 20


class Confidence:
    """A reason names the premise's rarest item."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._floor = min(max(context.users // 10, 2), FAIR_USERS)

    def rank(self, query: Query) -> Ranking:
        ranking = Ranking.empty(query)
        for row in range(len(query.events)):
            history = query.events.block(row, row + 1).newest
            premise, users, counts = self._concept(history.rows.indices, len(query.allowed))
            wanted = query.allowed & (counts > 0)
            wanted[history.rows.indices] &= query.include_seen
            items = np.flatnonzero(wanted)
            items = items[np.argsort(-counts[items], kind="stable")[: query.n]]
            ranking.items[row, : len(items)] = items
            ranking.scores[row, : len(items)] = counts[items] / users
            evidence = ranking.evidence[row, : len(items)]
            evidence["count"], evidence["premise_count"] = counts[items], users
            if len(premise):
                evidence["kind"], evidence["size"] = Premise.ITEMS, len(premise)
                evidence["item"] = premise[0]
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return phrases.rule(evidence)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        premise, users, counts = self._concept(
            np.unique(query.events.rows.row(0)), len(query.allowed)
        )
        return [Share(premise.tolist(), float(counts[item] / users))] if counts[item] else []

    def _concept(self, history: Codes, width: int) -> tuple[Codes, int, Offsets]:
        """The items taken, how many users have them all, and how many of those have each item."""
        rows, columns = self._context.rows, self._context.columns
        items = history[history < rows.width]
        items = items[np.argsort(columns.sizes[items], kind="stable")]
        taken, held = np.zeros(len(items), np.bool_), np.zeros(len(rows), np.int32)
        narrow = _narrow.sized(2 * int(columns.sizes[items].sum()))
        narrow(items, columns.indptr, columns.indices, self._floor, held, taken)
        counts = np.zeros(width, np.int64)
        if not taken.any():
            counts[: rows.width] = columns.sizes
            return items[taken], len(rows), counts
        users = np.flatnonzero(held == taken.sum())
        _count.sized(int(rows.sizes[users].sum()))(users, rows.indptr, rows.indices, counts)
        return items[taken], len(users), counts


@tiered
def _narrow(
    items: Codes, starts: Offsets, holders: Codes, floor: int, held: Codes, taken: Mask
) -> None:
    """Take each item that leaves enough users. `held` counts the taken items that a user has."""
    size = 0
    for place, item in enumerate(items):
        users, left = holders[starts[item] : starts[item + 1]], 0
        for user in users:
            left += int(held[user] == size)
        if left >= floor:
            for user in users:
                held[user] += 1
            taken[place] = True
            size += 1


@tiered
def _count(users: Offsets, starts: Offsets, items: Codes, counts: Offsets) -> None:
    for user in users:
        for item in items[starts[user] : starts[user + 1]]:
            counts[item] += 1
