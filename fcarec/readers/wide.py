"""What baskets, matrices and contexts share: a row of the file is a user with many items."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, repeat
from typing import NamedTuple

from fcarec.model.importing import BadRow, FileReport, ImportOptions, Layout
from fcarec.readers.basket_numbers import Numbering
from fcarec.readers.parse import MAX_NAMED, Events, Loaded, parse, refuse_bad_rows
from fcarec.readers.table import Row, Table, scan_rows
from fcarec.store.draft import Draft


class History(NamedTuple):
    line: int
    user: str  # empty until it is given a number
    items: Sequence[str]
    ratings: Sequence[str] = ()
    flaw: str = ""


@dataclass(frozen=True)
class Wide:
    table: Table
    layout: Layout
    kind: str
    histories: Callable[[], Iterator[History]]
    columns: dict[str, str]
    notes: list[str]


def load_wide(
    draft: Draft, wide: Wide, options: ImportOptions, numbering: Numbering | None = None
) -> Loaded:
    """Load the histories as events. With `numbering`, their users have no ids of their own."""
    flawed: list[BadRow] = []

    def sound() -> Iterator[History]:
        flawed.clear()
        for history in wide.histories():
            if history.flaw:
                flawed.append(BadRow(history.line, history.flaw))
            else:
                yield history

    noun = "baskets" if wide.layout == "baskets" else "rows"
    contents = ((history.items, history.ratings) for history in sound())
    numbers = numbering.assign(wide.table.name, noun, contents) if numbering else None

    def histories() -> Iterator[History]:
        if numbers is None:
            return sound()
        new = enumerate(islice(sound(), numbers.known, None), numbers.first)
        return (History(row.line, str(number), row.items, row.ratings) for number, row in new)

    columns = {"user": 0, "item": 1} | ({"rating": 2} if wide.kind == "ratings" else {})
    scan = scan_rows(draft, _cells(histories()), len(columns))
    refuse_bad_rows(wide.table, flawed, len(flawed), options)
    named, skipped = flawed[:MAX_NAMED], len(flawed)
    long = replace(
        wide.table, rows=lambda: _rows(histories()), scan=lambda first, width: scan, named=True
    )
    parsed = parse(draft, Events(long, None, len(columns), columns, wide.kind), options)
    report = FileReport(
        wide.table.name,
        wide.layout,
        wide.table.format,
        parsed.fates["kept"],
        wide.columns,
        (*wide.notes, *parsed.notes, *(numbers.notes if numbers else ())),
        skipped + parsed.skipped,
        (*named, *parsed.bad_rows)[:MAX_NAMED],
    )
    left_out = parsed.fates + Counter(known=numbers.known_events if numbers else 0)
    return Loaded(report, wide.kind, parsed.name, numbered=bool(numbers), left_out=left_out)


def _cells(histories: Iterable[History]) -> Iterator[Sequence[str]]:
    for _, user, items, ratings, _ in histories:
        yield from zip(repeat(user), items, ratings) if ratings else zip(repeat(user), items)


def _rows(histories: Iterable[History]) -> Iterator[Row]:
    return (Row(history.line, cells) for history in histories for cells in _cells([history]))
