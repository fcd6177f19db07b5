"""`explain` and `predict`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Output, database
from fcarec.cli.output import Columns, say, show_one, table, titled
from fcarec.cli.rank_options import takes_options
from fcarec.errors import UsageError
from fcarec.model.recommendations import Explanation, Neighbour, Part, Prediction

Shown = Annotated[
    int, typer.Option("--limit", "-n", min=0, help="Rows of the table; 0 is all, as JSON is.")
]


@takes_options("explain")
def explain(
    names: Annotated[
        list[str], typer.Argument(metavar="[USER] ITEM", help="With --item, the user is optional.")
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
    if len(names) > 2 or (len(names) == 1 and not item):
        raise UsageError("explain takes a user and an item.", "Put quotes around a title.")
    source, user = database(db), names[0] if len(names) == 2 else None
    columns: Columns[Part] = {
        "Adds": lambda part: part.contribution,
        "From": lambda part: titled(source, part.premise, 3) if part.premise else _source(part),
        "Also have it": lambda part: f"{part.count:,} of {part.premise_count:,}",
        "Lift": lambda part: f"{part.lift:.1f}x",
        "Note": lambda part: part.note,
    }

    def describe(why: Explanation) -> None:
        score = "no score" if why.score is None else f"{why.score:.3f}"
        say(f"{why.title}: {score} by {why.method}")
        concept = why.supporting if why.supporting and why.supporting.premise else None
        if not concept or concept.text != why.reason:
            say(f"{why.reason}.")
        if concept:
            share, usual = concept.count / max(concept.premise_count, 1), concept.item_count
            say(f"{concept.text}: {share:.0%}, against {usual / concept.users:.0%} of everyone.")
        if why.parts:
            say()
            table(why.parts[: limit or None], columns)
        if limit and (rest := why.parts[limit:]):
            total = sum(part.contribution for part in rest)
            say(f"The other {len(rest):,} parts add {total:.3f}; -n 0 shows all.")
        _show_neighbours(why.neighbours, limit)

    show_one(source.explain(user, names[-1], items=item, **options), output, describe)


def _source(part: Part) -> str:
    return part.attribute or "(everyone)"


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
