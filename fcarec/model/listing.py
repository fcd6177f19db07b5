"""Pages of long lists, and the rows of the user and item lists."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Page(list[T]):
    """Some rows of a longer list, which holds `total` of them."""

    def __init__(self, rows: Iterable[T], total: int) -> None:
        super().__init__(rows)
        self.total = total


@dataclass(frozen=True)
class User:
    user: str
    count: int  # the items that they have
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Item:
    item: str
    title: str
    count: int  # the users who have it
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class Rating:
    item: str
    title: str
    rating: float | None
    time: str | None  # ISO 8601, UTC
    liked: bool


@dataclass(frozen=True)
class HiddenItem:
    item: str
    title: str
