"""One version of the database, with wording that fits its data. Only workers query it."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from fcarec.model.concepts import Segment
from fcarec.model.settings import BuildSettings
from fcarec.model.text import some
from fcarec.model.words import WORDS
from fcarec.tui.cells import Titles

if TYPE_CHECKING:
    from fcarec.api.database import Database

_NAMED = 12  # a concept may hold thousands of items, and no line has room for more than this


class DataSource:
    """A new one is made whenever the file changes, so it also serves as a key for caches."""

    def __init__(self, db: "Database", all_ratings: bool = False) -> None:
        self.db = db
        self.version = db.version()
        self.info = db.info()
        self.title = cache(db.title)
        self.words = WORDS[self.info.kind]
        self.settings = self.info.settings or BuildSettings()
        self.cross_verb = self.words.for_crosses(
            None if all_ratings else self.settings.min_rating
        ).verb
        self.user_noun = "user" if self.words.person == "person" else self.words.person

    @cached_property
    def everyone(self) -> int:
        """The top concept's count, which leaves out those with nothing since the build's cutoff."""
        return self.info.users if self.settings.since is None else self.db.concept(n=1).count

    @cached_property
    def universal(self) -> frozenset[str]:
        """The items that everyone has."""
        return frozenset(self.db.concept(n=1).items)

    def walked(self, all_ratings: bool) -> "DataSource":
        """With `all_ratings`, the same file with groups of all who rated, whatever they gave."""
        return self._all_ratings if all_ratings and self.settings.min_rating is not None else self

    @cached_property
    def _all_ratings(self) -> "DataSource":
        from fcarec.api.all_ratings import AllRatings  # loads DuckDB

        return DataSource(AllRatings(self.db.path), all_ratings=True)

    @cached_property
    def segments(self) -> Sequence[Segment]:
        return self.db.segments(0) if self.info.built else ()

    def names(self, items: Sequence[str], nothing: str = "") -> Titles:
        return Titles(tuple(map(self.title, items[:_NAMED])), len(items), nothing)

    def people(self, count: int) -> str:
        return some(count, self.words.person, self.words.people)

    def item_count(self, count: int) -> str:
        """How many items a user has. Unlike ratings, purchases can outnumber them."""
        return some(count, "rating" if self.info.kind == "ratings" else "item")

    def user_label(self, user: str | None) -> str:
        return "your basket" if user is None else f"{self.user_noun} {user}"

    def group(self, items: Sequence[str], count: int) -> str:
        """A concept in plain words: `the 84 people who rated Alien and Brazil`."""
        if not items:
            return f"all {self.people(count)}"
        return f"the {self.people(count)} {self.words.who} {self.cross_verb} {self.names(items)}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves ids and titles as they are."""
    return text[:1].upper() + text[1:]


def attribute_text(attribute: str) -> str:
    """`category=Bags, word=lunch` as `category Bags and "lunch"`."""
    terms = (term.partition("=") for term in re.split(r", (?=[^,=]+=)", attribute))
    return " and ".join(f'"{v}"' if name == "word" else f"{name} {v}" for name, _, v in terms)


def lift_text(lift: float) -> str:
    return f"{lift:.1f}×" if lift < 100 else f"{lift:,.0f}×" if lift < 1e5 else f"{lift:.0e}×"


def values_of(attributes: dict[str, tuple[str, ...]]) -> str:
    return " · ".join(", ".join(values) for values in attributes.values() if values)
