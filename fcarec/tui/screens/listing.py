"""What the browser needs to know of a list: how to fetch, sort and show it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from fcarec.model.listing import Page
from fcarec.tui.data_source import DataSource
from fcarec.tui.search import texts_of
from fcarec.tui.table_data import Column, Row

T = TypeVar("T")

Verb = Callable[[DataSource], Callable[..., Page[T]]]
"""Gives a function that takes `n`, `search`, `sort` and `offset`."""


@dataclass(frozen=True, eq=False)
class Listing(Generic[T]):
    name: str
    about: str  # `{item}` stands for the title of `item`
    kind: type[T]
    columns: tuple[Column, ...]
    sorts: dict[str, int | None]  # each order, the default first, and the column that shows it
    verb: Verb[T]
    row: Callable[[DataSource, T], Row]
    empty: str = "None are stored."
    item: str = ""


def in_memory(
    every: Callable[[DataSource], Sequence[T]], row: Callable[[DataSource, T], Row]
) -> Verb[T]:
    """Search, sort and page a list that the API gives whole. Its own order is called "telling"."""
    remembered = lru_cache(1)(every)
    texts = lru_cache(1)(lambda source: texts_of([row(source, x) for x in remembered(source)]))

    def verb(source: DataSource) -> Callable[..., Page[T]]:
        def page(n: int, search: str, sort: str, offset: int) -> Page[T]:
            found = list(remembered(source))
            if search:
                found = [found[place] for place in sorted(texts(source).search(search))]
            if sort != "telling":
                found.sort(key=lambda each: -getattr(each, sort))
            return Page(found[offset : offset + n if n else None], len(found))

        return page

    return verb


def number(heading: str, min_width: int = 0) -> Column:
    return Column(heading, right=True, min_width=min_width)
