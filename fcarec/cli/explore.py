"""`tui` and `demo`."""

import shlex
import sys
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database
from fcarec.cli.output import show_rows
from fcarec.cli.progress import notice, progress_bar
from fcarec.cli.recommend import COLUMNS
from fcarec.errors import FcarecError
from fcarec.model.recommendations import Recommendation


def tui(
    user: Annotated[
        str | None, typer.Argument(metavar="[USER]", help="Start on this user.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Open the explorer: pick a user, walk the lattice, and see what is recommended and why.

    Example: `fcarec tui 42`
    """
    if not _on_terminal():
        raise FcarecError("The explorer needs a terminal.", "In a script, use `fcarec recommend`.")
    from fcarec.tui.app import explore

    explore(db, user)


def demo(output: Output = Format.table) -> None:
    """Explore a bundled sample: well-known films, with generated ratings.

    It is built in your cache folder. Without a terminal, recommendations are printed instead.

    Example: `fcarec demo`
    """
    from fcarec.api.demo import demo as prepare

    with progress_bar() as progress:
        path = prepare(progress=progress)
    if _on_terminal() and output is Format.table:
        tui(db=path)
    else:
        source = database(path)
        (first,) = source.users(1)
        notice(f"For user {first.user} of the demo, whose ratings are generated:")
        show_rows(source.recommend(first.user), Recommendation, output, COLUMNS)
    notice(f"Every command works on the demo with --db {shlex.quote(str(path))}")


def _on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
