"""The pieces that reasons are worded from."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from typing import Self

from fcarec.model.words import Words


@dataclass(frozen=True)
class Phrases:
    titles: Sequence[str]  # by item code
    words: Words
    disliked: Set[int] = frozenset()  # by the person addressed

    def about_crosses(self, min_rating: float | None) -> Self:
        """For counts taken from a context that keeps only the high ratings."""
        return replace(self, words=self.words.for_crosses(min_rating))

    def listed(self, items: Sequence[int], most: int = 3) -> str:
        """`A`, `A and B` or `A, B and 5 more`. A disliked item is counted, but never named."""
        named = [item for item in items if item not in self.disliked]
        names = [self.titles[item] for item in named[: most - (len(items) > most)]]
        if (rest := len(items) - len(names)) and not names:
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
