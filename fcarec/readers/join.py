"""Order lines joined to a file of orders, which says who ordered and when."""

from collections.abc import Iterator
from dataclasses import replace

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.model.values import has_point_zero
from fcarec.readers import names
from fcarec.readers.header import find_header
from fcarec.readers.table import Row, Scan, Table, column, scratch_name
from fcarec.readers.typed import TypedTable
from fcarec.store.statements import identifier

_NO_ORDER = "its order is not in the file of orders"


def is_orders(table: Table, options: ImportOptions) -> bool:
    """Whether it names orders and their customers, and no item."""
    roles = _roles(table, options)
    return "item" not in roles and {"order", "user"} <= roles


def is_lines(table: Table, options: ImportOptions) -> bool:
    """Whether it names orders and their items, and no customer."""
    roles = _roles(table, options)
    return "user" not in roles and {"order", "item"} <= roles


def _roles(table: Table, options: ImportOptions) -> set[str]:
    roles = {role for role in ("user", "item", "order") if names.has(table.head[0].cells, role)}
    has_id = names.matches(table.head[0].cells, [{"id"}]) and "item" not in roles
    return set() if options.layout else roles | ({"order"} if has_id else set())


class JoinedTable(Table):
    """The lines' columns, then those of the orders that the lines lack."""

    named = True

    def __init__(self, lines: Table, orders: Table, options: ImportOptions) -> None:
        super().__init__(lines.draft, lines.name, f"{lines.format}; joined to {orders.name}")
        self.unit, self._lines = lines.unit, lines
        self._header = _header(lines, options, "ratings")
        theirs = _header(orders, ImportOptions(), "orders")
        own_key = _key(lines, self._header, options.order_column, [])
        their_key = _key(orders, theirs, None, [{names.plain(self._header.cells[own_key])}])
        own = {names.plain(name) for name in self._header.cells}
        added = [at for at, name in enumerate(theirs.cells) if names.plain(name) not in own]
        added = [at for at in added if at != their_key]
        self._headings = [*self._header.cells, *(theirs.cells[at] for at in added)]
        fill = {"table": scratch_name()}
        fill |= _side("lines", lines, self._header, own_key, range(len(self._header.cells)))
        fill |= _side("orders", orders, theirs, their_key, added)
        for order, is_flawed in self.draft.rows("read/unsound_order", fill):
            problem = "has too many fields or a stray quote" if is_flawed else "differs"
            raise InputError(
                f"In {orders.name}, a row of order {order} {problem}.",
                "A file of orders has one row for each order.",
            )
        self.draft.rows("read/join", fill)
        self._joined = TypedTable(self.draft, self.name, self.format, fill["table"])

    def rows(self) -> Iterator[Row]:
        yield Row(0, self._headings)
        joined = self._joined.below(Row(0, []))
        for line, row in zip(self._lines.below(self._header), joined, strict=True):
            *cells, is_flawed, is_orphan = row.cells
            flaw = line.flaw or "it has too many fields" if is_flawed == "true" else ""
            yield Row(line.line, cells, flaw or _NO_ORDER * (is_orphan == "true"))

    def scan(self, header: Row | None, width: int) -> Scan:
        scan = self._joined.scan(header, width)
        return replace(scan, texts=scan.texts[:width], is_flawed=f"(c{width} OR c{width + 1})")


def _header(table: Table, options: ImportOptions, layout: str) -> Row:
    if (header := find_header(table, options, layout)) is None:
        raise InputError(f"{table.name} has no header.", "A join needs one that names the order.")
    return header


def _key(table: Table, header: Row, given: str | int | None, first: list[set[str]]) -> int:
    if given is not None:
        return names.locate(table.name, header.cells, given)
    ranks = [*first, names.ROLES["order"][0], *[{"id"}] * bool(first), *names.ROLES["order"][1:]]
    if found := names.matches(header.cells, ranks):
        return found[0]
    raise InputError(
        f"{table.name} has no column that is clearly the order. {names.listing(header.cells)}",
        f"Name the lines' with {option('order_column')}. That of the orders has the same name, or "
        "`id`.",
    )


def _side(
    side: str, table: Table, header: Row, key: int, kept: range | list[int]
) -> dict[str, str]:
    scan = table.scan(header, len(header.cells))
    is_float = has_point_zero(column(table.sample(header), key))
    cells = [f"{scan.texts[at]} AS {identifier(f'{side}{at}')}" for at in kept]
    return {
        side: scan.source,
        f"{side}_key": f"clean({'whole' * is_float}({scan.texts[key]}))",
        f"{side}_cells": ", ".join([*cells, f"{scan.is_flawed} AS {side}_flawed"]),
    }
