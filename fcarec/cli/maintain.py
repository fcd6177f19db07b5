"""`hide`, `forget` and `derive`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Output, Users, database
from fcarec.cli.output import Columns, say, show_one, show_rows
from fcarec.cli.progress import progress_bar
from fcarec.model.listing import HiddenItem
from fcarec.model.status import Forgotten, Info


def hide(
    items: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ITEM]...", help="With none, list what is hidden."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Recommend them again.")] = False,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Never recommend some items, such as postage or discontinued stock.

    Example: `fcarec hide POSTAGE`
    """
    columns: Columns[HiddenItem] = {
        "Hidden": lambda row: row.title,
        "Id": lambda row: None if row.item == row.title else row.item,
    }
    rows = database(db).hide(items or (), undo=undo)
    show_rows(rows, HiddenItem, output, columns, "Nothing is hidden.")


def forget(
    user: Users = None,
    item: Items = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Let the next import bring their events back.")
    ] = False,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Remove users or items from the file and from the model, and keep them out of later imports.

    Example: `fcarec forget --user 42`
    """

    def describe(gone: Forgotten) -> None:
        names = [*(f"user {u}" for u in gone.users), *(f"item {i}" for i in gone.items)]
        if undo:
            say(f"The next import that has {', '.join(names)} brings those events back.")
        else:
            say(f"Forgot {', '.join(names)}; events removed: {gone.events:,}.")
            say("Imports will take only events that are known to be later. --undo lifts that.")

    with progress_bar() as progress:
        forgotten = database(db).forget(
            users=user or (), items=item or (), undo=undo, progress=progress
        )
    show_one(forgotten, output, describe)


def derive(
    target: Annotated[Path, typer.Argument(metavar="NEW_DB", help="The database to create.")],
    attribute: Annotated[str, typer.Option(help="The item attribute for the columns.")] = "genre",
    rows: Annotated[Literal["users", "items"], typer.Option(help="What the rows are.")] = "users",
    min_count: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="A user has a value from this many items on. By default, when it has more than "
            "its usual share of what they like.",
        ),
    ] = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Derive a new database of users by genres, or of items by genres.

    Example: `fcarec derive films-by-genre.duckdb --rows items`
    """

    def describe(new: Info) -> None:
        say(f"Wrote {new.users:,} {rows} by {new.items:,} values of {attribute} to {target}.")
        say(f"Next: fcarec build --db {target}")

    derived = database(db).derive(target, attribute, rows=rows, min_count=min_count)
    show_one(derived, output, describe)
