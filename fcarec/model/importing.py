"""What `import` is told, and what it reports."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from fcarec.errors import UsageError


class Frame(Protocol):
    """A pandas, Polars or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


Source = str | os.PathLike[str] | Frame
"""A path, "-" for standard input, or a data frame."""

Column = str | int
"""A column's name, or its number from 1."""

Layout = Literal["ratings", "baskets", "matrix", "cxt"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Grouping = Literal["customer", "invoice"]

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


@dataclass(frozen=True)
class ImportOptions:
    """None leaves a choice to the file. A column of "none" says that there is no such column."""

    layout: Layout | None = None
    user_column: Column | None = None
    item_column: Column | None = None
    rating_column: Column | None = None
    time_column: Column | None = None
    order_column: Column | None = None
    quantity_column: Column | None = None
    title_column: Column | None = None
    ignore_columns: Sequence[Column] = ()
    items_key: Column | None = None  # the id column of the items file
    users_key: Column | None = None
    by: Grouping | None = None
    header: bool | None = None
    skip_lines: int | None = None  # at the top of a text file
    separator: str | None = None
    quotes: bool = True
    encoding: str | None = None
    sheet: str | None = None
    decimal: str | None = None
    date_order: DateOrder | None = None
    missing: str | float | None = None  # the rating that stands for "not rated"
    scale: str | tuple[float, float] | None = None  # "0:10" or (0, 10)
    keep_unrated: bool = False  # a row with an empty rating is an event, not a bad row
    same_users: bool = False  # ids may name the baskets or rows that an import numbered
    skip_bad_rows: bool = False
    replace: bool = False

    def __post_init__(self) -> None:
        """Refuse bad values now, before any file is read."""
        _check_choice("layout", self.layout, get_args(Layout))
        _check_choice("by", self.by, get_args(Grouping))
        _check_choice("date-order", self.date_order, get_args(DateOrder))
        _check_choice("decimal", self.decimal, (".", ","))
        if isinstance(self.ignore_columns, str | int):
            object.__setattr__(self, "ignore_columns", (self.ignore_columns,))
        if self.delimiter() in ("", '"', "\n", "\r"):
            hint = "Give what stands between fields, such as ';', '::', tab or space."
            raise UsageError(f"--separator is {self.separator!r}.", hint)
        if (self.skip_lines or 0) < 0:
            raise UsageError(f"--skip-lines is {self.skip_lines}.", "It must be 0 or more.")
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except LookupError:
                hint = "Give an encoding's name, such as utf-8, cp1251 or shift_jis."
                raise UsageError(f"--encoding is {self.encoding!r}.", hint) from None
        self.bounds()

    def delimiter(self) -> str | None:
        return self.separator and _SEPARATOR_NAMES.get(self.separator, self.separator)

    def marker(self) -> str | None:
        return None if self.missing is None else str(self.missing).strip()

    def bounds(self) -> tuple[float, float] | None:
        if self.scale is None:
            return None
        parts = self.scale.split(":") if isinstance(self.scale, str) else self.scale
        try:
            low, high = map(float, parts)
        except (TypeError, ValueError):
            low = high = math.nan
        if not -math.inf < low < high < math.inf:
            hint = "Give the lowest and the highest rating, such as 0:10."
            raise UsageError(f"--scale is {self.scale!r}.", hint)
        return low, high


def _check_choice(option: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise UsageError(f"--{option} is {value!r}.", f"Use {' or '.join(map(repr, choices))}.")


@dataclass(frozen=True)
class BadRow:
    line: int  # in a workbook, Parquet file or data frame, the row
    problem: str


@dataclass(frozen=True)
class FileReport:
    """How one file was read."""

    name: str
    layout: str  # a `Layout`, or "items" or "users"
    format: str  # such as "UTF-8 text, separated by commas"
    rows: int  # the events that it gave, or the items or users that it described
    columns: dict[str, str] = field(default_factory=dict)  # the column taken for each role
    notes: tuple[str, ...] = ()
    skipped: int = 0
    bad_rows: tuple[BadRow, ...] = ()  # the first of those skipped
    kind: str | None = None  # a key of `WORDS`, for a file of events


@dataclass(frozen=True)
class ImportReport:
    """The first seven counts share out the rows that were read; no row is in two of them."""

    added: int  # pairs of user and item that are new
    replaced: int  # further events for a pair: a re-rating, or a repeat purchase
    skipped: int  # bad rows
    already_present: int
    returns: int
    without_customer: int
    unrated: int  # rows with the `missing` marker
    removed: int  # stored events that a file now shows as cancelled
    kind: str  # a key of `WORDS`
    users: int  # this and the next two: what the database holds afterwards
    items: int
    ratings: int
    files: tuple[FileReport, ...]
    dry_run: bool = False
