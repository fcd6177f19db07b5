"""`users`, `items` and `history`."""

from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Limit, Output, Search, database
from fcarec.cli.output import Columns, show_rows
from fcarec.model.listing import Item, Rating, User

_SHOWN_ATTRIBUTES = 3


def users(
    search: Search = "", limit: Limit = 20, db: Db = DEFAULT_DB, output: Output = Format.table
) -> None:
    """List the users. `--search` also finds them by attribute.

    Example: `fcarec users --search germany`
    """
    columns: Columns[User] = {"User": lambda u: u.user, "Items": lambda u: u.count, "About": _about}
    show_rows(database(db).users(limit, search=search), User, output, columns, "No user matches.")


def items(
    search: Search = "", limit: Limit = 20, db: Db = DEFAULT_DB, output: Output = Format.table
) -> None:
    """List the items, the most popular first.

    Example: `fcarec items --search "star wars"`
    """
    columns: Columns[Item] = {
        "Title": lambda row: row.title,
        "Id": lambda row: None if row.item == row.title else row.item,
        "Users": lambda row: row.count,
        "About": _about,
    }
    show_rows(database(db).items(limit, search=search), Item, output, columns, "No item matches.")


def history(
    user: Annotated[str, typer.Argument(metavar="USER", help="Whose ratings.")],
    limit: Limit = 20,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List what a user has rated or bought, the newest first.

    Example: `fcarec history 42`
    """
    columns: Columns[Rating] = {
        "Title": lambda row: row.title,
        "Id": lambda row: None if row.item == row.title else row.item,
        "Rating": lambda row: None if row.rating is None else f"{row.rating:g}",
        "Time": lambda row: row.time,
    }
    show_rows(database(db).history(user, limit), Rating, output, columns, "Nothing.")


def _about(row: User | Item) -> str:
    shown = list(row.attributes.items())[:_SHOWN_ATTRIBUTES]
    return "; ".join(f"{name} {', '.join(values)}" for name, values in shown)
