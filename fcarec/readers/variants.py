"""Shopify's export of products, which describes a product only on the row of its first variant."""

from collections.abc import Iterator

from fcarec.readers import names
from fcarec.readers.cells import derived
from fcarec.readers.table import Row, Table

_OF_A_VARIANT = ("variant", "option", "image", "cost")


def with_variants_described(table: Table) -> Table:
    """Each variant gets its product's cells. Rows that only add an image are left out."""
    header = table.head[0]
    headings = [names.plain(cell) for cell in header.cells]
    if not {"handle", "variantsku"} <= set(headings):
        return table
    handle = headings.index("handle")
    variant = [at for at, name in enumerate(headings) if name.startswith(("variant", "option"))]
    shared = {at for at, name in enumerate(headings) if not name.startswith(_OF_A_VARIANT)}

    def rows() -> Iterator[Row]:
        firsts: dict[str, Row] = {}
        yield header
        for row in table.below(header):
            is_sound = not row.flaw and len(row.cells) == len(headings)
            first = firsts.setdefault(row.cells[handle], row) if is_sound else row
            if first is row:
                yield row
            elif any(row.cells[at] for at in variant):
                pairs = enumerate(zip(row.cells, first.cells, strict=True))
                yield row._replace(cells=[own or its * (at in shared) for at, (own, its) in pairs])

    return derived(table, rows, named=table.named)
