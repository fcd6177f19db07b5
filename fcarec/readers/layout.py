"""Working out a table's layout and header, or refusing where a guess could be wrong."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions, Layout
from fcarec.readers import names
from fcarec.readers.table import Row, Table, column, filled
from fcarec.readers.values import is_number, is_time, mostly

MAX_TITLE_ROWS = 30
LIST_MARK = re.compile("[,;|]")

_CHOICES = {
    "ratings": "--layout ratings if each row is a user and an item (name others than the first "
    "two with --user-column and --item-column)",
    "baskets": "--layout baskets if each row lists the items of one basket",
    "matrix": "--layout matrix if it has a row for each user and a column for each item",
}


def find_layout(table: Table, options: ImportOptions) -> Layout:
    if options.layout:
        return options.layout
    name = table.name.lower().removesuffix(".gz")
    if name.endswith(".cxt") or _is_burmeister(table.head):
        return "cxt"
    if name.endswith((".basket", ".baskets")) or (list_column(table) and not options.item_column):
        return "baskets"
    if names.chosen(options) or _named_header(table, options):
        return "ratings"
    return _by_shape(table, options)


def find_header(table: Table, options: ImportOptions) -> Row | None:
    """The row that names the columns of a table of events."""
    if table.named:
        return table.head[0]
    if options.header is False:
        return None
    if header := _named_header(table, options):
        return header
    width = usual_width(table.head)
    top = table.head[:MAX_TITLE_ROWS]
    first = next((row for row in top if filled(row.cells) >= width), top[0])
    return first if options.header or _is_header(table, first, options) else None


def list_column(table: Table) -> int | None:
    """The number of a column such as `items` whose cells each list a whole basket."""
    first, *below = table.head
    for index in names.matches(first.cells, [names.LISTS]):
        if 10 * sum(map(bool, map(LIST_MARK.search, column(below, index)))) > len(below):
            return index + 1
    return None


def _is_header(table: Table, row: Row, options: ImportOptions) -> bool:
    """Whether it has only words, and they are known names or stand above numbers."""
    if any(map(_is_figure, row.cells)):
        return False
    below = table.sample(row)
    if any(cell and _all_figures(column(below, at)) for at, cell in enumerate(row.cells)):
        return True
    plain = [names.plain(cell) for cell in row.cells]
    given = {names.plain(str(name)) for name in names.chosen(options).values()}
    known = sum(name in names.KNOWN for name in plain)
    if 2 * known > len(plain) or given.intersection(plain):
        return True
    if known:  # `book` may head a column, or be the first user's item
        raise InputError(
            f"In {table.name}, {', '.join(row.cells)[:60]!r} could be a header or a row of data.",
            "Say which with --header or --no-header.",
        )
    return False


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(filled(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width))


def title_note(table: Table, header: Row | None) -> list[str]:
    above = sum(row.line < header.line for row in table.head) if header else 0
    if not header or not above:
        return []
    return [f"The header is {table.unit} {header.line}; what stands above it was left out."]


def left_out_note(labels: Iterable[str]) -> list[str]:
    return [f"Columns left out: {listed}."] if (listed := ", ".join(labels)) else []


def _is_figure(cell: str) -> bool:
    return is_number(cell) or is_time(cell)


def _all_figures(values: Sequence[str]) -> bool:
    return bool(values) and all(map(_is_figure, values))


def _named_header(table: Table, options: ImportOptions) -> Row | None:
    """The first row that names an item column and a user or order column."""
    given = {role: {names.plain(str(name))} for role, name in names.chosen(options).items()}
    given = {role: name for role, name in given.items() if not min(name).isdecimal()}

    def has(row: Row, role: str) -> bool:
        return bool(names.matches(row.cells, [given.get(role, set()), *names.ROLES[role]]))

    for row in table.head[: 1 if table.named else MAX_TITLE_ROWS]:
        if has(row, "item") and (has(row, "user") or has(row, "order")):
            return None if options.header is False and not table.named else row
    return None


def _is_burmeister(head: Sequence[Row]) -> bool:
    top = [" ".join(row.cells) for row in head[:4]]
    return top[0] == "B" and sum(line.isdecimal() for line in top[1:]) >= 2


def _by_shape(table: Table, options: ImportOptions) -> Layout:
    """The layout of a table whose columns have no known names."""
    rows = table.head
    width = usual_width(rows)
    usual = [row for row in rows if filled(row.cells) == width]
    if table.separator == "::":  # as MovieLens has its titles and users too
        if width in (3, 4) and mostly(_is_figure, column(rows, 2)):
            return "ratings"
        raise _unclear(table, "ratings")
    is_timed = width == 4 and not any(map(is_time, column(rows, 2))) and _has_ratings(usual)
    if table.separator == " " and all(map(_is_item_numbers, rows)) and not is_timed:
        if width > 4 or len(usual) < 0.6 * len(rows) or all(map(_ascends, rows)):
            return "baskets"
        raise _unclear(table, "ratings", "baskets")
    if width > 2 and _is_grid(rows):
        if width > 4 or not _has_ratings(usual):
            raise _unclear(table, "matrix", "ratings", "baskets")
    elif len(usual) < 0.5 * len(rows) or not _has_ratings(usual):
        if table.named or _is_tabular(usual, len(rows)):
            raise _unclear(table, "ratings", "baskets")
        return "baskets"
    return "ratings"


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
    return mostly(_is_figure, third)


def _is_tabular(usual: Sequence[Row], total: int) -> bool:
    """Whether the rows look like columns: of one width, or with numbers in only some places."""
    width = filled(usual[0].cells)
    if len(usual) >= 0.9 * total:
        return True
    figures = {_all_figures(column(usual[1:], index)) for index in range(width)}
    return len(usual) >= 0.5 * total and len(figures) > 1


def _unclear(table: Table, *layouts: str) -> InputError:
    first = ", ".join(table.head[0].cells)
    start = first if len(first) < 80 else first[:77] + "..."
    return InputError(
        f"The layout of {table.name} is not clear: no header names a user and an item column. "
        f"It starts {start!r}.",
        "Use " + ",\nor ".join(_CHOICES[layout] for layout in layouts) + ".\n"
        "A file of titles or attributes goes after --items or --users.",
    )
