"""`audience` and `due`: whom to write to, and about what."""

from functools import partial
from typing import Annotated, Any

import typer

from fcarec.cli.deliver import ITEM, File, check_one_or_all, deliver, progress_beside
from fcarec.cli.options import DEFAULT_DB, Db, Format, Limit, Output, database
from fcarec.cli.output import Columns
from fcarec.cli.rank_options import takes_options
from fcarec.model.recommendations import Prospect, Reminder

_PROSPECTS: Columns[Prospect] = {
    "#": lambda row: row.rank,
    "User": lambda row: row.user,
    "Score": lambda row: row.score,
    "Why": lambda row: row.reason,
}
_REMINDERS: Columns[Reminder] = {
    **ITEM,
    "Last": lambda row: row.last,
    "Due": lambda row: row.due,
    "Why": lambda row: row.reason,
}


@takes_options("audience")
def audience(
    item: Annotated[str, typer.Argument(metavar="ITEM", help="An item's id or title.")],
    limit: Limit = 10,
    *,
    options: dict[str, Any],
    file: File = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the users most likely to want an item that they lack, even a new one.

    Example: `fcarec audience "JAM MAKING SET" -n 500 -o campaign.csv`
    """
    with progress_beside(file) as progress:
        rows = database(db).audience(item, limit, progress=progress, **options)
    deliver(
        rows, Prospect, file, output, _PROSPECTS, db=db, noun="user", empty="Nobody to offer it to."
    )


@takes_options("due")
def due(
    user: Annotated[str | None, typer.Argument(metavar="[USER]", help="Whom for.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Every user's reminders.")] = False,
    limit: Limit = 0,
    *,
    options: dict[str, Any],
    file: File = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List what a customer buys regularly and is due to buy again.

    Example: `fcarec due --all --within 14 -o reminders.csv`
    """
    check_one_or_all(everyone, user, "a user")
    send = partial(deliver, db=db, noun="reminder", empty="Nothing is due.", shown=options["show"])
    if user is not None:
        send(database(db).due(user, limit, **options), Reminder, file, output, _REMINDERS)
        return
    with progress_beside(file) as progress:
        rows = database(db).due_all(limit, progress=progress, **options)
        send(rows, Reminder, file, output, {"User": lambda row: row.user, **_REMINDERS})
