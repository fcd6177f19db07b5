"""Results on standard output, as a table, JSON or CSV."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from fcarec.cli.options import Format
from fcarec.model.listing import Page
from fcarec.model.text import printable
from fcarec.writers.rows import as_json, write_csv, write_json

if TYPE_CHECKING:
    from fcarec.api.database import Database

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
    elif table(rows, columns):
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


def table(rows: Iterable[T], columns: Columns[T]) -> bool:
    """Print rows for a person; return whether there were any. A long table streams, with tabs."""
    rest = iter(rows)
    first = list(islice(rest, _FRAMED_ROWS + 1))
    if len(first) > _FRAMED_ROWS:
        print(*columns, sep="\t")
        for row in chain(first, rest):
            print(*(_text(cell(row)) for cell in columns.values()), sep="\t")
    elif first:
        _framed(
            first, {n: cell for n, cell in columns.items() if any(map(_text, map(cell, first)))}
        )
    return bool(first)


def _framed(rows: Sequence[T], columns: Columns[T]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    values = [[cell(row) for cell in columns.values()] for row in rows]
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(columns):
        numeric = any(isinstance(row[place], int | float) for row in values)
        justify: Any = "right" if numeric else "left"
        grid.add_column(Text(heading), justify=justify, no_wrap=numeric, overflow="fold")
    largest = [
        max((abs(value) for value in column if isinstance(value, float)), default=0.0)
        for column in zip(*values, strict=True)
    ]
    for row in values:
        grid.add_row(*map(Text, map(_text, row, largest)))
    # A pipe has no edge to wrap at, and grep wants a row on one line.
    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH)
    with console.capture() as captured:
        console.print(grid)
    sys.stdout.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())


def titled(db: "Database", items: Sequence[str], most: int = 8) -> str:
    """Titles for a table cell, separated by semicolons because a title may hold commas."""
    shown = [db.title(item) for item in items[:most]]
    rest = [f"and {len(items) - most:,} more"] if len(items) > most else []
    return "; ".join(shown + rest) or "(no items)"


def decimal(value: float, largest: float = 0.0) -> str:
    """Three decimals, or enough to show three digits of the `largest` number in its column."""
    size = max(abs(value), largest)
    places = 2 - math.floor(math.log10(size)) if 1e-6 <= size < 0.1 else 3
    return f"{value:,.{places}f}" if abs(value) < 1e6 else f"{value:.2e}"


def _text(value: object, largest: float = 0.0) -> str:
    if isinstance(value, float):
        return decimal(value, largest)
    if isinstance(value, int):
        return f"{value:,}"
    return "" if value is None else printable(str(value))
