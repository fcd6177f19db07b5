"""The pieces that reasons are worded from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from fcarec.arrays import Events
from fcarec.model.words import Words

UNNAMED = -2
"""Stands for an item that is to be counted but not named."""


@dataclass
class Phrases:
    titles: Sequence[str]  # by item code
    words: Words
    histories: Events | None = None  # whose row `row` is that of the person addressed
    row: int = 0

    @cached_property
    def disliked(self) -> frozenset[int]:
        if (events := self.histories) is None or events.ratings is None:
            return frozenset()
        span = events.rows.span(self.row)
        items = events.rows.indices[span][events.is_newest[span] & ~events.liked[span]]
        return frozenset(items.tolist())

    def to(self, histories: Events, row: int = 0) -> Self:
        return type(self)(self.titles, self.words, histories, row)

    def about_crosses(self, min_rating: float | None) -> Self:
        """For counts taken from a context that keeps only the high ratings."""
        return replace(self, words=self.words.for_crosses(min_rating))

    def listed(self, items: Sequence[int], total: int | None = None, most: int = 3) -> str:
        """`A`, `A and B` or `A, B and 5 more`. A disliked item is counted, but never named.

        `total` is for evidence that had room for only some of the items.
        """
        total = len(items) if total is None else total
        named = [item for item in items[:total] if item >= 0 and item not in self.disliked]
        names = [self.titles[item] for item in named[: most - (total > most)]]
        if (rest := total - len(names)) and not names:
            return f"the same {rest} items" if rest > 1 else "the same item"
        if rest:
            names.append(f"{rest} more")
        return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)

    def counted(self, count: int, premise_count: int, premise: str = "") -> str:
        """`63 of the 84 people who rated Alien also rated it`; without a premise, of everyone."""
        words = self.words
        people = words.person if premise_count == 1 else words.people
        if not premise:
            return f"{count:,} of all {premise_count:,} {people} {words.verb} it"
        return (
            f"{count:,} of the {premise_count:,} {people} {words.who} {words.verb} {premise}"
            f" also {words.verb} it"
        )
