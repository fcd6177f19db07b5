"""`export`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Items, Users, database
from fcarec.cli.progress import notice, progress_bar
from fcarec.errors import UsageError
from fcarec.methods.registry import MethodName
from fcarec.model.export import FileFormat, Subject
from fcarec.model.hasse import Labels

_UNITS = {"context": "rows of the context", "diagram": "concepts of the diagram"}


def export(
    what: Annotated[Subject, typer.Argument(metavar="WHAT", help="What to write.")],
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Standard output if left out.")
    ] = None,
    extents: Annotated[
        bool, typer.Option("--extents", help="Add each concept's or segment's users.")
    ] = False,
    segment: Annotated[
        str | None, typer.Option(help="Only this segment's members, by number or name.")
    ] = None,
    most: Annotated[
        bool, typer.Option("--most", help="Members need only more than half of the items.")
    ] = False,
    item: Items = None,
    user: Users = None,
    whole: Annotated[
        bool, typer.Option("--whole", help="Draw every stored concept, or refuse if too many.")
    ] = False,
    lattice: Annotated[
        int | None, typer.Option(help="Draw this lattice, numbered as in `fcarec lattices`.")
    ] = None,
    telling: Annotated[
        bool, typer.Option("--telling", help="Draw the most telling steps rather than covers.")
    ] = False,
    labels: Annotated[
        Labels | None,
        typer.Option(help="Name everything once (the default), or each (extent, intent) in full."),
    ] = None,
    counts: Annotated[
        bool | None, typer.Option("--counts/--no-counts", help="Show each concept's count.")
    ] = None,
    caption: Annotated[
        bool | None, typer.Option("--caption/--no-caption", help="Say how to read the diagram.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            "--limit", "-n", min=0, help="Recommendations a user (10), or concepts drawn (24)."
        ),
    ] = None,
    method: Annotated[MethodName | None, typer.Option(help="How to rank recommendations.")] = None,
    db: Db = DEFAULT_DB,
    output: Annotated[
        FileFormat | None,
        typer.Option("--format", case_sensitive=False, help="If FILE's ending does not tell."),
    ] = None,
) -> None:
    """Write ratings, the model, recommendations or a diagram to a file for other tools.

    WHAT is a table (.csv, .json, .parquet): `ratings`, `events`, `concepts`, `edges`, `rules`,
    `weights`, `implications`, `segments`, their `members`, or `recommendations`. Or it is the
    `context` (.cxt), or a `diagram` (.svg, .dot, .tikz, .tex) of the whole lattice, or around the
    concept that `--item` or `--user` generates.

    Examples:

    `fcarec export rules rules.csv`

    `fcarec export diagram alien.svg --item Alien --item Aliens`

    `fcarec export diagram figure.tikz --labels full --no-counts --no-caption`
    """
    to_file = file is not None and str(file) != "-"
    if output == "parquet" and not to_file and sys.stdout.isatty():
        raise UsageError("Parquet is not for a terminal.", "Name a file.")
    with progress_bar() if to_file else nullcontext() as progress:
        count = database(db).export(
            what,
            file,
            format=output,
            n=limit,
            method=method,
            extents=extents or None,
            segment=segment,
            most=most or None,
            items=item,
            users=user,
            whole=whole or None,
            lattice=lattice,
            telling=telling or None,
            labels=labels,
            counts=counts,
            caption=caption,
            progress=progress,
        )
    if to_file:
        notice(f"Wrote {count:,} {_UNITS.get(what, what)} to {file}.")
