"""`implications`."""

from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, Search, database
from fcarec.cli.output import Columns, show_rows, titled
from fcarec.model.concepts import Implication
from fcarec.model.settings import MAX_IMPLICATIONS

_SHOWN = 50


def implications(
    premise: Annotated[
        list[str] | None, typer.Option(metavar="ITEM", help="An item that the premise must hold.")
    ] = None,
    item: Annotated[
        list[str] | None,
        typer.Option("--item", metavar="ITEM", help="An item that the conclusion must hold."),
    ] = None,
    search: Search = "",
    min_count: Annotated[
        int | None, typer.Option(min=0, help="At least this many users; 0 insists on all.")
    ] = None,
    max_implications: Annotated[int, typer.Option(min=1, help="The budget.")] = MAX_IMPLICATIONS,
    limit: Annotated[
        int | None,
        typer.Option("--limit", "-n", min=0, help="How many rows: 50 in a table, else all."),
    ] = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the canonical (Duquenne-Guigues) basis: what holds without an exception.

    Example: `fcarec implications --min-count 1`
    """
    source = database(db)
    if limit is None:
        limit = _SHOWN if output is Format.table else 0
    rows = source.implications(
        limit,
        premise=premise or (),
        item=item or (),
        search=search,
        min_count=min_count,
        max_implications=max_implications,
    )
    columns: Columns[Implication] = {
        "If": lambda row: titled(source, row.premise, 20) if row.premise else "(anything)",
        "Then": lambda row: titled(source, row.conclusion, 20) if row.count else "(all the rest)",
        "Count": lambda row: row.count,
    }
    show_rows(rows, Implication, output, columns, "No implication was found.")
