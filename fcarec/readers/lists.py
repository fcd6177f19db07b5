"""Cells that list a whole basket: `tea, mug`, `['tea', 'mug']` or `2 x tea, 1 x mug`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from fcarec.readers import names
from fcarec.readers.cells import derived
from fcarec.readers.plan import Plan
from fcarec.readers.table import Row, column, filled

_MARK = re.compile("[,;|]")
_COUNTED = re.compile(r"(?:^|[,;|]\s*)(-?\d+(?:\.\d+)?)(?:\s?×\s*|\s?x\s+)")


def list_column(header: Row, below: Sequence[Row]) -> int | None:
    """A column such as `items` whose cells are lists."""
    for at, heading in enumerate(header.cells):
        is_plural = names.plain(heading) in names.LISTS or heading.endswith("(s)")
        if (is_plural or names.fits(heading, "item")) and are_counted(column(below, at), is_plural):
            return at
        if names.plain(heading) in names.LISTS:
            listed = [
                cell for cell in column(below, at) if _MARK.search(cell) or _is_bracketed(cell)
            ]
            if 10 * len(listed) > len(below):
                return at
    return None


def are_split_lists(rows: Sequence[Row], dropped: Collection[int | None]) -> bool:
    """Whether each row is one list, such as `{tea,mug}`, which its commas have cut into cells."""
    kept = (
        [cell for at, cell in enumerate(row.cells) if cell and at not in dropped] for row in rows
    )
    texts = [",".join(cells) for cells in kept if cells]
    return are_counted(texts) or (bool(texts) and all(map(_is_bracketed, texts)))


def are_counted(cells: Sequence[str], is_plural: bool = True) -> bool:
    """Whether each says how many. Under a heading such as `product`, `4 x AA` may be a name."""
    has_sign = is_plural or all("×" in cell for cell in cells)
    return bool(cells) and has_sign and all(map(_COUNTED.match, cells))


def lines_in(cell: str, has_bars: bool, is_counted: bool) -> list[tuple[str, str]]:
    """Each item in a cell, with its count if the cell gives one."""
    if is_counted and _COUNTED.match(cell):
        parts = _COUNTED.split(cell)
        return list(zip(parts[2::2], parts[1::2], strict=True))
    return [(item, "") for item in _items_in(cell, has_bars) if item.strip()]


def _items_in(cell: str, has_bars: bool) -> list[str]:
    if has_bars:  # as the lists of JSON and Parquet come
        return cell.split("|")
    if cell.startswith(("['", '["')):
        return [match[2] for match in re.finditer(r"""(['"])(.*?)\1""", cell)]
    return _MARK.split(cell[1:-1] if _is_bracketed(cell) else cell)


def _is_bracketed(text: str) -> bool:
    return text[:1] + text[-1:] in ("[]", "{}")


def has_bars(plan: Plan) -> bool:
    return any("|" in cell for cell in plan.seen("item"))


def a_line_each(plan: Plan) -> Plan:
    """The plan for the same orders with a line for each item, and its count in a last column."""
    at, width = plan.columns["item"], len(plan.headings)
    is_counted, bars = are_counted(plan.seen("item")), has_bars(plan)
    header = Row(0, [*plan.headings, "quantity"])

    def rows() -> Iterator[Row]:
        yield header
        for row in plan.table.below(plan.header):
            if row.flaw or filled(row.cells) > width or 0 < len(row.cells) <= at:
                yield row._replace(flaw=row.flaw or f"it does not have {width} fields")
                continue
            cells = [*row.cells, *[""] * width][:width]
            for item, count in lines_in(cells[at].strip(), bars, is_counted):
                yield Row(row.line, [*cells[:at], item, *cells[at + 1 :], count])

    columns = plan.columns | ({"quantity": width} if is_counted else {})
    return replace(
        plan, table=derived(plan.table, rows, named=True), header=header, columns=columns
    )
