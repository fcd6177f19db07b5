"""The `import` command, and the options that `update` and `evaluate` share with it."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database, option_group
from fcarec.cli.output import say, show_one
from fcarec.cli.progress import notice, progress_bar
from fcarec.model.importing import FileReport, ImportReport
from fcarec.model.text import some
from fcarec.model.words import WORDS


class Layout(StrEnum):
    ratings = "ratings"
    baskets = "baskets"
    matrix = "matrix"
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

_REPEATS = {"ratings": "re-rating", "purchases": "repeat purchase"}
_ROWS = {
    "purchases": "purchases, by customer",
    "baskets": "order lines, by invoice",
    "pairs": "pairs of user and item",
}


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
    user_column: Annotated[Text, _column("Who.")] = None,
    item_column: Annotated[Text, _column("What.")] = None,
    rating_column: Annotated[Text, _column("The rating.")] = None,
    time_column: Annotated[Text, _column("When.")] = None,
    order_column: Annotated[Text, _column("The order or invoice.")] = None,
    quantity_column: Annotated[Text, _column("How many; 0 or less is a return.")] = None,
    title_column: Annotated[Text, _column("The item's title.")] = None,
    ignore_columns: Annotated[
        list[str] | None, _column("Leave it out; repeat for more.", "--ignore-column")
    ] = None,
    by: Annotated[
        Text, _value("Who counts as a user in a shop.", metavar="customer|invoice")
    ] = None,
    missing: Annotated[Text, _value("The rating that means not rated.", metavar="TEXT")] = None,
    scale: Annotated[Text, _value("Ratings outside it are bad rows.", metavar="LOW:HIGH")] = None,
    decimal: Annotated[Text, _value("The decimal mark, for 1,234.", metavar=".|,")] = None,
    date_order: Annotated[Text, _value("For 01/02/2024.", metavar="dmy|mdy|ymd")] = None,
    keep_unrated: Annotated[
        bool, _value("Keep rows with an empty rating.", "--keep-unrated")
    ] = False,
    skip_bad_rows: Annotated[bool, _value("Leave out bad rows.", "--skip-bad-rows")] = False,
) -> dict[str, Any]:
    """Keyword arguments for `Database.import_`, which are these parameters under their names."""
    return locals() | {"layout": layout and layout.value, "ignore_columns": ignore_columns or ()}


file_options = option_group("reading", _file_options)


@file_options
def _import_options(
    items: Annotated[Text, typer.Option(metavar="FILE", help="Titles and item attributes.")] = None,
    users: Annotated[Text, typer.Option(metavar="FILE", help="User attributes.")] = None,
    items_key: Annotated[Text, _column("The id in the --items file.")] = None,
    users_key: Annotated[Text, _column("The id in the --users file.")] = None,
    same_users: Annotated[
        bool, _value("Ids may name numbered baskets or rows.", "--same-users")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Drop all earlier ratings.")] = False,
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
        notice("\n".join(line for file in report.files for line in _about_file(file)))
    show_one(report, output, describe_import)


def describe_import(report: ImportReport) -> None:
    for file in report.files:
        for line in _about_file(file):
            say(line)
    say()
    words = WORDS[report.kind]
    counts = {
        "already present": report.already_present,
        "without a customer, left out": report.without_customer,
        "returned or cancelled, left out": report.returns,
        "marked as not rated, left out": report.unrated,
        "bad, skipped": report.skipped,
    }
    verb = "Would add" if report.dry_run else "Added"
    if words.event == "item":  # which would read as so many different items
        say(f"{verb} {some(report.added, 'pair')} of {words.person} and item.")
    else:
        say(f"{verb} {some(report.added, words.event, words.events)}.")
    if report.replaced:
        again = _REPEATS.get(report.kind, "repeat")
        say(f"{verb} {some(report.replaced, again)} as well.")
    for label, count in counts.items():
        if count:
            say(f"  {some(count, 'row')} {label}")
    if report.removed:
        verb = "Would remove" if report.dry_run else "Removed"
        purchases = some(report.removed, "earlier purchase")
        say(f"{verb} {purchases}, now cancelled.")
    people, items = (
        some(report.users, words.person, words.people),
        some(report.items, "item"),
    )
    holds = "would hold" if report.dry_run else "holds"
    say(f"The database {holds} {people} and {items}, in {some(report.ratings, 'pair')}.")
    if report.dry_run:
        say("This was a dry run: nothing was written.")


def _about_file(file: FileReport) -> list[str]:
    rows = _ROWS.get(file.kind or "", "ratings") if file.layout == "ratings" else file.layout
    lines = [f"{file.name}: read as {rows} ({file.format})"]
    if file.columns:
        lines.append("  " + ", ".join(f"{role} = {name}" for role, name in file.columns.items()))
    lines += [f"  {note}" for note in file.notes]
    lines += [f"  Skipped line {row.line}: {row.problem}" for row in file.bad_rows]
    if more := file.skipped - len(file.bad_rows):
        lines.append(f"  Skipped {more:,} more.")
    return lines
