"""Working out what a table's rows are, or refusing where a guess could be wrong."""

import re
from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions, Layout
from fcarec.model.values import (
    NO,
    NO_ITEM,
    YES,
    all_figures,
    is_figure,
    is_grid_value,
    is_number,
    is_time,
    mostly,
)
from fcarec.readers import names
from fcarec.readers.header import named_row
from fcarec.readers.lists import list_column
from fcarec.readers.table import Row, Table, column, filled, usual_width


def find_layout(table: Table, options: ImportOptions) -> Layout:
    layout = options.layout or evident_layout(table, options) or _by_shape(table)
    return "ratings" if layout == "baskets" and _lists_orders(table, options) else layout


def evident_layout(table: Table, options: ImportOptions) -> Layout | None:
    """The layout that a file's name or its header says, or that a column option implies."""
    name = table.name.lower().removesuffix(".gz")
    if name.endswith(".cxt") or _is_burmeister(table.head):
        return "cxt"
    if name.endswith((".basket", ".baskets")) or (_has_lists(table) and not options.item_column):
        return "baskets"
    if options.ordinal:
        return "table"
    has_names = (options.header is not False or table.named) and named_row(
        table, options, "ratings"
    )
    if has_names or names.chosen(options):
        return "ratings"
    header = named_row(table, options, "baskets") if options.header is not False else None
    is_goods = header and not mostly(is_grid_value, column(table.sample(header), 1))
    return "baskets" if is_goods else None


def _has_lists(table: Table) -> bool:
    return list_column(table.head[0], table.head[1:]) is not None


def _lists_orders(table: Table, options: ImportOptions) -> bool:
    """Whether each list has an order or a customer, and so is the same as order lines."""
    if (listed := list_column(table.head[0], table.head[1:])) is None:
        return False
    if given := [name for name in (options.user_column, options.order_column) if name]:
        return not any(map(names.is_none, given))
    others = [name for at, name in enumerate(table.head[0].cells) if at != listed]
    return names.has(others, "user") or names.has(others, "order")


def _is_burmeister(head: Sequence[Row]) -> bool:
    top = [" ".join(row.cells) for row in head[:4]]
    return top[0] == "B" and sum(line.isdecimal() for line in top[1:]) >= 2


def _by_shape(table: Table) -> Layout:
    """The layout of a table whose columns have no known names."""
    rows = table.head
    width = usual_width(rows)
    usual = [row for row in rows if filled(row.cells) == width]
    if table.separator == "::":  # as MovieLens has its titles and users too
        if width in (3, 4) and mostly(is_figure, column(rows, 2)):
            return "ratings"
        raise _unclear(table, "ratings")
    is_timed = width == 4 and not any(map(is_time, column(rows, 2))) and _has_ratings(usual)
    if table.separator == " " and all(map(_is_item_numbers, rows)) and not is_timed:
        if width > 4 or len(usual) < 0.6 * len(rows) or all(map(_ascends, rows)):
            return "baskets"
        raise _unclear(table, "ratings", "baskets")
    if is_yes_or_no(rows):
        raise _unclear(table, "matrix")
    if width > 2 and _is_grid(rows):
        if width > 4 or not _has_ratings(usual):
            raise _unclear(table, "matrix", "ratings", "table", "baskets")
    elif len(usual) < 0.5 * len(rows) or not _has_ratings(usual):
        if table.named or (_is_tabular(usual, len(rows)) and not _are_padded(usual)):
            raise _unclear(table, "ratings", "baskets", *["table"] * (width > 2))
        return "baskets"
    return "ratings"


def _are_padded(rows: Sequence[Row]) -> bool:
    """Whether baskets were filled up to one length, and their goods stand in any column."""
    firsts = set(column(rows, 0))
    rest = {cell for row in rows for cell in row.cells[1:]}
    ends = [row.cells[1 : filled(row.cells)][-2:] for row in rows]
    is_padded = any(len(end) == 2 and end[0] == end[1] and end[0] in NO_ITEM for end in ends)
    return is_padded and 2 * len(firsts & rest) >= len(firsts)


def is_yes_or_no(rows: Sequence[Row]) -> bool:
    """Whether, apart from labels and a header, rows of one length hold only such marks."""
    bodies = [row.cells[1:] for row in rows[1:]]
    cells = {cell.lower() for body in bodies for cell in body} - {"", "?"}
    repeats = any(len(set(body)) < len(body) for body in bodies)
    is_even = len(set(map(len, bodies))) == 1 and len(bodies) > 1
    return is_even and repeats and bool(cells) and cells <= YES | NO and len(rows[0].cells) > 3


def _is_item_numbers(row: Row) -> bool:
    return all(map(str.isdecimal, row.cells))


def _ascends(row: Row) -> bool:
    numbers = list(map(int, row.cells))
    return numbers == sorted(set(numbers))


def _is_grid(rows: Sequence[Row]) -> bool:
    """Whether rows of one length hold numbers, or marks, that no basket would: gaps, repeats."""
    rows = rows[len(rows) // 4 :]  # clear of any title and header
    if len({len(row.cells) for row in rows}) > 1:
        return False
    bodies = [row.cells[1 : filled(row.cells)] for row in rows]
    cells = [cell for body in bodies for cell in body if cell]
    if not mostly(lambda cell: is_number(cell) or len(set(cells[:99])) < 3, cells[:999]):
        return False
    return any(len(set(body)) < len(body) or "" in body for body in bodies) or any(
        re.search("[.,]", cell) for cell in cells
    )


def _has_ratings(rows: Sequence[Row]) -> bool:
    """Whether they are a user, an item, and a rating or a time or both."""
    third, fourth = column(rows, 2), column(rows, 3)
    if filled(rows[0].cells) > 4 or len(third) < len(rows) or len(column(rows, 1)) < len(rows):
        return False
    if fourth:
        return mostly(is_number, third) and mostly(is_time, fourth)
    if all(map(_is_item_numbers, rows)):  # which could as well be three items
        few = 2 * len(set(third)) <= len(rows) or not all(map(_ascends, rows))
        return mostly(is_time, third) or (few and max(map(int, third)) <= 10)
    return mostly(is_figure, third)


def _is_tabular(usual: Sequence[Row], total: int) -> bool:
    """Whether the rows look like columns: of one width, or with numbers in only some places."""
    width = filled(usual[0].cells)
    if len(usual) >= 0.9 * total:
        return True
    figures = {all_figures(column(usual[1:], index)) for index in range(width)}
    return len(usual) >= 0.5 * total and len(figures) > 1


def _choices() -> dict[str, str]:
    return {
        "ratings": f"{option('layout', 'ratings')} if each row is a user and an item (name others "
        "than the first "
        f"two with {option('user_column')} and {option('item_column')})",
        "baskets": f"{option('layout', 'baskets')} if each row lists the items of one basket",
        "matrix": f"{option('layout', 'matrix')} if it has a row for each user and a column for "
        "each item",
        "table": f"{option('layout', 'table')} if each row is an object and each column a "
        "property with values",
    }


def _unclear(table: Table, *layouts: str) -> InputError:
    first = ", ".join(table.head[0].cells)
    start = first if len(first) < 80 else first[:77] + "..."
    return InputError(
        f"The layout of {table.name} is not clear: no header names a user and an item column. "
        f"It starts {start!r}.",
        "Use " + ",\nor ".join(_choices()[layout] for layout in layouts) + ".\n"
        f"A file of titles or attributes goes after {option('items')} or {option('users')}.",
    )


def is_ragged(table: Table) -> bool:
    """Whether it could be baskets: by its shape, it is nothing else for certain."""
    try:
        return _by_shape(table) == "baskets"
    except InputError:
        rows = table.head
        figures = {all_figures(column(rows[1:], at)) for at in range(usual_width(rows))}
        return len(figures) < 2 and not _is_grid(rows)
