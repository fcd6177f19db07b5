"""`report`."""

from pathlib import Path
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, database
from fcarec.cli.progress import notice, progress_bar


def report(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.html", help="The page to write; - is standard output.")
    ],
    title: Annotated[str | None, typer.Option(help="The page's heading.")] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Write one page to forward: the data, how the lists do, segments, rules and what is rising.

    It opens in any browser, makes no outside requests and names no customer.

    Example: `fcarec report report.html --title "Gift shop, December"`
    """
    with progress_bar() as progress:
        database(db).report(file, title=title, progress=progress)
    if str(file) != "-":
        notice(f"Wrote the report to {file}.")
