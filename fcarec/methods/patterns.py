"""`patterns`: find the stored concepts that best match the history, and offer their other items.

A concept qualifies if it shares at least `min_match` items with the history and has at least
`min_new` others. An item's score is the most matches of a qualifying concept that holds it. Ties go
to that concept's count, then to the item that more concepts hold, then to its id.
"""

from collections.abc import Sequence

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice, Mask, Offsets
from fcarec.errors import UsageError
from fcarec.jit import tiered
from fcarec.lattice import partition
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.phrases import Phrases
from fcarec.model.text import some

MIN_MATCH = 1
MIN_NEW = 1


class Patterns:
    """An item's evidence is its concept, the number of matches, and two of the matched items."""

    name = "patterns"

    def __init__(
        self, lattice: Lattice, min_match: int | None = None, min_new: int | None = None
    ) -> None:
        self._min_match = MIN_MATCH if min_match is None else min_match
        self._min_new = MIN_NEW if min_new is None else min_new
        for option, value in (("match", self._min_match), ("new", self._min_new)):
            if value < 0:
                raise UsageError(f"--min-{option} is {value}.", "It must be 0 or more.")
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
            items, matches, concepts = (part[: query.n] for part in self._offers(has, wanted))
            ranking.items[row, : len(items)] = items
            ranking.scores[row, : len(items)] = matches
            evidence = ranking.evidence[row, : len(items)]
            evidence[:, 0], evidence[:, 1] = concepts, matches
            if len(items):
                evidence[:, 2:] = self._named(concepts, _liked(query, row))
        return ranking

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        concept, matches, *named = evidence
        size, count = self._lattice.intents.sizes[concept], self._lattice.counts[concept]
        words = phrases.words
        people = f"1 {words.person}" if count == 1 else f"{count:,} {words.people} all"
        items = some(size, "item")
        group = f"a set of {items} that {people} {words.verb}"
        return f"Matches {phrases.listed(named, matches)} in {group}" if matches else f"In {group}"

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        has = _marks(query, 0)
        _, matches, concepts = self._offers(has, np.arange(len(has)) == item)
        if not len(concepts):
            return []
        intent = self._lattice.intents.row(concepts[0])
        note = f"matched in a concept of {len(intent):,} items"
        return [Share(intent[has[intent]].tolist(), float(matches[0]), note)]

    def _offers(self, has: Mask, wanted: Mask) -> tuple[Offsets, Offsets, Offsets]:
        """The wanted items that some concept offers, best first, with its matches and its id."""
        intents, above, span = self._lattice.intents, self._above, max(len(self._merit), 1)
        best, stack = np.full(len(has), -1), np.empty((len(intents), 2), np.int32)
        stack[: len(self._heads), 0] = self._heads
        stack[: len(self._heads), 1] = min(self._min_match, len(has) + 1)
        _climb.sized(2 * len(intents.indices))(
            stack, len(self._heads), above.indptr, above.indices,
            intents.indptr, intents.indices.view(np.uint32), self._merit,
            has, min(self._min_new, len(has) + 1), best,
        )  # fmt: skip
        items = np.flatnonzero((best >= 0) & wanted)
        matches, concepts = best[items] // span, self._by_merit[best[items] % span]
        order = np.lexsort((-self._holders[items], -self._lattice.counts[concepts], -matches))
        return items[order], matches[order], concepts[order]

    def _named(self, concepts: Offsets, liked: Mask) -> Codes:
        """The first two liked items of each concept, or -1."""
        intents = self._lattice.intents.take(concepts)
        matched = intents.keep(liked[intents.indices])
        entries = matched.indptr[:-1, None] + np.arange(2)
        entries[entries >= matched.indptr[1:, None]] = -1
        named: Codes = np.append(matched.indices, np.int32(-1))[entries]
        return named


def _marks(query: Query, row: int) -> Mask:
    has = np.zeros(len(query.allowed), np.bool_)
    has[query.events.rows.row(row)] = True
    return has


def _liked(query: Query, row: int) -> Mask:
    history = query.events.block(row, row + 1).newest
    liked = np.zeros(len(query.allowed), np.bool_)
    liked[history.rows.indices] = history.liked
    return liked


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
