"""The contents of a table as plain data, which workers make and the widget draws."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fcarec.tui.cells import Cell, Tint
from fcarec.tui.data_source import DataSource

T = TypeVar("T")

PAGE = 64  # rows fetched at a time: a tall screen's worth


@dataclass(frozen=True)
class Column:
    heading: str = ""
    grow: int = 0  # its weight in sharing the spare width; at 0 it is as wide as its cells
    right: bool = False
    min_width: int = 0  # it is left out of tables narrower than this


@dataclass(frozen=True)
class Row:
    value: Any  # what choosing the row stands for
    cells: tuple[Cell, ...]
    sentence: str = ""  # the row as a whole sentence, for the hint line and the clipboard
    item: str | None = None  # the item or the user that the row is about, for the shop jobs
    user: str | None = None


@dataclass(frozen=True)
class Prose:
    text: str
    tint: Tint = "plain"
    titles: tuple[str, ...] = ()  # in the text; these are shortened first where it is too long


@dataclass(frozen=True)
class Gauge:
    label: str
    share: float
    stressed: bool = False


FetchRows = Callable[[DataSource, int, int], Sequence[Row]]
"""Given an offset and `n`, fetches that many rows; with 0, all the rest."""


@dataclass(frozen=True)
class TableData:
    title: str = ""
    columns: tuple[Column, ...] = ()
    rows: Sequence[Row] = ()
    brief_title: str = ""  # for where the title does not fit
    total: int = 0  # of rows, where `more` fetches the rest
    more: FetchRows | None = field(default=None, compare=False)
    search: "Callable[[DataSource, str], TableData] | None" = field(default=None, compare=False)
    key: Hashable = None  # the cursor stays put for as long as this is the same
    above: tuple[Prose | Gauge, ...] = ()
    below: tuple[tuple[str, ...], ...] = ()  # lines: a label, then as many remarks as fit
    empty: str = ""  # shown in place of no rows
    legend: tuple[str, ...] = ()  # for the lower border, as many as fit

    def __len__(self) -> int:
        return max(self.total, len(self.rows))


def pages_of(values: Sequence[T], row: Callable[[T], Row]) -> FetchRows:
    """Page through values that are in memory, making rows only for the page asked for."""
    return lambda _, offset, n: [row(value) for value in values[offset : offset + n if n else None]]
