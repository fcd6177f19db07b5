"""One basket a line, as in the FIMI repository."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers import names
from fcarec.readers.basket_numbers import Numbering
from fcarec.readers.events import read_ratings
from fcarec.readers.layout import LIST_MARK, MAX_TITLE_ROWS, left_out_note, list_column, title_note
from fcarec.readers.parse import Loaded
from fcarec.readers.table import Row, Table, column, filled
from fcarec.readers.wide import History, Wide, load_wide
from fcarec.store.draft import Draft

_HEADING = re.compile(r"(item|product|article)s?\d*|baskets?")


def read_baskets(
    draft: Draft, table: Table, options: ImportOptions, numbering: Numbering
) -> Loaded:
    listed = list_column(table)
    header = table.head[0] if listed else _header(table, options)
    headings = header.cells if header else [""] * max(len(row.cells) for row in table.head)
    has_bars = bool(listed and any("|" in cell for cell in column(table.head, listed - 1)))
    if listed and _names_its_owners(headings, listed, options):
        return _read_orders(draft, table, options, listed, has_bars)
    label = _label_column(table, header, options)
    user = None if label is None else names.locate(table.name, headings, label)
    dropped = {user, *(names.locate(table.name, headings, name) for name in options.ignore_columns)}
    marker = options.marker()
    _check_spaces(table, options)
    if header is None and options.skip_lines is None:
        _check_title(table)

    def histories() -> Iterator[History]:
        for line, cells, flaw in table.below(header):
            owner = "" if user is None else "".join(cells[user : user + 1])
            if listed:
                cells = _listed("".join(cells[listed - 1 : listed]), has_bars)
            elif dropped != {None}:
                cells = [cell for index, cell in enumerate(cells) if index not in dropped]
            items = [item for cell in cells if (item := cell.strip()) and item != marker]
            if items or flaw:
                yield History(line, owner, items, flaw=flaw)

    columns = {} if user is None else {"user": names.label(headings, user)}
    notes = title_note(table, header) or ["The first row is a header."] * bool(header)
    if listed:
        columns["items"] = headings[listed - 1]
        notes = left_out_note(name for name in headings if name not in columns.values())
    wide = Wide(table, "baskets", "baskets", histories, columns, notes)
    return load_wide(draft, wide, options, numbering if user is None else None)


def _names_its_owners(headings: Sequence[str], listed: int, options: ImportOptions) -> bool:
    given = [names.chosen(options).get(role) for role in ("user", "order")]
    if any(given):
        return not any(map(names.is_none, given))
    others = [name for at, name in enumerate(headings, 1) if at != listed]
    return any(names.fits(name, role) for name in others for role in ("user", "order"))


def _read_orders(
    draft: Draft, table: Table, options: ImportOptions, listed: int, has_bars: bool
) -> Loaded:
    """An order with a list of items is the same as a line for each, with its date and ids."""
    header, marker = table.head[0], options.marker()

    def rows() -> Iterator[Row]:
        yield header
        for row in table.below(header):
            if row.flaw or not listed <= len(row.cells) or filled(row.cells) > len(header.cells):
                yield row
                continue
            before, after = row.cells[: listed - 1], row.cells[listed:]
            for item in _listed(row.cells[listed - 1], has_bars):
                if item.strip() not in ("", marker):
                    yield Row(row.line, [*before, item, *after])

    lines = replace(table, rows=rows, scan=None, named=True)
    of_lines = replace(
        options,
        item_column=listed,
        rating_column=options.rating_column or "none",  # these would be the whole order's
        quantity_column=options.quantity_column or "none",
        title_column="none",
    )
    return read_ratings(draft, lines, of_lines)


def _listed(cell: str, has_bars: bool) -> list[str]:
    """The items in one cell: a list from JSON or Parquet, `a, b`, or Python's `['a', 'b']`."""
    if has_bars:
        return cell.split("|")
    if cell.startswith(("['", '["')):
        return [match[2] for match in re.finditer(r"""(['"])(.*?)\1""", cell)]
    return LIST_MARK.split(cell)


def _header(table: Table, options: ImportOptions) -> Row | None:
    """A row such as `Item 1, Item 2...`, unless those are the names of goods below."""
    if table.named or options.header is not None:
        return table.head[0] if table.named or options.header else None
    for row in table.head[:MAX_TITLE_ROWS]:
        headings = set(filter(None, row.cells[1:] or row.cells))
        if headings and all(_HEADING.fullmatch(names.plain(cell)) for cell in headings):
            below = (cell for later in table.sample(row) for cell in later.cells)
            return None if any(_HEADING.fullmatch(names.plain(cell)) for cell in below) else row
    return None


def _label_column(table: Table, header: Row | None, options: ImportOptions) -> str | int | None:
    """The column with the baskets' own ids, which must not pass for an item."""
    if options.user_column is not None or options.ignore_columns:
        return None if names.is_none(options.user_column) else options.user_column
    if header:
        ranks = [*names.ROLES["user"], *names.ROLES["order"][:1], {"id", "transaction"}]
        if (found := names.matches(header.cells, ranks)) and len(header.cells) > 1:
            return found[0] + 1
        if list_column(table):
            return None
    sample = table.sample(header)
    firsts = column(sample, 0)
    rest = [cell for row in sample for cell in row.cells[1:] if cell]
    if all(any(row.cells[1:]) for row in sample) and _are_labels(firsts, rest):
        raise InputError(
            f"In {table.name}, the first field of each basket ({', '.join(firsts[:3])}...) "
            "looks like an id or a count rather than an item.",
            "Use --layout baskets with --user-column 1 if it is the basket's id, "
            "--ignore-column 1 to leave it out, or --user-column none if it is an item.",
        )
    return None


def _are_labels(firsts: list[str], rest: list[str]) -> bool:
    if len(firsts) < 3 or not all(first[-1].isdecimal() for first in firsts):
        return False
    if len(firsts) >= 20 and len(set(firsts)) == len(firsts) and len(set(rest)) < len(rest):
        return True
    return sum(cell[-1].isdecimal() for cell in rest) < len(rest) / 2


def _check_title(table: Table) -> None:
    """Lines set apart at the top may be a title, yet look just like baskets of one item."""
    top = table.head[:MAX_TITLE_ROWS]
    start = next((at for at, row in enumerate(top) if filled(row.cells) > 1), 0)
    gaps = [at for at in range(1, start + 1) if top[at].line > top[at - 1].line + 1]
    remarks = [at + 1 for at in range(start) if top[at].cells[0].startswith("# ")]
    end = max(gaps + remarks, default=0)
    title = top[0].cells[0]
    if end and " " in title and not any(title in row.cells for row in table.head[1:]):
        raise InputError(
            f"{table.name} begins with {title[:60]!r}, which may be a title or a basket.",
            f"Use --skip-lines {top[end].line - 1} if it is a title, or --skip-lines 0 if not.",
        )


def _check_spaces(table: Table, options: ImportOptions) -> None:
    """Spaces part numbers or codes for sure, but `whole milk` may be one item."""
    if table.separator != " " or options.separator:
        return
    words = (cell for row in table.head if len(row.cells) > 1 for cell in row.cells)
    if any(len(word) > 1 and word.isalpha() for word in words):
        example = next(" ".join(row.cells) for row in table.head if len(row.cells) > 1)
        raise InputError(
            f"In {table.name}, {example[:60]!r} could be one item or several.",
            "Use --separator space if spaces part the items, or --separator , if they do not.",
        )
