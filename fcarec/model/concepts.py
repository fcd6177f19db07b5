"""Concepts, rules and lattices as the API lists them."""

from dataclasses import dataclass
from typing import Literal

ConceptOrder = Literal["telling", "count", "size", "lift", "cohesion", "stability"]
RuleOrder = Literal["telling", "confidence", "count", "lift"]
LatticeOrder = Literal["size", "count", "concepts"]


@dataclass(frozen=True)
class Step:
    """A cover of a concept: one step broader or narrower."""

    items: tuple[str, ...]
    count: int
    change: tuple[str, ...]  # the items dropped or added, the most common first


@dataclass(frozen=True)
class Related:
    """An item that some of a concept's users have."""

    item: str
    count: int  # the concept's users who have it
    lift: float  # its share of them, over its share of everyone


@dataclass(frozen=True)
class Theme:
    """An attribute value that is more common in a concept than chance would explain."""

    attribute: str
    value: str
    count: int  # the concept's items, or users, that have the value
    of: int
    lift: float


@dataclass(frozen=True)
class ThemePath:
    """Where an attribute value gathers: the stored concepts whose items all have it."""

    attribute: str
    value: str
    concepts: int
    lift: float  # against as many items drawn at random from those in the lattice
    path: tuple[tuple[str, ...], ...]  # the longest chain of such concepts, from broad to narrow


@dataclass(frozen=True)
class ThemePair:
    """Two attribute values that the same users go for, or have."""

    attribute: str
    value: str
    other_attribute: str
    other_value: str
    count: int  # users with both
    lift: float


@dataclass(frozen=True)
class Concept:
    items: tuple[str, ...]
    count: int
    users: tuple[str, ...]
    broader: tuple[Step, ...]
    narrower: tuple[Step, ...]
    broader_total: int  # the step lists may be cut short; these never are
    narrower_total: int
    themes: tuple[Theme, ...]  # from item attributes
    user_themes: tuple[Theme, ...]  # from user attributes
    related: tuple[Related, ...]  # the most telling first
    related_total: int


@dataclass(frozen=True)
class StoredConcept:
    items: tuple[str, ...]
    count: int
    lift: float  # the count, over the count if its items were independent
    cohesion: float  # the count, over the count of its most common item
    stability: float  # intensional: the share of its users' subsets that have just these items
    stability_exact: bool  # False: a lower bound
    users: tuple[str, ...] | None = None  # the extent, if asked for


@dataclass(frozen=True)
class Segment:
    """One of the few concepts that say most about the data."""

    segment: int  # its place in the list, from 1
    name: str
    items: tuple[str, ...]
    count: int  # the users who have all the items
    near_count: int  # those who have more than half
    themes: tuple[Theme, ...]
    user_themes: tuple[Theme, ...]
    users: tuple[str, ...] | None = None  # those who have all, if asked for


@dataclass(frozen=True)
class Member:
    """A user in a segment."""

    segment: int
    name: str  # the segment's
    user: str
    has: int  # how many of its items
    size: int  # how many it has in all


@dataclass(frozen=True)
class Rule:
    premise: tuple[str, ...]
    item: str
    count: int
    premise_count: int
    support: float
    confidence: float
    lift: float


@dataclass(frozen=True)
class Implication:
    """Everyone who has the premise has the conclusion too."""

    premise: tuple[str, ...]
    conclusion: tuple[str, ...]  # without the premise's own items
    count: int  # users with the premise; with none, it implies everything


@dataclass(frozen=True)
class LatticeHead:
    """One lattice of the partition: a maximal concept and all stored concepts inside it."""

    items: tuple[str, ...]
    count: int
    concepts: int
    lattice: int  # its number, from 1, in the order by size
    users: tuple[str, ...] | None = None  # the head's extent, if asked for
