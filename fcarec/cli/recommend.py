"""`recommend` and `similar`."""

from functools import partial
from typing import Annotated, Any

import typer

from fcarec.cli.deliver import ITEM, File, check_one_or_all, deliver, progress_beside
from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Limit, Output, database
from fcarec.cli.output import Columns
from fcarec.cli.rank_options import takes_options
from fcarec.errors import UsageError
from fcarec.model.recommendations import Recommendation, SimilarItem

COLUMNS: Columns[Recommendation] = {
    "#": lambda row: row.rank,
    **ITEM,
    "Score": lambda row: row.score,
    "Method": lambda row: row.method,
    "Why": lambda row: row.reason,
}
_SIMILAR: Columns[SimilarItem] = {
    **ITEM,
    "Score": lambda row: row.score,
    "Why": lambda row: row.reason,
}


@takes_options("recommend")
def recommend(
    user: Annotated[str | None, typer.Argument(metavar="[USER]", help="Whom for.")] = None,
    item: Items = None,
    everyone: Annotated[bool, typer.Option("--all", help="A list for every user.")] = False,
    limit: Limit = 10,
    *,
    options: dict[str, Any],
    file: File = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Rank items for a user, a basket, both, or everyone. Alone, list what sells now.

    Examples:

    `fcarec recommend 42 --genre Comedy`

    `fcarec recommend --item "Alien (1979)" --item Aliens`

    `fcarec recommend --all -n 5 --where "stock>0" --variety --show price -o lists.csv`
    """
    if everyone and (user is not None or item):
        raise UsageError("--all is for every user.", "Leave out the user and --item.")
    send = partial(
        deliver, db=db, noun="recommendation", empty="Nothing to recommend.", shown=options["show"]
    )
    if not everyone:
        one = database(db).recommend(user, limit, items=item, **options)
        send(one, Recommendation, file, output, COLUMNS)
        return
    with progress_beside(file) as progress:
        rows = database(db).recommend_all(limit, progress=progress, **options)
        send(rows, Recommendation, file, output, {"User": lambda row: row.user, **COLUMNS})


@takes_options("similar")
def similar(
    item: Annotated[str | None, typer.Argument(metavar="[ITEM]", help="An id or title.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="A list for every item.")] = False,
    limit: Limit = 10,
    *,
    options: dict[str, Any],
    file: File = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the items that go with an item, or with each item.

    Examples:

    `fcarec similar "The Matrix"`

    `fcarec similar --all --same-order -n 4 -o together.csv`
    """
    check_one_or_all(everything, item, "an item")

    send = partial(deliver, db=db, noun="row", empty="Nothing goes with it.", shown=options["show"])
    if item is not None:
        send(database(db).similar(item, limit, **options), SimilarItem, file, output, _SIMILAR)
        return
    with progress_beside(file) as progress:
        rows = database(db).similar_all(limit, progress=progress, **options)
        send(rows, SimilarItem, file, output, {"For": lambda row: row.for_item, **_SIMILAR})
