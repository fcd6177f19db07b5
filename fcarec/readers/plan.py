"""How one file is read. A plan is decided first, then shown in the report and applied."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import mode
from typing import Any, NamedTuple

from fcarec.model.importing import BadRow, Column, FileReport, ImportOptions
from fcarec.readers import names
from fcarec.readers.table import Row, Scan, Table, column, filled, usual_width
from fcarec.store.draft import Draft

_BY_SAVED_PLAN = "It was read as in earlier imports, by the saved plan for files of its shape."


class History(NamedTuple):
    """A row that is one user with many items, as in baskets, matrices and contexts."""

    line: int
    user: str  # empty until it is given a number
    items: Sequence[str]
    ratings: Sequence[str] = ()
    flaw: str = ""


@dataclass(frozen=True)
class Earlier:
    """A saved plan, as it fits the columns of a later file."""

    columns: dict[str, int | None]  # None: the role was said to have no column
    lost: set[str]  # roles whose column this file lacks
    new: set[int]  # columns that the earlier file lacked
    ignored: set[int]
    kept: set[int]
    answers: dict[str, Any]

    @property
    def is_exact(self) -> bool:
        return not self.lost and not self.new


@dataclass
class Plan:
    table: Table
    layout: str  # a `Layout`, or "items" or "users"
    header: Row | None
    options: ImportOptions  # as given, with the gaps filled from `earlier`
    earlier: Earlier | None = None
    kind: str | None = None  # a key of `WORDS`, for a file of events
    columns: dict[str, int] = field(default_factory=dict)  # by role
    absent: set[str] = field(default_factory=set)  # roles that were said to have no column
    ignored: set[int] = field(default_factory=set)
    kept: set[int] = field(default_factory=set)  # user columns that are stored
    answers: dict[str, Any] = field(default_factory=dict)  # what the file settled, for later ones
    notes: list[str] = field(default_factory=list)

    # For a row of one event: how its values are spelled.
    meanings: dict[str, dict[str, str]] = field(default_factory=dict)  # of event and status words
    decimal: str = ""
    is_protected: bool = False  # an apostrophe stands before what a spreadsheet would run
    is_trusted: bool = False  # fcarec wrote it, so no id is a marker or a mistake
    time: Callable[[str, str], str] | None = None  # SQL, from the cell as text and as a number
    # For a row of many events.
    histories: Callable[[], Iterator[History]] | None = None
    listed_items: Sequence[str] | None = None  # these, and every row, count even if empty

    @property
    def draft(self) -> Draft:
        return self.table.draft

    @property
    def name(self) -> str:
        return self.table.name

    @cached_property
    def sample(self) -> list[Row]:
        return self.table.sample(self.header)

    @cached_property
    def headings(self) -> Sequence[str]:
        return headings_of(self.table, self.header, self.layout)

    def seen(self, role: str) -> list[str]:
        """The sample's values in a role's column."""
        return column(self.sample, self.columns[role]) if role in self.columns else []

    def heading(self, role: str) -> str:
        return self.headings[self.columns[role]] if role in self.columns else ""

    def label(self, at: int) -> str:
        return names.label(self.headings, at)

    def locate(self, given: Column) -> int:
        return names.locate(self.name, self.headings, given)

    def unused(self) -> list[int]:
        taken = {*self.columns.values(), *self.ignored}
        return [at for at in range(len(self.headings)) if at not in taken]

    def answer(self, name: str) -> Any:
        """What this file, or else an earlier one of its shape, settled."""
        return self.answers.get(name, self.earlier.answers.get(name) if self.earlier else None)

    def scan(self) -> Scan:
        return self.table.scan(self.header, len(self.headings))

    def values_in(self, at: int, most: int = 1_000) -> dict[str, int]:
        """A whole column's most frequent values, with their counts."""
        scan = self.scan()
        fill = {"source": scan.source, "cell": scan.texts[at], "is_flawed": scan.is_flawed}
        found = dict(self.draft.rows("read/values", fill, most=most))
        return {value: count for value, count in found.items() if value != self.headings[at]}

    def filled_in(self, columns: Sequence[int]) -> dict[int, int]:
        """How many rows of the whole file have a value in each column."""
        scan = self.scan()
        counts = ", ".join(f"count(clean({scan.texts[at]}))" for at in columns)
        (found,) = self.draft.rows("read/select", {"source": scan.source, "cells": counts})
        return dict(zip(columns, found, strict=True))

    def is_empty(self, role: str) -> bool:
        """Whether no row of the whole file has a value for a role."""
        at = self.columns.get(role)
        return at is None or not (self.seen(role) or self.filled_in([at])[at])

    def note_left_out(self, columns: Sequence[int]) -> None:
        if columns:
            self.notes.append(f"Columns left out: {', '.join(map(self.label, columns))}.")

    def report(self, rows: int, skipped: int, bad_rows: Sequence[BadRow]) -> FileReport:
        columns = {
            role: self.label(self.columns[role]) for role in names.ROLES if role in self.columns
        }
        return FileReport(
            self.name,
            self.layout,
            self.table.format,
            rows,
            columns,
            (*self.notes, *[_BY_SAVED_PLAN] * bool(self.earlier)),
            skipped,
            tuple(bad_rows),
            self.kind,
        )


def headings_of(table: Table, header: Row | None, layout: str) -> Sequence[str]:
    """A heading for each column, which is empty where the file has none."""
    rows = table.sample(header) or table.head
    if layout in ("matrix", "table"):
        width = mode(len(row.cells) for row in rows)
        if header and len(header.cells) == width - 1:  # R writes nothing above the row names
            return ["", *header.cells]
    elif layout == "baskets":
        width = max(len(row.cells) for row in rows)
    else:
        width = max(usual_width(rows), filled(rows[0].cells) * (layout != "ratings"))
    return header.cells if header else [""] * width
