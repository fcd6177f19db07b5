"""Plain words that fit the data: people rate films, but baskets hold goods."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Words:
    person: str
    people: str
    who: str  # the relative pronoun for `people`
    verb: str  # past tense: "people who *rated* it"
    event: str
    events: str

    def for_crosses(self, min_rating: float | None) -> Self:
        """Where only high ratings are crosses, to count them as "rated" would be untrue."""
        return self if min_rating is None else replace(self, verb="liked")


WORDS = {
    "ratings": Words("person", "people", "who", "rated", "rating", "ratings"),
    "purchases": Words("customer", "customers", "who", "bought", "purchase", "purchases"),
    "baskets": Words("basket", "baskets", "that", "held", "item", "items"),
    "views": Words("person", "people", "who", "viewed", "view", "views"),
    "pairs": Words("person", "people", "who", "chose", "item", "items"),
    "context": Words("object", "objects", "that", "had", "cross", "crosses"),
}
"""By the `kind` of data, which `import` records."""
