"""Recommendations, and the evidence behind them."""

from dataclasses import dataclass
from typing import Literal, get_args

MethodName = Literal[
    "auto", "weighted", "cascade", "rules", "neighbours", "patterns", "confidence", "popular"
]
METHODS: tuple[MethodName, ...] = get_args(MethodName)


@dataclass(frozen=True, init=False)
class Recommendation:
    user: str | None  # None for a bare list of items
    rank: int
    item: str
    title: str
    score: float
    method: str  # the method that produced this row
    reason: str

    def __init__(
        self,
        user: str | None,
        rank: int,
        item: str,
        title: str,
        score: float,
        method: str,
        reason: str,
    ) -> None:
        # These are made by the million, and a frozen dataclass's own __init__ takes twice as long.
        fields = self.__dict__
        fields["user"], fields["rank"], fields["item"], fields["title"] = user, rank, item, title
        fields["score"], fields["method"], fields["reason"] = score, method, reason


@dataclass(frozen=True)
class Part:
    """One share of a score, with the concept that it comes from."""

    premise: tuple[str, ...]  # empty for the top concept: everyone
    contribution: float
    count: int  # users with the premise and the item
    premise_count: int  # users with the premise
    confidence: float
    lift: float
    note: str  # what else shaped the contribution, in plain words; often empty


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
    item: str
    title: str
    score: float  # the cosine of the two items' extents
    count: int  # users with both
