"""A row for each user and a column for each item, holding ratings or yes-or-no marks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers import names
from fcarec.readers.basket_numbers import Numbering
from fcarec.readers.layout import MAX_TITLE_ROWS, left_out_note, title_note, usual_width
from fcarec.readers.parse import Loaded
from fcarec.readers.table import Row, Table, column, filled
from fcarec.readers.values import is_number, mostly, number
from fcarec.readers.wide import History, Wide, load_wide
from fcarec.store.draft import Draft

_EMPTY = {"", "na", "n/a", "nan", "null", "none", "?", "-", "."}
_MARKERS = (99, 999, 9999, -99, -999, -9999)
_YES = {"1", "1.0", "x", "true", "t", "yes", "y"}
_NO = {"0", "0.0", "false", "f", "no", "n"}
_TOTALS = {"total", "totals", "grandtotal", "sum", "average", "mean"}
_USERS = [*names.ROLES["user"], {"name"}]
_CORNERS = {"", "id", "name", "index"}.union(*names.ROLES["user"], *names.ROLES["order"])


@dataclass(frozen=True)
class _Grid:
    width: int
    user: int | None  # the column of labels
    items: dict[int, str]  # by column
    absent: set[str]  # the spellings of an empty cell, in lower case
    is_marks: bool  # cells say yes or no, and are no ratings

    def histories(self, rows: Iterable[Row]) -> Iterator[History]:
        for row in rows:
            line, cells, _ = row
            if flaw := self._flaw(row):
                yield History(line, "", [], flaw=flaw)
            elif filled(cells):
                given = [at for at in self.items if cells[at].strip().lower() not in self.absent]
                ratings = [] if self.is_marks else [cells[at] for at in given]
                owner = "" if self.user is None else cells[self.user]
                yield History(line, owner, [self.items[at] for at in given], ratings)

    def _flaw(self, row: Row) -> str:
        if row.flaw or not filled(row.cells):
            return row.flaw
        if len(row.cells) < self.width or filled(row.cells) > self.width:
            return f"it has {len(row.cells)} fields where {self.width} are expected"
        is_total = self.user is not None and names.plain(row.cells[self.user]) in _TOTALS
        return "it sums up other rows" if is_total else ""


def read_matrix(draft: Draft, table: Table, options: ImportOptions, numbering: Numbering) -> Loaded:
    header = _header(table, options)
    sample = table.sample(header)
    headings = _headings(header, sample or table.head)
    ignored = {names.locate(table.name, headings, name) for name in options.ignore_columns}
    user = _label_column(table, headings, sample, ignored, options)
    others = [at for at in range(len(headings)) if at != user and at not in ignored]
    kept = [at for at in others if _is_item(headings[at], column(sample, at), options)]
    is_marks = _is_marks(table, header, kept, options)
    absent = _absent(table, sample, kept, options) | (_NO if is_marks else set())
    if kept and not is_marks:
        _refuse_count_column(table, sample, kept, absent)
    grid = _Grid(len(headings), user, _items(table, headings, kept), absent, is_marks)

    notes = title_note(table, header)
    notes.append(f"Items are {'named by the header' if header else 'numbered from 1'}.")
    if is_marks:
        notes.append("Cells are yes or no, not ratings.")
    notes += left_out_note(names.label(headings, at) for at in sorted({*others} - {*kept}))
    columns = {} if user is None else {"user": names.label(headings, user)}
    kind = "pairs" if is_marks else "ratings"
    wide = Wide(table, "matrix", kind, lambda: grid.histories(table.below(header)), columns, notes)
    return load_wide(draft, wide, options, numbering if user is None else None)


def _headings(header: Row | None, sample: Sequence[Row]) -> list[str]:
    width = mode(len(row.cells) for row in sample)
    if header is None:
        return [""] * width
    # R writes nothing above the row names.
    return [""] * (len(header.cells) == width - 1) + list(header.cells)


def _is_item(heading: str, cells: Sequence[str], options: ImportOptions) -> bool:
    """A named column of totals or of remarks is none."""
    is_remarks = len(cells) > 1 and not any(
        _is_value(cell) or cell == options.marker() for cell in cells
    )
    return not (heading and is_remarks) and names.plain(heading) not in _TOTALS


def _is_value(cell: str) -> bool:
    return is_number(cell) or cell.lower() in _EMPTY | _YES | _NO


def _header(table: Table, options: ImportOptions) -> Row | None:
    if table.named:
        return table.head[0]
    if options.header is False:
        return None
    top = table.head[:MAX_TITLE_ROWS]
    width = usual_width(table.head)
    first = next((row for row in top if not _is_title(row, width)), top[0])
    corner, *cells = first.cells[: filled(first.cells)]
    words = [cell for cell in cells if not _is_value(cell) and cell != options.marker()]
    if options.header or 2 * len(words) > len(cells) or names.plain(corner) in _CORNERS - {""}:
        return first
    if _are_ids(cells):  # numbers, but are they ratings?
        below = table.sample(first)
        if not corner and len(column(below, 0)) == len(below):
            return first
        highest = max((number(cell) or 0 for row in below for cell in row.cells[1:]), default=0)
        if len(cells) > 10 or int(cells[-1]) > highest:
            raise InputError(
                f"The first row of {table.name} could hold item ids or ratings.",
                "Say which with --header or --no-header.",
            )
    return None


def _is_title(row: Row, width: int) -> bool:
    """Words in only a few cells, as in a title or a row of group names."""
    words = list(filter(None, row.cells))
    return not any(map(_is_value, words)) and len(words) < max(2, width - 1)


def _are_ids(cells: Sequence[str]) -> bool:
    return len(set(cells)) == len(cells) > 1 and all(map(str.isdecimal, cells))


def _label_column(
    table: Table,
    headings: Sequence[str],
    sample: Sequence[Row],
    ignored: set[int],
    options: ImportOptions,
) -> int | None:
    if (given := options.user_column) is not None:
        return None if names.is_none(given) else names.locate(table.name, headings, given)
    if len(named := {*names.matches(headings, _USERS)} - ignored) == 1 and headings[0]:
        return named.pop()
    firsts = column(sample, 0)
    if 0 in ignored:
        return None
    if any(headings) and names.plain(headings[0]) in _CORNERS:
        return 0
    if mostly(lambda cell: not _is_value(cell) and cell != options.marker(), firsts):
        return 0
    highest = max((number(cell) or 0 for row in sample for cell in row.cells[1:]), default=0)
    if len(firsts) == len(sample) and _are_ids(firsts):
        numbers = list(map(int, firsts))
        counts_up = len(firsts) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
        if len(firsts) > 10 or max(numbers) > 2 * highest or counts_up:
            raise InputError(
                f"The first column of {table.name} could hold user ids or ratings.",
                "Say which with --user-column 1 or --user-column none.",
            )
    return None


def _items(table: Table, headings: Sequence[str], kept: Sequence[int]) -> dict[int, str]:
    if not any(headings):
        return {index: str(count) for count, index in enumerate(kept, 1)}
    counts = Counter(headings[index] for index in kept if headings[index])
    if twice := next((name for name, count in counts.items() if count > 1), None):
        hint = "Rename one, or leave it out with --ignore-column."
        raise InputError(f"{table.name} has several columns named {twice!r}.", hint)
    return {index: headings[index] for index in kept}


def _is_marks(
    table: Table, header: Row | None, kept: Sequence[int], options: ImportOptions
) -> bool:
    """Whether no cell in the whole table is more than a yes or a no."""
    marks = _YES | _NO | _EMPTY | {(options.marker() or "").lower()}
    rows = (row.cells for row in table.below(header))
    cells = (row[index] for row in rows for index in kept if index < len(row))
    return options.scale is None and all(cell.strip().lower() in marks for cell in cells)


def _absent(
    table: Table, sample: Sequence[Row], kept: Sequence[int], options: ImportOptions
) -> set[str]:
    """The spellings of "not rated". A number that looks like one must be named as such."""
    cells = Counter(cell.lower() for index in kept for cell in column(sample, index))
    if (marker := options.marker()) is not None:
        same = {cell for cell in cells if is_number(cell) and number(cell) == number(marker)}
        return _EMPTY | same | {marker.lower()}
    values = sorted(value for value in map(number, cells.elements()) if value is not None)
    is_full = cells.total() == len(kept) * len(sample) and not cells.keys() & _EMPTY
    if options.scale is None and (suspect := _suspect(values, is_full)) is not None:
        raise InputError(
            f'In {table.name}, {suspect:g} may stand for "not rated".',
            f"Use --missing {suspect:g} if it does, or --missing '' if it is a rating.",
        )
    return _EMPTY


def _suspect(values: Sequence[float], is_full: bool) -> float | None:
    """A value such as 99 that stands apart, or the 0 or -1 in a table that has no gaps."""
    if len(distinct := set(values)) < 2 or distinct == {0, 1}:
        return None
    for marker in distinct.intersection(_MARKERS):
        others = sorted(abs(value) for value in values if value != marker)
        if others[len(others) * 9 // 10] < abs(marker) * 0.6:
            return marker
    lowest, second = sorted(distinct)[:2]
    return lowest if is_full and lowest in (0, -1) and second >= 0 else None


def _refuse_count_column(
    table: Table, sample: Sequence[Row], kept: Sequence[int], absent: set[str]
) -> None:
    """Jester's first column counts each user's ratings, and would pass for one more joke."""
    first, *rest = kept
    rows = [row.cells for row in sample if len(row.cells) > kept[-1]]
    counts = [sum(cells[index].lower() not in absent for index in rest) for cells in rows]
    if len(rows) >= 5 and counts == [number(cells[first]) for cells in rows]:
        raise InputError(
            f"Column {first + 1} of {table.name} counts the ratings in its row.",
            f"Leave it out with --ignore-column {first + 1}.",
        )
