"""What the commands that make lists share: `--all`, `--output` and the columns of `--show`."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from fcarec.cli.options import Format
from fcarec.cli.output import Columns, show_rows
from fcarec.cli.progress import notice, progress_bar
from fcarec.errors import UsageError
from fcarec.model.rows import Rows, blocks_of
from fcarec.model.text import some

T = TypeVar("T")

File = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write a .csv, .json or .parquet file.")
]

ITEM: Columns[Any] = {
    "Title": lambda row: row.title,
    "Id": lambda row: None if row.item == row.title else row.item,
}


def check_one_or_all(everyone: bool, one: str | None, noun: str) -> None:
    if everyone == (one is not None):
        raise UsageError(f"Give either {noun} or --all.")


@contextmanager
def progress_beside(file: Path | None) -> Iterator[Callable[[str, int, int], None] | None]:
    """A progress bar, except where the rows go to the terminal and it would be drawn over them."""
    with progress_bar() if file or not sys.stdout.isatty() else nullcontext() as progress:
        yield progress


def deliver(
    rows: Iterable[T],
    kind: type[T],
    file: Path | None,
    output: Format,
    columns: Columns[T],
    *,
    db: Path,
    noun: str,
    empty: str,
    shown: Sequence[str] | None = None,
) -> None:
    """Write the rows to `file`, or print them with the `shown` columns before the reason."""
    rows = Rows(kind, blocks_of(kind, rows), shown or ())
    if file is None:
        *first, last = columns.items()
        details = [
            (f"{name} " if name in columns else name, partial(_detail, name))
            for name in shown or ()
        ]
        show_rows(rows, kind, output, dict([*first, *details, last]), empty)
        return
    from fcarec.writers.files import from_database  # these load DuckDB, which `--help` does without
    from fcarec.writers.tables import write_rows

    count = write_rows(rows, kind, from_database(file, db))
    notice(f"Wrote {some(count, noun)} to {file}.")


def _detail(name: str, row: Any) -> object:
    return row.details[name]
