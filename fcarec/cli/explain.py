"""`explain` and `predict`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Output, database
from fcarec.cli.output import Columns, decimal, say, show_one, table, titled
from fcarec.cli.rank_options import takes_options
from fcarec.errors import UsageError
from fcarec.model.recommendations import Explanation, Neighbour, Part, Prediction

if TYPE_CHECKING:
    from fcarec.api.database import Database

Shown = Annotated[
    int, typer.Option("--limit", "-n", min=0, help="Rows of the table; 0 is all, as JSON is.")
]


@takes_options("explain")
def explain(
    names: Annotated[
        list[str],
        typer.Argument(metavar="[USER] ITEM", help="Without a user, it is for a new visitor."),
    ],
    item: Items = None,
    limit: Shown = 10,
    *,
    options: dict[str, Any],
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Show why an item scores as it does, in parts that add up.

    Example: `fcarec explain 42 "Alien (1979)"`
    """
    if len(names) > 2:
        raise UsageError("explain takes a user and an item.", "Put quotes around a title.")
    source, user = database(db), names[0] if len(names) == 2 else None

    def describe(why: Explanation) -> None:
        score = "no score" if why.score is None else decimal(why.score)
        say(f"{why.title}: {score} by {why.method}")
        concept = why.supporting if why.supporting and why.supporting.premise else None
        if not concept or concept.text != why.reason:
            say(f"{why.reason}.")
        if concept:
            share, usual = concept.count / max(concept.premise_count, 1), concept.item_count
            say(f"{concept.text}: {share:.0%}, against {usual / concept.users:.0%} of everyone.")
        if why.parts:
            say()
            table(why.parts[: limit or None], _part_columns(source, why.item))
        if limit and (rest := why.parts[limit:]):
            total = sum(part.contribution for part in rest)
            say(f"The other {len(rest):,} parts add {decimal(total)}; -n 0 shows all.")
        _show_neighbours(why.neighbours, limit)

    show_one(source.explain(user, names[-1], items=item, **options), output, describe)


def _part_columns(source: "Database", item: str) -> Columns[Part]:
    def is_rule(part: Part) -> bool:
        """A boost or a reorder says nothing about other users, so its counts would mislead."""
        return part.premise != (item,) and not part.note.startswith("boost")

    def premise(part: Part) -> str:
        return titled(source, part.premise, 3) if part.premise else part.attribute or "(everyone)"

    return {
        "Adds": lambda part: part.contribution,
        "From": premise,
        "Also have it": lambda p: f"{p.count:,} of {p.premise_count:,}" if is_rule(p) else None,
        "Lift": lambda part: f"{part.lift:.1f}x" if is_rule(part) and part.count else None,
        "Note": lambda part: part.note,
    }


@takes_options("predict")
def predict(
    user: Annotated[str, typer.Argument(metavar="USER", help="Whose rating.")],
    item: Annotated[str, typer.Argument(metavar="ITEM", help="An item's id or title.")],
    limit: Shown = 10,
    *,
    options: dict[str, Any],
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Predict a rating from the user's nearest neighbours.

    Example: `fcarec predict 42 "Alien (1979)"`
    """

    def describe(prediction: Prediction) -> None:
        if prediction.rating is None:
            say(f"No prediction: nobody similar to {user} has rated {prediction.title}.")
        else:
            say(f"{user} would rate {prediction.title} about {prediction.rating:.2f}.")
        _show_neighbours(prediction.neighbours, limit)

    show_one(database(db).predict(user, item, **options), output, describe)


def _show_neighbours(neighbours: Sequence[Neighbour], limit: int) -> None:
    if not neighbours:
        return
    columns: Columns[Neighbour] = {
        "Neighbour": lambda row: row.user,
        "Similarity": lambda row: row.similarity,
        "Rating": lambda row: None if row.rating is None else f"{row.rating:g}",
        "Items in common": lambda row: len(row.common),
    }
    say()
    table(neighbours[: limit or None], columns)
    if 0 < limit < len(neighbours):
        say(f"{limit} of {len(neighbours)} neighbours; -n 0 shows all.")
