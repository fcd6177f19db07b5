"""`tui` and `demo`. Their imports wait until they are needed, to keep the first paint quick."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database
from fcarec.cli.progress import notice, progress_bar
from fcarec.errors import FcarecError, UsageError


def tui(
    start: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE] [USER]", help="The database to open; the user to start on."),
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Open the explorer: walk the lattice, and see what is recommended and why.

    Examples:

    `fcarec tui shop.duckdb`

    `fcarec tui 42`
    """
    path, user = file_and_user(start or [], db)
    if not _on_terminal():
        raise FcarecError("The explorer needs a terminal.", "In a script, use `fcarec recommend`.")
    from fcarec.tui.app import explore

    explore(path, user)


def file_and_user(arguments: list[str], db: Path) -> tuple[Path, str | None]:
    """A bare word is a user, even if a file has that name."""

    def is_file(word: str) -> bool:
        return word.lower().endswith(".duckdb") or (not word.isalnum() and Path(word).is_file())

    files = [word for word in arguments if is_file(word)]
    users = [word for word in arguments if word not in files]
    if len(files) > 1 or len(users) > 1:
        raise UsageError("The explorer opens one file, on one user.", "Try `fcarec tui FILE USER`.")
    return Path(files[0]) if files else db, users[0] if users else None


def demo(output: Output = Format.table) -> None:
    """Explore a bundled sample: well-known films, with generated ratings.

    It is built in your cache folder. Without a terminal, recommendations are printed instead.

    Example: `fcarec demo`
    """
    from fcarec.api import demo as sample

    if _on_terminal() and output is Format.table:
        from fcarec.tui.app import explore

        path = sample.demo(build=False)
        with _building(None if sample.is_built(path) else path) as is_building:
            explore(path, is_building=is_building)
    else:
        with progress_bar() as progress:
            path = sample.demo(progress=progress)
        _print_recommendations(path, output)
    first = "" if sample.is_built(path) else ", once `fcarec build` has finished its model"
    notice(f"Every command works on the demo with --db {shlex.quote(str(path))}{first}")


@contextmanager
def _building(path: Path | None) -> Iterator[Callable[[], bool]]:
    """Build in another process, since compiling holds Python's lock and would stall the keys."""
    if path is None:
        yield lambda: False
        return
    command = [sys.executable, "-P", "-m", "fcarec.api.demo", str(path)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as child:
        try:
            yield lambda: child.poll() is None
        finally:
            child.terminate()  # a write that is cut short leaves the file as it was


def _print_recommendations(path: Path, output: Format) -> None:
    from fcarec.cli.output import show_rows
    from fcarec.cli.recommend import COLUMNS
    from fcarec.model.recommendations import Recommendation

    source = database(path)
    (first,) = source.users(1)
    notice(f"For user {first.user} of the demo, whose ratings are generated:")
    show_rows(source.recommend(first.user), Recommendation, output, COLUMNS)


def _on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
