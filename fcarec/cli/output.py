"""Results on standard output, as a table, JSON or CSV."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from fcarec.cli.options import Format
from fcarec.model.listing import Page
from fcarec.model.text import printable
from fcarec.writers.rows import as_json, write_csv, write_json

if TYPE_CHECKING:
    from fcarec.library.database import Database

T = TypeVar("T")

Columns = Mapping[str, Callable[[T], object]]
"""A table's headings, and how to get each cell from a row. Numbers align to the right."""

_FRAMED_ROWS = 500  # rich lays out about a thousand rows a second
_UNLIMITED_WIDTH = 100_000


def show_rows(
    rows: Iterable[T], kind: type[T], output: Format, columns: Columns[T], empty: str = "None."
) -> None:
    if output is Format.json:
        write_json(rows, sys.stdout)
    elif output is Format.csv:
        write_csv(rows, kind, sys.stdout)
    elif listed := list(rows):
        table(listed, columns)
        if isinstance(rows, Page) and rows.total > len(rows):
            say(f"{len(rows):,} of {rows.total:,}; -n 0 shows all.")
    else:
        say(empty)


def show_one(result: T, output: Format, describe: Callable[[T], None]) -> None:
    """`describe` prints the result for a person, with `say` and `table`."""
    if output is Format.json:
        print(as_json(result))
    elif output is Format.csv:
        write_csv([result], type(result), sys.stdout)
    else:
        describe(result)


def say(line: str = "") -> None:
    print(printable(line))


def table(rows: Sequence[T], columns: Columns[T]) -> None:
    """Print rows for a person, without the columns that are empty in all of them."""
    columns = {name: cell for name, cell in columns.items() if any(_text(cell(r)) for r in rows)}
    values = [[cell(row) for cell in columns.values()] for row in rows]
    cells = [[_text(value) for value in row] for row in values]
    if len(rows) > _FRAMED_ROWS:
        sys.stdout.writelines("\t".join(line) + "\n" for line in [list(columns), *cells])
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(columns):
        numeric = any(isinstance(row[place], int | float) for row in values)
        justify: Any = "right" if numeric else "left"
        grid.add_column(Text(heading), justify=justify, no_wrap=numeric, overflow="fold")
    for row in cells:
        grid.add_row(*map(Text, row))
    # A pipe has no edge to wrap at, and grep wants a row on one line.
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH)
    with console.capture() as captured:
        console.print(grid)
    sys.stdout.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())


def titled(db: "Database", items: Sequence[str], most: int = 8) -> str:
    """Items for a table cell. Titles hold commas, so semicolons part them."""
    shown = [db.title(item) for item in items[:most]]
    rest = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return "; ".join(shown + rest) or "(no items)"


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}" if abs(value) < 1e6 else f"{value:.2e}"
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else printable(str(value))
