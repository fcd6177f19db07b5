"""The `import` command, and the options that `update` and `evaluate` share with it."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from fcarec.cli.import_report import about_file, describe_import
from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database, option_group
from fcarec.cli.output import show_one
from fcarec.cli.progress import notice, progress_bar
from fcarec.model.importing import EVENT_KINDS


class Layout(StrEnum):
    ratings = "ratings"
    baskets = "baskets"
    matrix = "matrix"
    table = "table"
    cxt = "cxt"


def _option(text: str, panel: str, *flags: str, metavar: str | None = None) -> Any:
    return typer.Option(*flags, help=text, metavar=metavar, rich_help_panel=panel)


def _file(text: str, *flags: str, metavar: str | None = None) -> Any:
    return _option(text, "Reading the file", *flags, metavar=metavar)


def _column(text: str, *flags: str) -> Any:
    return _option(text, "Columns (a name, a number from 1, or none)", *flags, metavar="COLUMN")


def _value(text: str, *flags: str, metavar: str | None = None) -> Any:
    return _option(text, "Values and rows", *flags, metavar=metavar)


Text = str | None
Texts = list[str] | None


def _file_options(
    layout: Annotated[Layout | None, _file("What a row is, where that is not clear.")] = None,
    header: Annotated[
        bool | None, _file("Whether a row names the columns.", "--header/--no-header")
    ] = None,
    skip_lines: Annotated[int | None, _file("Lines to drop at the top.", metavar="N")] = None,
    separator: Annotated[Text, _file("Such as ';', '::', tab or space.", metavar="TEXT")] = None,
    quotes: Annotated[bool, _file("Whether quotation marks enclose fields.")] = True,
    encoding: Annotated[Text, _file("If not UTF-8, UTF-16 or cp1252.", metavar="NAME")] = None,
    sheet: Annotated[Text, _file("Which sheet of a workbook.", metavar="NAME")] = None,
    table: Annotated[Text, _file("Which table of a SQLite or DuckDB file.", metavar="NAME")] = None,
    query: Annotated[Text, _file("A SELECT on a SQLite or DuckDB file.", metavar="SQL")] = None,
    orders: Annotated[Text, _file("The orders that the lines belong to.", metavar="FILE")] = None,
    user_column: Annotated[Text, _column("Who.")] = None,
    item_column: Annotated[Text, _column("What.")] = None,
    rating_column: Annotated[Text, _column("The rating.")] = None,
    time_column: Annotated[Text, _column("When.")] = None,
    order_column: Annotated[Text, _column("The order or invoice.")] = None,
    quantity_column: Annotated[Text, _column("How many; less than 0 is a return.")] = None,
    title_column: Annotated[Text, _column("The item's title.")] = None,
    event_column: Annotated[Text, _column("Says view, cart, purchase and so on.")] = None,
    step_column: Annotated[Text, _column("Orders a history, in place of a time.")] = None,
    status_column: Annotated[Text, _column("Says that a line was cancelled or returned.")] = None,
    ignore_columns: Annotated[
        Texts, _column("Leave it out; repeatable.", "--ignore-column")
    ] = None,
    ordinal: Annotated[
        Texts, _column("With --layout table: an ordinal scale, as age or 'size=S<M<L'; repeatable.")
    ] = None,
    events: Annotated[
        Texts,
        _value(f"Give a word a kind: {', '.join(EVENT_KINDS)}.", "--event", metavar="WORD=KIND"),
    ] = None,
    guests: Annotated[
        Texts, _value("An id that means no customer, or none; repeatable.", "--guest", metavar="ID")
    ] = None,
    by: Annotated[
        Text, _value("Who counts as a user in a shop.", metavar="customer|invoice")
    ] = None,
    missing: Annotated[Text, _value("A rating or item to leave out.", metavar="TEXT")] = None,
    unrated: Annotated[
        Text, _value("A rating whose pair is kept without one, or none.", metavar="NUMBER")
    ] = None,
    scale: Annotated[Text, _value("Ratings outside it are bad rows.", metavar="LOW:HIGH")] = None,
    decimal: Annotated[Text, _value("The decimal mark, for 1,234.", metavar=".|,")] = None,
    date_order: Annotated[Text, _value("For 01/02/2024.", metavar="dmy|mdy|ymd")] = None,
    keep_unrated: Annotated[
        bool, _value("Keep rows with an empty rating.", "--keep-unrated")
    ] = False,
    skip_bad_rows: Annotated[bool, _value("Leave out bad rows.", "--skip-bad-rows")] = False,
) -> dict[str, Any]:
    """Keyword arguments for `Database.import_`, which are these parameters under their names."""
    return locals() | {"layout": layout and layout.value}


file_options = option_group("reading", _file_options)


@file_options
def _import_options(
    items: Annotated[
        Text, typer.Option(metavar="FILE", help="The catalogue: titles, attributes, prices.")
    ] = None,
    users: Annotated[Text, typer.Option(metavar="FILE", help="User attributes.")] = None,
    items_key: Annotated[Text, _column("The id in the --items file.")] = None,
    users_key: Annotated[Text, _column("The id in the --users file.")] = None,
    keep_columns: Annotated[
        Texts, _column("Store it from the --users file, though personal.", "--keep-column")
    ] = None,
    same_users: Annotated[
        bool, _value("Ids may name numbered baskets or rows.", "--same-users")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop all earlier events.")] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force",
            help="Add a file that reads unlike earlier ones; let update --replace drop over half.",
        ),
    ] = False,
    *,
    reading: dict[str, Any],
) -> dict[str, Any]:
    """What only an import into the database can use, beside the options of `_file_options`."""
    own = {name: value for name, value in locals().items() if name != "reading"}
    return own | reading


reading_options = option_group("reading", _import_options)


@reading_options
def import_(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE", help="Files, a MovieLens folder or zip, or - for standard input."
        ),
    ] = None,
    *,
    reading: dict[str, Any],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, but write nothing.")] = False,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Add ratings, baskets or orders, and say how each file was read.

    Example: fcarec import ratings.csv --items movies.csv
    """
    with progress_bar() as progress:
        report = database(db).import_(*files or (), dry_run=dry_run, progress=progress, **reading)
    if output is not Format.table:
        notice("\n".join(line for file in report.files for line in about_file(file)))
    show_one(report, output, describe_import)
