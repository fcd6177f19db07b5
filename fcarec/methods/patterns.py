"""`patterns`: find the stored concepts that best match the history, and offer their other items.

A concept qualifies if it shares at least `min_match` items with the history and has at least
`min_new` others. An item's score is the most matches of a qualifying concept that holds it. Ties go
to that concept's count, then to the item that more concepts hold, then to its id.
"""

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice, Mask, Offsets
from fcarec.jit import tiered
from fcarec.lattice import partition
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason, Records
from fcarec.methods.phrases import Phrases, reason
from fcarec.model.options import RecommendOptions
from fcarec.model.text import some

MIN_MATCH = 1
MIN_NEW = 1


class Patterns:
    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice
        self._heads = partition.heads(lattice)
        self._above = _forest(lattice)
        # One long concept can fill a list, and in the order of their ids its items are no guide.
        self._holders = lattice.intents.column_counts()
        # Of concepts with equal matches, the last here is the best: most users, then fewest items.
        self._by_merit = np.lexsort((-lattice.intents.sizes, lattice.counts))
        self._merit = np.argsort(self._by_merit)

    def rank(self, query: Query) -> Ranking:
        ranking = Ranking.empty(query)
        for row in range(len(query.events)):
            has = _marks(query, row)
            wanted = query.allowed if query.include_seen else query.allowed & ~has
            offers = self._offers(has, wanted, query.options)
            items, matches, concepts = (part[: query.n] for part in offers)
            ranking.items[row, : len(items)] = items
            ranking.scores[row, : len(items)] = matches
            self._note(concepts, has, ranking.evidence[row, : len(items)])
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        words, count = phrases.words, evidence.count
        people = f"1 {words.person}" if count == 1 else f"{count:,} {words.people} all"
        items = some(self._lattice.intents.sizes[evidence.key], "item")
        group = f"a set of {items} that {people} {words.verb}"
        if not evidence.size:
            return reason(f"In {group}", evidence)
        matched = phrases.listed([evidence.item], evidence.size)
        return reason(f"Matches {matched} in {group}", evidence)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        has = _marks(query, 0)
        _, matches, concepts = self._offers(has, np.arange(len(has)) == item, query.options)
        if not len(concepts):
            return []
        intent = self._lattice.intents.row(concepts[0])
        note = f"matched in a concept of {len(intent):,} items"
        return [Share(intent[has[intent]].tolist(), float(matches[0]), note)]

    def _offers(
        self, has: Mask, wanted: Mask, options: RecommendOptions
    ) -> tuple[Offsets, Offsets, Offsets]:
        """The wanted items that some concept offers, best first, with its matches and its id."""
        min_match = MIN_MATCH if options.min_match is None else options.min_match
        min_new = MIN_NEW if options.min_new is None else options.min_new
        intents, above, span = self._lattice.intents, self._above, max(len(self._merit), 1)
        best, stack = np.full(len(has), -1), np.empty((len(intents), 2), np.int32)
        stack[: len(self._heads), 0] = self._heads
        stack[: len(self._heads), 1] = min(min_match, len(has) + 1)
        _climb.sized(2 * len(intents.indices))(
            stack, len(self._heads), above.indptr, above.indices,
            intents.indptr, intents.indices.view(np.uint32), self._merit,
            has, min(min_new, len(has) + 1), best,
        )  # fmt: skip
        items = np.flatnonzero((best >= 0) & wanted)
        matches, concepts = best[items] // span, self._by_merit[best[items] % span]
        order = np.lexsort((-self._holders[items], -self._lattice.counts[concepts], -matches))
        return items[order], matches[order], concepts[order]

    def _note(self, concepts: Offsets, has: Mask, evidence: Records) -> None:
        """All of a concept's users have its matched items and the offered one."""
        intents = self._lattice.intents.take(concepts)
        matched = intents.keep(has[intents.indices])
        evidence["kind"], evidence["key"], evidence["size"] = Premise.ITEMS, concepts, matched.sizes
        evidence["count"] = evidence["premise_count"] = self._lattice.counts[concepts]
        named = matched.sizes > 0
        evidence["item"][named] = matched.indices[matched.indptr[:-1][named]]


def _marks(query: Query, row: int) -> Mask:
    has = np.zeros(len(query.allowed), np.bool_)
    has[query.events.rows.row(row)] = True
    return has


def _forest(lattice: Lattice) -> Csr:
    """The edges upwards, cut down so that each concept is reached from just one narrower one.

    That loses nothing: where a concept qualifies, so does every concept under it.
    """
    narrower = lattice.narrower
    linked = narrower.sizes > 0
    return Csr.from_sizes(
        linked, narrower.indices[narrower.indptr[:-1][linked]], len(lattice)
    ).transposed


@tiered
def _climb(
    stack: Codes,
    height: int,
    above_starts: Offsets,
    above: Codes,
    intent_starts: Offsets,
    intent_items: Codes,
    merit: Offsets,
    has: Mask,
    min_new: int,
    best: Offsets,
) -> None:
    """Go up from the heads on the stack, and note the best qualifying concept for each item.

    Beside each concept on the stack stand the matches that it needs. Above a head, those are the
    head's own: with fewer, it would lose all its items to the head.
    """
    while height:
        height -= 1
        concept, needed, matches = stack[height, 0], stack[height, 1], 0
        intent = intent_items[intent_starts[concept] : intent_starts[concept + 1]]
        for item in intent:
            matches += int(has[item])
        if matches < needed or len(intent) - matches < min_new:
            continue  # nothing above has more matches, or more new items
        worth = matches * len(merit) + merit[concept]
        for item in intent:
            if best[item] < worth:
                best[item] = worth
        for edge in range(above_starts[concept], above_starts[concept + 1]):
            stack[height, 0], stack[height, 1] = above[edge], matches
            height += 1
