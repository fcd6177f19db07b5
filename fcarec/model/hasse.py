"""A Hasse diagram, before it is laid out."""

from dataclasses import dataclass
from typing import Literal

MAX_DRAWN = 2_000
"""The most concepts in one diagram."""

Labels = Literal["reduced", "full"]


@dataclass(frozen=True)
class FigureStyle:
    labels: Labels = "reduced"  # each name once, or every concept's whole extent and intent
    counts: bool = True
    caption: bool = True


@dataclass(frozen=True)
class Hasse:
    """A piece of the lattice to draw. A concept is its place in the first three fields."""

    intents: tuple[tuple[str, ...], ...]  # the shortest first
    counts: tuple[int, ...]
    own_users: tuple[tuple[str, ...], ...]  # the users whose items are exactly each intent
    edges: tuple[tuple[int, int], ...]  # covers, from the broader concept to the narrower
    focus: int | None  # the concept that it is drawn around
    left_out: int  # covers of the focus that did not fit
    whole: bool  # all stored concepts, rather than a neighbourhood
    extents: tuple[tuple[str, ...], ...] = ()  # each concept's users; only for full labels
    steps: tuple[tuple[int, str], ...] = ()  # telling steps: a concept, and the item added
