"""Recommendations, and the evidence behind them."""

from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

MIN_USERS = 3
"""What fewer users than this share is their own history, and no pattern."""

Details = dict[str, str | None]
"""The columns of the catalogue that the option `show` asked for, as they were given."""


@dataclass(frozen=True)
class Recommendation:
    user: str | None  # None for a bare list of items
    rank: int
    item: str
    title: str
    score: float
    method: str  # the method that produced this row
    reason: str
    # The facts in the reason: `count` of the `premise_count` users with its premise have the item.
    because_item: str | None
    because_attribute: str | None  # such as "genre=Comedy", or "word=regency" from the titles
    count: int
    premise_count: int
    details: Details = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Unknown:
    """What the option `allow_unknown` passed over."""

    user: str | None = None
    items: tuple[str, ...] = ()


class UserList(list[T]):
    """The rows for one user or basket."""

    unknown: Unknown | None = None


@dataclass(frozen=True)
class Part:
    """One share of a score, with the concept that it comes from."""

    premise: tuple[str, ...]  # items; with no `attribute` either, it is everyone
    contribution: float
    count: int  # users with the premise and the item
    premise_count: int  # users with the premise
    confidence: float
    lift: float
    note: str  # what else shaped the contribution, in plain words; often empty
    attribute: str | None = None  # the premise, where it is not made of items


@dataclass(frozen=True)
class SupportingConcept:
    """Counts that a person can check: `count` of the `premise_count` users have the item."""

    premise: tuple[str, ...]
    count: int
    premise_count: int
    item_count: int  # users with the item, of all `users`
    users: int
    text: str


@dataclass(frozen=True)
class Neighbour:
    user: str
    similarity: float
    rating: float | None
    common: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    user: str | None
    item: str
    title: str
    score: float | None  # None where the method has nothing to say about the item
    method: str
    reason: str
    parts: tuple[Part, ...]  # largest first; the contributions add up to the score
    supporting: SupportingConcept | None
    neighbours: tuple[Neighbour, ...]  # only for `neighbours`


@dataclass(frozen=True)
class Prediction:
    user: str
    item: str
    title: str
    rating: float | None  # None without a neighbour
    neighbours: tuple[Neighbour, ...]


@dataclass(frozen=True)
class SimilarItem:
    for_item: str
    rank: int
    item: str
    title: str
    score: float
    reason: str
    because_attribute: str | None  # what the two share, where that is the larger part
    # `count` of the `premise_count` users with `for_item` have the item; with `same_order`, orders.
    # Both are 0 for a row that rests on the catalogue alone.
    count: int
    premise_count: int
    details: Details = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Prospect:
    """A user in an item's audience. The other fields are those of a `Recommendation`."""

    user: str
    rank: int
    item: str
    score: float
    method: str
    reason: str
    because_item: str | None
    because_attribute: str | None
    count: int
    premise_count: int


@dataclass(frozen=True)
class Reminder:
    """An item that a user buys regularly, and is due to buy again."""

    user: str
    item: str
    title: str
    last: str  # the date of the latest purchase: ISO 8601, UTC
    interval_days: int  # the median gap between purchases
    due: str  # `last` plus the interval
    count: int  # the days on which they bought it
    reason: str
    details: Details = field(default_factory=dict, hash=False)
