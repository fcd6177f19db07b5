"""The pieces that reasons are worded from."""

from collections.abc import Sequence
from dataclasses import dataclass

from fcarec.model.words import Words


@dataclass(frozen=True)
class Phrases:
    titles: Sequence[str]  # by item code
    words: Words

    def listed(self, items: Sequence[int], most: int = 3) -> str:
        """`A`, `A and B`, `A, B and C`, or `A, B and 5 more`."""
        names = [self.titles[item] for item in items[:most]]
        if len(items) > most:
            names[-1] = f"{len(items) - most + 1} more"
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
