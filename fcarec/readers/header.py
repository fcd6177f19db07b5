"""Finding the row that names a table's columns. Every layout's header is found here."""

import re
from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.model.values import (
    all_figures,
    are_numbered_apart,
    is_figure,
    is_grid_value,
    is_number,
    mostly,
    number,
)
from fcarec.readers import names
from fcarec.readers.table import Row, Table, column, filled, usual_width

MAX_TITLE_ROWS = 30
CORNERS = {"id", "name", "index"}.union(*names.ROLES["user"], *names.ROLES["order"])
"""What stands above the labels of a matrix's rows."""

_NUMBERED = re.compile(r"(item|product|article)s?\d*|baskets?")
_DESCRIBING = names.word_set(
    "genre genres author authors tag tags category categories name age gender"
)
_KEYS = {"items": "item", "users": "user", "orders": "order"}


def find_header(table: Table, options: ImportOptions, layout: str) -> Row | None:
    """`layout` is a `Layout`, or "items", "users" or "orders"."""
    if table.named:
        return table.head[0]
    if options.header is False or layout == "cxt":
        return None
    if row := named_row(table, options, layout):
        return row
    if layout == "baskets":
        return table.head[0] if options.header else None
    first = _first_full_row(table, layout)
    return first if options.header or _stands_out(table, first, options, layout) else None


def top_rows(table: Table) -> list[Row]:
    """Those that may be the header."""
    return table.head[: 1 if table.named else MAX_TITLE_ROWS]


def named_row(table: Table, options: ImportOptions, layout: str) -> Row | None:
    """The first row with the names that a table of this layout must have."""
    top = top_rows(table)
    if layout == "ratings":
        return next((row for row in top if _names_events(row, options)), None)
    if layout == "baskets":
        return next((row for row in top if _names_baskets(table, row)), None)
    if layout in _KEYS:
        last = _first_full_row(table, layout).line
        given = getattr(options, f"{layout}_key", None)
        found = [row for row in top if row.line <= last and _names_key(row, _KEYS[layout], given)]
        return max(found, key=lambda row: filled(row.cells), default=None)
    return None


def _names_events(row: Row, options: ImportOptions) -> bool:
    given = {role: names.plain(str(name)) for role, name in names.chosen(options).items()}

    def has(role: str) -> bool:
        own = {name} if (name := given.get(role)) and not name.isdecimal() else set()
        return bool(names.matches(row.cells, [own, *names.ROLES[role]]))

    return has("item") and (has("user") or has("order"))


def _names_baskets(table: Table, row: Row) -> bool:
    """A list column, or `Item 1, Item 2...` unless those are the names of goods below."""

    def is_numbered(cell: str) -> bool:
        return bool(_NUMBERED.fullmatch(names.plain(cell)))

    headings = set(filter(None, row.cells[1:] or row.cells))
    numbers = list(filter(None, row.cells))
    if len(numbers) > 1 and numbers == list(map(str, range(len(numbers)))):  # as pandas writes
        goods = [cell for later in table.sample(row) for cell in later.cells[1:] if cell]
        return row is table.head[0] and bool(goods) and not any(map(is_grid_value, goods))
    has_list = row is table.head[0] and names.matches(row.cells, [names.LISTS])
    if not has_list and not (headings and all(map(is_numbered, headings))):
        return False
    return not any(is_numbered(cell) for later in table.sample(row) for cell in later.cells)


def _names_key(row: Row, role: str, given: str | int | None) -> bool:
    keys = {"id", "code", names.plain(str(given or "id"))}.union(*names.ROLES[role][:-1])
    return not any(map(is_number, row.cells)) and bool(names.matches(row.cells, [keys]))


def _first_full_row(table: Table, layout: str) -> Row:
    """The first row below any title or row of group names."""
    width = usual_width(table.head)

    def is_title(row: Row) -> bool:
        if layout not in ("matrix", "table"):
            return filled(row.cells) < width
        words = list(filter(None, row.cells))
        return not any(map(is_grid_value, words)) and len(words) < max(2, width - 1)

    return next((row for row in top_rows(table) if not is_title(row)), table.head[0])


def _stands_out(table: Table, row: Row, options: ImportOptions, layout: str) -> bool:
    """Whether a row without the usual names is unlike those below it. Doubt is an error."""
    below = table.sample(row)
    if layout == "matrix":
        return _heads_grid(table, row, below, options)
    if any(map(is_figure, row.cells)):
        return False
    columns = [(cell, column(below, at)) for at, cell in enumerate(row.cells) if cell]
    if any(all_figures(values) for _, values in columns):
        return True
    if layout == "table":  # a value recurs in its column, and a heading does not
        return not any(cell in values for cell, values in columns)
    plain = [names.plain(cell) for cell in row.cells]
    given = {names.plain(str(name)) for name in names.chosen(options).values()}
    known = sum(name in names.KNOWN for name in plain)
    is_above_codes = any(_is_above_codes(cell, values) for cell, values in columns)
    if layout in _KEYS:
        is_above_ids = mostly(is_number, column(below, 0))
        return bool(known or is_above_codes or is_above_ids or _DESCRIBING.intersection(plain))
    if 2 * known > len(plain) or given.intersection(plain):
        return True
    is_unique = len(below) >= 8 and all(
        cell not in values and 2 * len(set(values)) <= len(values) for cell, values in columns
    )
    if known or is_above_codes or is_unique:  # `book` may head a column, or be the first item
        raise _doubt(f"In {table.name}, {', '.join(row.cells)[:60]!r} could be a header or data.")
    return False


def _is_above_codes(cell: str, values: Sequence[str]) -> bool:
    """Whether a word stands above codes such as A17."""
    has_digit = re.compile(r"\d").search
    return len(values) > 2 and not has_digit(cell) and all(map(has_digit, values))


def _heads_grid(table: Table, row: Row, below: Sequence[Row], options: ImportOptions) -> bool:
    corner, *cells = row.cells[: filled(row.cells)]
    words = [cell for cell in cells if not is_grid_value(cell) and cell != options.marker()]
    if 2 * len(words) > len(cells) or names.plain(corner) in CORNERS:
        return True
    if not are_numbered_apart(cells):
        return False
    if not corner and len(column(below, 0)) == len(below):
        return True
    highest = max((number(cell) or 0 for later in below for cell in later.cells[1:]), default=0)
    if len(cells) > 10 or int(cells[-1]) > highest:
        raise _doubt(f"The first row of {table.name} could hold item ids or ratings.")
    return False


def _doubt(cause: str) -> InputError:
    return InputError(
        cause, f"Say which with {option('header', True)} or {option('header', False)}."
    )
