"""What every method takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from fcarec.arrays import Codes, Events, Floats, Mask, Offsets
from fcarec.methods.phrases import Phrases

EVIDENCE = 4
"""How many whole numbers a method may attach to a ranked item, to word its reason later."""


@dataclass(frozen=True)
class Query:
    """A block of histories to rank for. One user is a block of one."""

    events: Events  # a row for each history; the current basket is its newest order, unrated
    users: Codes  # whose history each row is; -1 for a stranger
    allowed: Mask  # the items that may be recommended
    n: int  # at least 1, and at most the number of items
    include_seen: bool = False


@dataclass(frozen=True)
class Ranking:
    """For each history, up to `n` items, best first and ties by code; -1 pads a short list."""

    items: Codes  # (histories, n)
    scores: Floats  # (histories, n)
    evidence: Codes  # (histories, n, EVIDENCE)
    sources: Codes  # (histories, n): which method of a chain gave the row; else 0

    @classmethod
    def empty(cls, query: Query) -> Self:
        shape = (len(query.events), query.n)
        items, evidence = np.empty(shape, np.int32), np.empty((*shape, EVIDENCE), np.int32)
        items.fill(-1)  # a third of the cost of np.full, which a lone query would notice
        evidence.fill(-1)
        return cls(items, np.zeros(shape), evidence, np.zeros(shape, np.int32))

    def take(self, rows: Offsets | tuple[Offsets, Offsets]) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def put(self, rows: Offsets, other: Self) -> None:
        for column, given in zip(vars(self).values(), vars(other).values(), strict=True):
            column[rows] = given


@dataclass(frozen=True)
class Share:
    """One part of a score, and the premise that it is owed to."""

    premise: Sequence[int]
    contribution: float
    note: str = ""


class Ranker(Protocol):
    """Safe to call from several threads."""

    @property
    def name(self) -> str: ...

    def rank(self, query: Query) -> Ranking: ...


class Method(Ranker, Protocol):
    """A ranker that can say why. It never pads a short list."""

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        """One line for a person, from the evidence that `rank` attached to an item."""

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        """The parts that add up to the score that `rank` gives `item` for the first history."""
