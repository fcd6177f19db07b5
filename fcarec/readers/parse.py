"""From rows of text to a table of typed events, with each bad row named by its line."""

import re
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from fcarec.errors import DatabaseError, InputError
from fcarec.model.importing import BadRow, FileReport, ImportOptions
from fcarec.readers import saved_options, values
from fcarec.readers.names import ROLES, STATES
from fcarec.readers.table import Row, Table, column, filled, scan_rows
from fcarec.store.draft import Draft
from fcarec.store.statements import literal

MAX_NAMED = 20
"""How many of a file's bad rows are named."""

RETURN_SIGNS = ("amount", *STATES)
_UNSTORED = ("clock", *RETURN_SIGNS)
_EARLIER = ", as in earlier files"
_PROBLEMS = {
    "flawed": "{flaw}",
    "header": "it repeats the header",
    "no_user": "the user is empty",
    "no_item": "the item is empty",
    "no_id": "a word that means none stands among ids that are numbers: {user!r}, {item!r}",
    "broken_id": "an id runs over several lines, as after a stray quotation mark",
    "rounded_id": "an id has lost digits to a spreadsheet's notation, as in 9.78E+12",
    "no_rating": "the rating is empty (--keep-unrated keeps such rows; --missing '' drops them)",
    "bad_rating": "the rating {rating!r} is not a number{doubt}",
    "huge": "a rating or quantity is beyond 1e12 in size",
    "off_scale": "the rating {rating} is outside the scale",
    "bad_quantity": "the quantity {quantity!r} is not a number{doubt}",
    "bad_time": "the time {time!r} is not a date or time like the others",
}


@dataclass(frozen=True)
class Loaded:
    """One file's part of an import. Each string names a table in the draft."""

    report: FileReport
    kind: str | None = None
    events: str | None = None
    descriptions: Sequence[str] = ()  # each has kind, id, name and value; a title's name is NULL
    members: str | None = None  # the kind and id of users and items that need no event
    numbered: bool = False  # its users were given numbers, for want of ids
    left_out: Counter[str] = field(default_factory=Counter)  # rows, by the reason


@dataclass(frozen=True)
class Events:
    """Where a table has its events."""

    table: Table
    header: Row | None
    width: int
    columns: dict[str, int]
    kind: str  # a key of `WORDS`


@dataclass(frozen=True)
class Parsed:
    name: str  # of the table in the draft
    fates: Counter[str]  # "kept", or why not
    bad_rows: tuple[BadRow, ...]
    notes: list[str]

    @property
    def skipped(self) -> int:
        return sum(self.fates[fate] for fate in _PROBLEMS)


def scratch_name() -> str:
    return f"read_{uuid.uuid4().hex}"


def parse(draft: Draft, events: Events, options: ImportOptions) -> Parsed:
    """Read every row. Bad ones stop the import, unless they are to be skipped."""
    table, name = events.table, scratch_name()
    first = next(table.below(events.header), None)
    notes = None
    # Below title rows, DuckDB and the csv module might not agree on where the data starts.
    if table.scan and first and (table.named or first.line <= 2):
        try:
            source = f"(SELECT *, NULL AS flaw FROM {table.scan(first, events.width)})"
            notes = _create(draft, name, source, events, options)
        except DatabaseError as error:
            if table.named:
                raise InputError(f"Cannot read {table.name}. {error.cause}") from error
    if notes is None:
        scan = scan_rows(draft, _squared(events), events.width + 1)
        source = f"(SELECT *, c{events.width} AS flaw FROM {scan})"
        notes = _create(draft, name, source, events, options)
    if _has_states_on_first_lines(events):
        draft.rows("read/cancel_orders", {"table": name})
    fates = Counter(dict(draft.rows("read/fates", {"table": name})))
    if fates["guest"]:
        notes.append("Among customer numbers, a word such as NA or NULL is taken as no customer.")
    bad_rows = _bad_rows(draft, name, events) if fates.keys() & _PROBLEMS.keys() else ()
    parsed = Parsed(name, fates, bad_rows, notes)
    refuse_bad_rows(table, bad_rows, parsed.skipped, options)
    return parsed


def refuse_bad_rows(
    table: Table, named: Sequence[BadRow], count: int, options: ImportOptions
) -> None:
    if count and not options.skip_bad_rows:
        lines = [f"  {table.unit} {row.line}: {row.problem}" for row in named[:MAX_NAMED]]
        more = [f"  and {count - len(lines):,} more"] if count > len(lines) else []
        first = f"{table.name} has {count:,} bad row{'s' * (count > 1)}:"
        raise InputError(
            "\n".join([first, *lines, *more]),
            "Nothing was imported. Mend them, or leave them out with --skip-bad-rows.",
        )


def _has_states_on_first_lines(events: Events) -> bool:
    """Whether an order's first line speaks for it all. Elsewhere, no status means all is well."""
    states = [at for role, at in events.columns.items() if role in STATES]
    if not states or "order" not in events.columns:
        return False
    orders: dict[str, list[bool]] = {}
    for row in events.table.sample(events.header):
        order = "".join(column([row], events.columns["order"]))
        orders.setdefault(order, []).append(any(column([row], at) for at in states))
    firsts = sum(lines[0] for lines in orders.values())
    return 2 * firsts > len(orders) and firsts == sum(map(sum, orders.values()))


def _squared(events: Events) -> Iterator[list[str]]:
    """Each row at the table's width, followed by what is wrong with its shape."""
    width = events.width
    for row in events.table.below(events.header):
        padding = [""] * (width - len(row.cells))
        yield [*row.cells[:width], *padding, _flaw(row, events)]


def _flaw(row: Row, events: Events) -> str:
    count = len(row.cells)
    if row.flaw or count == events.width:
        return row.flaw
    if filled(row.cells) > events.width or (filled(row.cells) and count <= _last(events)):
        return f"it has {count} field{'s' * (count > 1)} where {events.width} are expected"
    return ""


def _last(events: Events) -> int:
    return max(events.columns.values())


def _create(
    draft: Draft, name: str, source: str, events: Events, options: ImportOptions
) -> list[str]:
    """Make the table of events, and return notes on how the values were taken."""
    sample = events.table.sample(events.header)
    seen = {role: column(sample, index) for role, index in events.columns.items()}
    cells = {role: f"c{index}" for role, index in events.columns.items()}
    notes = []
    for role in ("user", "item", "order"):
        if values.has_point_zero(seen.get(role, [])):
            cells[role] = f"whole({cells[role]})"
            example = min(values.real_ids(seen[role]))
            notes.append(f"The {role} id {example} is read as {example[:-2]}.")
    mark = ""
    if cells.keys() & {"rating", "quantity"}:
        mark, words = _decimal_mark(draft, sample, options)
        notes += [f"Numbers have a decimal {words}."] * bool(words)
    time = "NULL"
    if "time" in cells:
        time, words = _time(draft, source, events, seen["time"], options)
        notes += [f"Times are {words}."] * bool(words)
    absent = dict.fromkeys(ROLES, "NULL")
    stored = ['"order"' if role == "order" else role for role in cells if role not in _UNSTORED]
    fill = {"table": name, "source": source, "parsed_time": time, "stored": ", ".join(stored)}
    fill |= {"cells": ", ".join(f"c{index}" for index in range(events.width))}
    draft.rows("read/events", absent | cells | fill | _rules(events, seen, mark, options))
    return notes


def _decimal_mark(draft: Draft, sample: Sequence[Row], options: ImportOptions) -> tuple[str, str]:
    """The mark, and the words for it where they are worth saying."""
    if mark := options.decimal or values.decimal_mark(cell for row in sample for cell in row.cells):
        saved_options.remember(draft, "decimal", mark)
        return mark, "comma" * (mark == ",")
    mark = saved_options.recall(draft, "decimal")
    return mark, mark and ("comma" if mark == "," else "point") + _EARLIER


def _rules(
    events: Events, seen: dict[str, list[str]], mark: str, options: ImportOptions
) -> dict[str, str]:
    """The constants of `read/events`, as SQL, so that DuckDB drops the checks that cannot apply."""
    header = events.header.cells if events.header else None
    low, high = options.bounds() or (None, None)
    has_gaps = events.kind != "context"
    constants = {
        "has_numbered_users": has_gaps and values.are_numbered(seen["user"]),
        "has_numbered_items": has_gaps
        and bool(values.real_ids(seen["item"]))
        and values.are_numbered(seen["item"]),
        "mark": mark,
        "missing": options.marker(),
        "low": low,
        "high": high,
        "user_heading": header and header[events.columns["user"]],
        "item_heading": header and header[events.columns["item"]],
        "is_shop": events.kind == "purchases" and bool(seen.get("order") or seen.get("quantity")),
        "is_sold": events.kind != "pairs",
        "has_quotes": '"' not in events.table.lacks,
        "has_plus": "+" not in events.table.lacks,
        "has_rating": "rating" in seen,
        "needs_rating": bool(seen.get("rating")) and not options.keep_unrated,
        "has_credit_notes": values.mostly(str.isdecimal, seen.get("order", [])),
    }
    no_id = ", ".join(map(literal, values.NO_ID))
    return {name: _constant(value) for name, value in constants.items()} | {"no_id": no_id}


def _constant(value: object) -> str:
    return "NULL" if value is None else str(value) if isinstance(value, bool) else literal(value)


def _time(
    draft: Draft, source: str, events: Events, seen: Sequence[str], options: ImportOptions
) -> tuple[str, str]:
    index = events.columns["time"]
    if values.mostly(values.is_number, seen):
        heading = events.header.cells[index].lower() if events.header else ""
        return values.numeric_time(f"c{index}", heading, seen)
    order: str | None = options.date_order
    reason = ""
    if values.needs_date_order(seen):
        if order is None:
            order, reason = _date_order(draft, events.table.name, source, f"c{index}")
        else:
            saved_options.remember(draft, "date_order", order)
    clock = events.columns.get("clock")
    cell = f"c{index}" if clock is None else f"concat(c{index}, ' ' || c{clock})"
    time, words = values.written_time(cell, order, seen)
    return time, words + reason


def _date_order(draft: Draft, file: str, source: str, cell: str) -> tuple[str, str]:
    """The order that the column shows, or else that of earlier files with words to say so."""
    fill = {"source": source, "cell": cell}
    (evidence,) = draft.rows("read/date_order", fill, year=datetime.now(UTC).year)
    orders, usual = values.date_orders(file, evidence), saved_options.recall(draft, "date_order")
    if len(orders) == 1:
        saved_options.remember(draft, "date_order", orders[0])
    elif usual in orders:
        return usual, _EARLIER
    elif doubtful := evidence[-1]:
        raise values.unclear_dates(file, doubtful, orders)
    return orders[0], ""


def _bad_rows(draft: Draft, name: str, events: Events) -> tuple[BadRow, ...]:
    """Only now are lines counted, by going through the rows as far as the last one named."""
    fates = dict(draft.rows("read/bad_rows", {"table": name}, bad=list(_PROBLEMS), n=MAX_NAMED))
    rows: Iterable[tuple[int, Row]] = zip(
        range(max(fates) + 1), events.table.below(events.header), strict=False
    )
    return tuple(_bad_row(row, fates[at], events) for at, row in rows if at in fates)


def _bad_row(row: Row, fate: str, events: Events) -> BadRow:
    cells = {role: "".join(row.cells[at : at + 1])[:60] for role, at in events.columns.items()}
    grouped = re.search(r"\d,\d{3}", cells.get(fate.removeprefix("bad_"), ""))
    doubt = " that is clear without --decimal" if grouped else ""
    return BadRow(row.line, _PROBLEMS[fate].format(**cells, flaw=_flaw(row, events), doubt=doubt))
