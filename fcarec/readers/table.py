"""A table of text cells: the one form that every source is brought to."""

import glob
import uuid
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fcarec.store.draft import Draft
from fcarec.store.statements import literal

SAMPLE = 1_000
"""How many rows are looked at to work out a layout. All rows are then held to it."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    flaw: str = ""  # why the line could not be split into cells


@dataclass(frozen=True)
class Scan:
    """SQL for the rows below a header. `source` has the columns c0, c1 and so on."""

    source: str
    texts: Sequence[str]  # each column as text, NULL where it is empty
    is_flawed: str = "false"  # the row cannot be split, or has too many cells
    types: dict[int, str] = field(default_factory=dict)  # of the columns that are not text
    may_be_short: bool = False  # the columns that a row lacks are NULL, and empty ones are ''
    lacks: str = ""  # characters that no cell holds, so that some checks can be spared
    is_clean: bool = False  # no cell has a space or an accent, so none needs cleaning


class Table(ABC):
    named = False  # the format itself says that the first row holds names
    unit = "row"
    separator: str | None = None  # where the source is text

    def __init__(self, draft: Draft, name: str, format: str) -> None:
        self.draft, self.name, self.format = draft, name, format

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """From the top each time."""

    @abstractmethod
    def scan(self, header: Row | None, width: int) -> Scan:
        """The same rows as `below`, in the same order, for DuckDB."""

    def release(self) -> None:  # noqa: B027  (only some tables hold anything large)
        """Free what holds the rows, once they are parsed. Only `head` is left."""

    @cached_property
    def head(self) -> list[Row]:
        """The first rows that hold anything, without the spaces around their cells."""
        rows = (row._replace(cells=[cell.strip() for cell in row.cells]) for row in self.rows())
        return list(islice((row for row in rows if any(row.cells)), SAMPLE))

    def below(self, header: Row | None) -> Iterator[Row]:
        return (row for row in self.rows() if header is None or row.line > header.line)

    def sample(self, header: Row | None) -> list[Row]:
        return [row for row in self.head if header is None or row.line > header.line]


def filled(cells: Sequence[str]) -> int:
    """The number of cells up to the last one that holds anything."""
    count = len(cells)
    while count and not cells[count - 1].strip():
        count -= 1
    return count


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(filled(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def column(rows: Iterable[Row], index: int) -> list[str]:
    """A column's values, without the empty ones."""
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def scratch_name() -> str:
    return f"read_{uuid.uuid4().hex}"


def scratch_file(draft: Draft) -> Path:
    return draft.folder / uuid.uuid4().hex


def pattern(path: Path) -> str:
    """A path as SQL, escaped because DuckDB takes `r[1].csv` for a glob."""
    return literal(glob.escape(str(path)))
