"""What a method notes about each item that it ranks, so that the reason can be worded later."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Premise(IntEnum):
    """What a recommendation follows from."""

    EVERYONE = 0  # the empty premise
    ITEMS = 1  # items of the user's history
    ATTRIBUTES = 2  # a concept of the catalogue, or an attribute of the user
    OWN = 3  # the user's own events with the recommended item
    NEIGHBOURS = 4  # similar users
    INTEREST = 5  # an item that the user looked at, or put aside


class Evidence(NamedTuple):
    """`count` of the `premise_count` users with the premise also have the item."""

    kind: int  # a `Premise`
    count: int  # type: ignore[assignment]  # hides tuple.count
    premise_count: int
    item: int  # the item of the history to name; -1 for none
    size: int  # how many of the user's items, or events, the premise stands for
    key: int  # the method's own number for the rule, concept or event; -1 for none


EVIDENCE = np.dtype([(field, np.int32) for field in Evidence._fields])
"""`Evidence` as an array element."""

Records = NDArray[Any]
"""An array of `EVIDENCE`."""


def blank(shape: tuple[int, ...]) -> Records:
    """Evidence from the empty premise, with no counts."""
    records = np.zeros(shape, EVIDENCE)
    records["item"] = records["key"] = -1
    return records


class Reason(NamedTuple):
    """One line for a person, and the facts in it."""

    text: str
    because_item: int  # -1 for none
    because_attribute: str | None
    count: int  # type: ignore[assignment]
    premise_count: int
