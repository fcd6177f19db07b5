"""A row for each user and a column for each item, holding ratings or yes-or-no marks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers import names
from fcarec.readers.layout import MAX_TITLE_ROWS, title_note
from fcarec.readers.loading import Loaded
from fcarec.readers.numbering import Numbering
from fcarec.readers.table import Row, Table, column, filled
from fcarec.readers.values import is_number, mostly, number
from fcarec.readers.wide import History, Wide, load_wide
from fcarec.store.draft import Draft

_EMPTY = {"", "na", "n/a", "nan", "null", "none", "?", "-", "."}
_YES = {"1", "1.0", "x", "true", "t", "yes", "y"}
_NO = {"0", "0.0", "false", "f", "no", "n"}
_CORNERS = {"", "id", "name", "index"}.union(*names.ROLES["user"], *names.ROLES["order"])


def read_matrix(draft: Draft, table: Table, options: ImportOptions, numbering: Numbering) -> Loaded:
    header = _header(table, options)
    sample = table.sample(header)
    width = Counter(len(row.cells) for row in sample or table.head).most_common(1)[0][0]
    headings = list(header.cells) if header else [""] * width
    if len(headings) == width - 1:  # as R writes it, with nothing above the row names
        headings.insert(0, "")
    ignored = {names.locate(table.name, headings, name) for name in options.ignore_columns}
    user = _label_column(table, headings, sample, ignored, options)
    kept = [index for index in range(len(headings)) if index != user and index not in ignored]
    items = _items(table, headings, sample, kept)
    is_marks = _is_marks(table, header, kept, options)
    absent = _absent(table, sample, kept, options) | (_NO if is_marks else set())
    if not is_marks and kept:
        _refuse_count_column(table, sample, kept, absent)

    def histories() -> Iterator[History]:
        for line, cells, flaw in table.below(header):
            if len(cells) < len(headings) or filled(cells) > len(headings):
                flaw = flaw or f"it has {len(cells)} fields where {len(headings)} are expected"
            if flaw and (filled(cells) or not cells):
                yield History(line, "", [], flaw=flaw)
            elif filled(cells):
                given = [at for at in items if cells[at].strip().lower() not in absent]
                ratings = [] if is_marks else [cells[at] for at in given]
                owner = "" if user is None else cells[user]
                yield History(line, owner, [items[at] for at in given], ratings)

    columns = {} if user is None else {"user": names.label(headings, user)}
    notes = title_note(table, header)
    notes.append(
        f"Its {len(items):,} items are {'named by the header' if header else 'numbered from 1'}."
    )
    notes += ["Cells are yes or no, not ratings."] * is_marks
    wide = Wide(table, "matrix", "pairs" if is_marks else "ratings", histories, columns, notes)
    return load_wide(draft, wide, options, numbering if user is None else None)


def _is_value(cell: str) -> bool:
    return is_number(cell) or cell.lower() in _EMPTY | _YES | _NO


def _header(table: Table, options: ImportOptions) -> Row | None:
    if table.named:
        return table.head[0]
    if options.header is False:
        return None
    top = table.head[:MAX_TITLE_ROWS]
    is_title = [filled(row.cells) == 1 and not _is_value(row.cells[0]) for row in top]
    first = top[is_title.index(False) if False in is_title else 0]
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


def _items(
    table: Table, headings: Sequence[str], sample: Sequence[Row], kept: Sequence[int]
) -> dict[int, str]:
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
    values = sorted({value for value in map(number, cells) if value is not None})
    is_full = cells.total() == len(kept) * len(sample) and not cells.keys() & _EMPTY
    if options.scale is None and (suspect := _suspect(values, is_full)) is not None:
        raise InputError(
            f'In {table.name}, {suspect:g} may stand for "not rated".',
            f"Use --missing {suspect:g} if it does, or --missing '' if it is a rating.",
        )
    return _EMPTY


def _suspect(values: Sequence[float], is_full: bool) -> float | None:
    """A value such as 99 that stands apart, or the 0 or -1 in a table that has no gaps."""
    if len(values) < 2 or set(values) == {0, 1}:
        return None
    if values[-1] in (99, 999, 9999) and values[-2] < 90:
        return values[-1]
    if values[0] in (-9, -99, -999) and values[1] > values[0] / 2:
        return values[0]
    return values[0] if is_full and values[0] in (0, -1) and values[1] >= 0 else None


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
