"""`recommend` and `similar`."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Limit, Output, database
from fcarec.cli.output import Columns, show_rows
from fcarec.cli.progress import notice, progress_bar
from fcarec.cli.rank_options import filter_options, method_options
from fcarec.errors import UsageError
from fcarec.model.recommendations import Recommendation, SimilarItem

COLUMNS: Columns[Recommendation] = {
    "#": lambda row: row.rank,
    "Title": lambda row: row.title,
    "Id": lambda row: None if row.item == row.title else row.item,
    "Score": lambda row: row.score,
    "Method": lambda row: row.method,
    "Why": lambda row: row.reason,
}


@method_options
@filter_options
def recommend(
    user: Annotated[str | None, typer.Argument(metavar="[USER]", help="Whom for.")] = None,
    item: Items = None,
    everyone: Annotated[bool, typer.Option("--all", help="A list for every user.")] = False,
    limit: Limit = 10,
    *,
    ranking: dict[str, Any],
    min_score: Annotated[float | None, typer.Option(help="End a list under this score.")] = None,
    filters: dict[str, Any],
    file: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write a .csv, .json or .parquet file.")
    ] = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Rank items for a user, for a basket of items, for both, or for everyone.

    Examples:

    `fcarec recommend 42 --genre Comedy`

    `fcarec recommend --item "Alien (1979)" --item Aliens`

    `fcarec recommend --all -n 20 --output lists.parquet`
    """
    if everyone and (user is not None or item):
        raise UsageError("--all is for every user.", "Leave out the user and --item.")
    options = {**ranking, **filters, "min_score": min_score}
    if not everyone:
        _deliver(database(db).recommend(user, limit, items=item, **options), file, output, COLUMNS)
        return
    # A bar would be drawn through rows that go to the same terminal.
    with progress_bar() if file or not sys.stdout.isatty() else nullcontext() as progress:
        rows = database(db).recommend_all(limit, progress=progress, **options)
        _deliver(rows, file, output, {"User": lambda row: row.user, **COLUMNS})


def _deliver(
    rows: Iterable[Recommendation],
    file: Path | None,
    output: Format,
    columns: Columns[Recommendation],
) -> None:
    if file is None:
        show_rows(rows, Recommendation, output, columns, "Nothing to recommend.")
        return
    from fcarec.writers.tables import write_rows

    notice(f"Wrote {write_rows(rows, Recommendation, file):,} recommendations to {file}.")


@filter_options
def similar(
    item: Annotated[str, typer.Argument(metavar="ITEM", help="An item's id or title.")],
    limit: Limit = 10,
    *,
    filters: dict[str, Any],
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the items that go with an item.

    Example: `fcarec similar "The Matrix"`
    """
    columns: Columns[SimilarItem] = {
        "Title": lambda row: row.title,
        "Id": lambda row: None if row.item == row.title else row.item,
        "Score": lambda row: row.score,
        "Have both": lambda row: row.count,
    }
    rows = database(db).similar(item, limit, **filters)
    show_rows(rows, SimilarItem, output, columns, "Nobody who has it has anything else.")
