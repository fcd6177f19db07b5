"""The pieces that reasons are worded from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from fcarec.methods.evidence import Evidence, Reason
from fcarec.model.words import Words

_MOST_NAMED = 3


@dataclass(frozen=True)
class Phrases:
    titles: Sequence[str]  # by item code
    words: Words

    def about_crosses(self, min_rating: float | None) -> Self:
        """For counts taken from a context that keeps only the high ratings."""
        return replace(self, words=self.words.for_crosses(min_rating))

    def listed(self, items: Sequence[int], total: int | None = None) -> str:
        """`A`, `A and B` or `A, B and 5 more`. `total` is given where `items` are only some."""
        total = len(items) if total is None else total
        if total == 1 and len(items):
            return self.titles[items[0]]
        shown = items[: min(total, _MOST_NAMED - (total > _MOST_NAMED))]
        names = [self.titles[item] for item in shown]
        if rest := total - len(names):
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

    def rule(self, evidence: Evidence, premise: Sequence[int] | None = None) -> Reason:
        """The reason of a rule: its counts, and its premise or else the evidence's one item."""
        named = self.listed([evidence.item] if premise is None else premise, evidence.size)
        return reason(self.counted(evidence.count, evidence.premise_count, named), evidence)

    def lately(self, evidence: Evidence) -> Reason:
        """The empty premise's reason: `size` of the item's users are of the last `key` days."""
        text = self.counted(evidence.count, evidence.premise_count)
        recent = f", {evidence.size:,} of them in the last {evidence.key} days"
        return reason(text + recent if evidence.size else text, evidence)


def reason(text: str, evidence: Evidence, attribute: str | None = None) -> Reason:
    return Reason(text, evidence.item, attribute, evidence.count, evidence.premise_count)
