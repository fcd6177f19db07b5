"""Rows of text cells: the one form that every file format is brought to."""

import csv
import glob
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from fcarec.store.draft import Draft
from fcarec.store.statements import literal, statement

SAMPLE = 1_000
"""How many rows are looked at to work out a layout. All rows are then held to it."""


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    flaw: str = ""  # why the line could not be split into cells


@dataclass(frozen=True)
class Table:
    name: str
    format: str
    rows: Callable[[], Iterator[Row]]  # from the top each time; wholly empty lines are no rows
    # SQL for the rows from a given one on, as so many columns c0, c1..., where DuckDB can read
    # the source itself. It fails on untidy text, which then goes through `rows`.
    scan: Callable[[Row, int], str] | None = None
    separator: str | None = None
    lines: Callable[[], Iterator[str]] | None = None  # unsplit, where the source is text
    named: bool = False  # the format itself says that the first row holds names
    unit: str = "line"
    lacks: str = ""  # characters that are nowhere in it, so that some checks can be spared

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


def column(rows: Iterable[Row], index: int) -> list[str]:
    """A column's values, without the empty ones."""
    return [row.cells[index] for row in rows if index < len(row.cells) and row.cells[index]]


def scratch_file(draft: Draft) -> Path:
    return draft.folder / uuid.uuid4().hex


def pattern(path: Path) -> str:
    """A path as SQL, escaped because DuckDB takes `r[1].csv` for a glob."""
    return literal(glob.escape(str(path)))


def scan_text(
    path: Path, width: int, separator: str = ",", *, quote: str = '"', skip: int = 0
) -> str:
    """SQL for a delimited UTF-8 file as the text columns c0, c1..."""
    return statement("read/text").format(
        path=pattern(path),
        columns="{" + ", ".join(f"c{index}: 'VARCHAR'" for index in range(width)) + "}",
        separator=literal(separator),
        quote=literal(quote),
        skip=skip,
    )


def scan_rows(draft: Draft, rows: Iterable[Sequence[str]], width: int) -> str:
    """SQL for rows of equal width. They go by way of a file, which DuckDB loads fastest."""
    path = scratch_file(draft)
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("-\r\n")  # DuckDB takes the first line end for all, even one inside quotes
        csv.writer(file).writerows(rows)
    return scan_text(path, width, skip=1)
