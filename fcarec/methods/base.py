"""What every method takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

import numpy as np

from fcarec.arrays import Codes, Events, Floats, Mask, Offsets
from fcarec.methods.evidence import Evidence, Reason, Records, blank
from fcarec.methods.phrases import Phrases
from fcarec.model.options import RecommendOptions


@dataclass(frozen=True)
class Query:
    """A block of histories to rank for. One user is a block of one."""

    events: Events  # a row for each history, with any basket added by `Events.with_basket`
    users: Codes  # whose history each row is; -1 for a stranger
    allowed: Mask  # the items that may be recommended
    n: int  # at least 1, and at most the number of items
    options: RecommendOptions = field(default_factory=RecommendOptions)
    with_evidence: bool = True  # False lets a method leave it blank

    @property
    def include_seen(self) -> bool:
        return self.options.include_seen

    def take(self, rows: Offsets) -> Self:
        return replace(self, events=self.events.take(rows), users=self.users[rows])


@dataclass(frozen=True)
class Ranking:
    """For each history, up to `n` items, best first and ties by code; -1 pads a short list.

    Every array has the shape (histories, n).
    """

    items: Codes
    scores: Floats
    evidence: Records
    sources: Codes  # which method of a chain gave the row; else 0

    @classmethod
    def empty(cls, query: Query) -> Self:
        shape = (len(query.events), query.n)
        items = np.full(shape, -1, np.int32)
        return cls(items, np.zeros(shape), blank(shape), np.zeros(shape, np.int32))

    def take(self, rows: Offsets | tuple[Offsets, Offsets]) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def put(self, rows: Offsets, other: Self) -> None:
        for column, given in zip(vars(self).values(), vars(other).values(), strict=True):
            column[rows] = given

    def beside(self, other: Self) -> Self:
        """Each list followed by the other's, with -1 for the items that it has already."""
        rows = np.arange(len(self.items))[:, None] << 32
        other.items[np.isin(rows + other.items, rows + self.items)] = -1
        columns = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*map(np.hstack, columns))


@dataclass(frozen=True)
class Share:
    """One part of a score, and the premise that it is owed to."""

    premise: Sequence[int]  # items
    contribution: float
    note: str = ""
    attribute: str | None = None  # a premise that is not made of items, such as "genre=Comedy"
    premise_count: int = 0  # these two are given with `attribute`; else they are counted afresh
    count: int = 0


class Ranker(Protocol):
    """Safe to call from several threads."""

    def rank(self, query: Query) -> Ranking: ...


class Method(Ranker, Protocol):
    """A ranker that can say why. It never pads a short list."""

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        """Word the evidence that `rank` attached to an item."""

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        """The parts that add up to the score that `rank` gives `item` for the first history."""
