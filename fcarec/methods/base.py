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

    @classmethod
    def empty(cls, query: Query) -> Self:
        shape = (len(query.events), query.n)
        evidence = np.full((*shape, EVIDENCE), -1, np.int32)
        return cls(np.full(shape, -1, np.int32), np.zeros(shape), evidence)

    def take(self, rows: Offsets) -> Self:
        return type(self)(self.items[rows], self.scores[rows], self.evidence[rows])

    def put(self, rows: Offsets, other: Self) -> None:
        self.items[rows], self.scores[rows] = other.items, other.scores
        self.evidence[rows] = other.evidence


@dataclass(frozen=True)
class Share:
    """One part of a score, and the premise that it is owed to."""

    premise: Sequence[int]
    contribution: float
    note: str = ""


class Method(Protocol):
    """A method is safe to call from several threads, and never pads a short list."""

    @property
    def name(self) -> str: ...

    def rank(self, query: Query) -> Ranking: ...

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        """One line for a person, from the evidence that `rank` attached to an item."""

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        """The parts that add up to the score that `rank` gives `item` for the first history."""
