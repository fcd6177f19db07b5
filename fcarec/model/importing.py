"""What `import` is told, and what it reports."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from fcarec.errors import UsageError, option


class Frame(Protocol):
    """A pandas or Polars frame, a DuckDB relation, or an Arrow table or reader."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


Source = str | os.PathLike[str] | Frame
"""A path, "-" for standard input, or a data frame."""

Column = str | int
"""A column's name, or its number from 1."""

Layout = Literal["ratings", "baskets", "matrix", "table", "cxt"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Grouping = Literal["customer", "invoice"]

EVENT_KINDS = ("purchase", "rating", "view", "cart", "wish", "return", "ignore")
"""What a word in the event column of a log can mean."""

_LISTS = ("ignore_columns", "keep_columns", "guests", "events", "ordinal")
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
    event_column: Column | None = None  # says whether a row is a view, a purchase and so on
    step_column: Column | None = None  # orders a history, in place of a time
    status_column: Column | None = None  # says that a line was cancelled or returned
    ignore_columns: Sequence[Column] = ()
    keep_columns: Sequence[Column] = ()  # of the users file, though they look personal
    orders: Source | None = None  # says who placed each order of the lines, and when
    items_key: Column | None = None  # the id column of the items file
    users_key: Column | None = None
    by: Grouping | None = None
    header: bool | None = None
    skip_lines: int | None = None  # at the top of a text file
    separator: str | None = None
    quotes: bool = True
    encoding: str | None = None
    sheet: str | None = None
    table: str | None = None  # of a SQLite or DuckDB file
    query: str | None = None
    events: Mapping[str, str] | Sequence[str] = ()  # {"pv": "view"} or ["pv=view"]
    guests: Sequence[str | int] = ()  # ids that stand for no customer, or "none"
    ordinal: Sequence[Column] = ()  # of a many-valued table: "age", or "size=S<M<L"
    decimal: str | None = None
    date_order: DateOrder | None = None
    missing: str | float | None = None  # the rating of a row to leave out, or an item that is none
    unrated: str | float | None = None  # the rating of a pair that is kept without one
    scale: str | tuple[float, float] | None = None  # "0:10" or (0, 10)
    keep_unrated: bool = False  # a row with an empty rating is an event, not a bad row
    same_users: bool = False  # ids may name the baskets or rows that an import numbered
    skip_bad_rows: bool = False
    replace: bool = False
    force: bool = False  # read a file unlike earlier ones; let `update` replace most events

    def __post_init__(self) -> None:
        """Refuse bad values now, before any file is read."""
        _check_choice("layout", self.layout, get_args(Layout))
        _check_choice("by", self.by, get_args(Grouping))
        _check_choice("date_order", self.date_order, get_args(DateOrder))
        _check_choice("decimal", self.decimal, (".", ","))
        for name in _LISTS:
            if isinstance(value := getattr(self, name), str | int | None):
                object.__setattr__(self, name, () if value is None else (value,))
        if self.table is not None and self.query is not None:
            raise UsageError(
                f"{option('table')} and {option('query')} both say what to read.",
                "Give one of them.",
            )
        if self.delimiter() in ("", '"', "\n", "\r"):
            hint = "Give what stands between fields, such as ';', '::', tab or space."
            raise UsageError(f"{option('separator')} is {self.separator!r}.", hint)
        if (self.skip_lines or 0) < 0:
            raise UsageError(
                f"{option('skip_lines')} is {self.skip_lines}.", "It must be 0 or more."
            )
        if self.encoding is not None:
            try:
                "a".encode(self.encoding)
            except LookupError:
                hint = "Give an encoding's name, such as utf-8, cp1251 or shift_jis."
                raise UsageError(f"{option('encoding')} is {self.encoding!r}.", hint) from None
        self.bounds()
        self.event_kinds()
        self.unrated_value()

    def delimiter(self) -> str | None:
        return self.separator and _SEPARATOR_NAMES.get(self.separator, self.separator)

    def marker(self) -> str | None:
        return None if self.missing is None else str(self.missing).strip()

    def event_kinds(self) -> dict[str, str]:
        if isinstance(self.events, Mapping):
            kinds = {str(word): kind for word, kind in self.events.items()}
        else:
            kinds = dict(str(pair).rpartition("=")[::2] for pair in self.events)
        for word, kind in kinds.items():
            if not word or kind not in EVENT_KINDS:
                hint = f"Give WORD=KIND, where the kind is one of {', '.join(EVENT_KINDS)}."
                raise UsageError(f"{option('events')} is {f'{word}={kind}'.lstrip('=')!r}.", hint)
        return kinds

    def unrated_value(self) -> float | None:
        if self.unrated is None or str(self.unrated).lower() == "none":
            return None
        try:
            if math.isfinite(value := float(self.unrated)):
                return value
        except ValueError:
            pass
        raise UsageError(
            f"{option('unrated')} is {self.unrated!r}.", "Give a number such as -1, or none."
        )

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
            raise UsageError(f"{option('scale')} is {self.scale!r}.", hint)
        return low, high


def _check_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise UsageError(f"{option(name)} is {value!r}.", f"Use {' or '.join(map(repr, choices))}.")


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
class Dropped:
    """What `replace` took away: what the database had and the new files lack."""

    events: int
    events_before: int
    users: int
    items: int


@dataclass(frozen=True)
class ImportReport:
    """The first seven counts, `interest`, `ignored` and `forgotten` share out the rows read."""

    added: int  # pairs of user and item that are new
    replaced: int  # further events for a pair: a re-rating, or a repeat purchase
    skipped: int  # bad rows
    already_present: int
    returns: int  # returns, cancelled lines, and the purchases in the files that they take back
    without_customer: int
    unrated: int  # rows with the `missing` marker
    removed: int  # stored purchases that a file now shows as cancelled or returned
    kind: str  # a key of `WORDS`
    users: int  # this and the next two: what the database holds afterwards
    items: int
    ratings: int
    files: tuple[FileReport, ...]
    dry_run: bool = False
    interest: int = 0  # new views, carts and wishes
    ignored: int = 0  # events that are neither, such as taking an item out of the cart
    forgotten: int = 0  # rows kept out because of `forget`
    unlisted: int = 0  # items that a new catalogue omits, whose stock was cleared
    dropped: Dropped | None = None
