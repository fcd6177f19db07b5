"""The plan for a row for each user and a column for each item, with ratings or yes-or-no marks."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fcarec.errors import InputError, option
from fcarec.model.values import (
    EMPTY,
    NO,
    YES,
    are_numbered_apart,
    is_grid_value,
    is_number,
    mostly,
    number,
)
from fcarec.readers import names
from fcarec.readers.bad_rows import shape_problem
from fcarec.readers.events import settle_decimal
from fcarec.readers.header import CORNERS
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import Row, column, filled

_MARKERS = (99, 999, 9999, -99, -999, -9999)
_USERS = [*names.ROLES["user"], {"name"}]


def plan_matrix(plan: Plan) -> None:
    plan.columns = {role: at for role, at in plan.columns.items() if role == "user"}
    if not plan.columns and "user" not in plan.absent and (user := _label_column(plan)) is not None:
        plan.columns["user"] = user
    kept = [at for at in plan.unused() if _is_item(plan, at)]
    if not kept and plan.sample:
        hint = f"Use {option('layout', 'table')} if its columns hold values such as red and blue."
        raise InputError(f"{plan.name} has no column of ratings or of yes and no.", hint)
    is_marks = _is_marks(plan, kept)
    absent = _absent(plan, kept, is_marks)
    items = _items(plan, kept)
    plan.notes.append(f"Items are {'named by the header' if plan.header else 'numbered from 1'}.")
    if is_marks:
        plan.notes.append("Cells are yes or no, not ratings.")
    elif kept:
        _refuse_count_column(plan, kept, absent)
        settle_decimal(plan)
    plan.note_left_out([at for at in plan.unused() if at not in items and column(plan.sample, at)])
    plan.kind, plan.listed_items = "pairs" if is_marks else "ratings", list(items.values())
    plan.histories = lambda: _histories(plan, items, absent)


def grid_rows(plan: Plan) -> Iterator[tuple[Row, str]]:
    """Each row with its label. One of the wrong shape, or a row of totals, has a flaw."""
    width, user = len(plan.headings), plan.columns.get("user")
    for row in plan.table.below(plan.header):
        if row.flaw or filled(row.cells) > width or (filled(row.cells) and len(row.cells) < width):
            yield row._replace(flaw=shape_problem(row, width)), ""
        elif filled(row.cells):
            label = "" if user is None else row.cells[user]
            is_total = names.plain(label) in names.TOTALS
            yield row._replace(flaw="it sums up other rows") if is_total else row, label
        elif user is None and len(row.cells) == width and row.line < plan.sample[-1].line:
            yield row, ""  # a user with nothing, unlike the empty rows below a table


def _histories(plan: Plan, items: dict[int, str], absent: set[str]) -> Iterator[History]:
    for (line, cells, flaw), label in grid_rows(plan):
        given = [] if flaw else [at for at in items if cells[at].strip().lower() not in absent]
        ratings = [cells[at] for at in given] if plan.kind == "ratings" else []
        yield History(line, label, [items[at] for at in given], ratings, flaw)


def _is_item(plan: Plan, at: int) -> bool:
    """A named column of totals or of remarks is none, nor is an empty one without a name."""
    heading, cells, marker = plan.headings[at], column(plan.sample, at), plan.options.marker()
    is_remarks = len(cells) > 1 and not any(is_grid_value(cell) or cell == marker for cell in cells)
    if not heading:
        return bool(cells) or (not plan.header and at < len(plan.headings) - 1)
    return not is_remarks and names.plain(heading) not in names.TOTALS


def _label_column(plan: Plan) -> int | None:
    headings, sample, marker = plan.headings, plan.sample, plan.options.marker()
    if len(named := {*names.matches(headings, _USERS)} - plan.ignored) == 1 and headings[0]:
        return named.pop()
    firsts = column(sample, 0)
    if 0 in plan.ignored:
        return None
    if any(headings) and (not headings[0] or names.plain(headings[0]) in CORNERS):
        return 0
    if mostly(lambda cell: not is_grid_value(cell) and cell != marker, firsts):
        return 0
    highest = max((number(cell) or 0 for row in sample for cell in row.cells[1:]), default=0)
    if len(firsts) == len(sample) and are_numbered_apart(firsts):
        numbers = list(map(int, firsts))
        counts_up = len(firsts) > 2 and numbers == list(range(numbers[0], numbers[-1] + 1))
        if len(firsts) > 10 or max(numbers) > 2 * highest or counts_up:
            raise InputError(
                f"The first column of {plan.name} could hold user ids or ratings.",
                f"Say which with {option('user_column', 1)} or {option('user_column', 'none')}.",
            )
    return None


def _items(plan: Plan, kept: Sequence[int]) -> dict[int, str]:
    if not any(plan.headings):
        return {at: str(count) for count, at in enumerate(kept, 1)}
    refuse_repeated_headings(plan, kept)
    return {at: plan.headings[at] for at in kept}


def refuse_repeated_headings(plan: Plan, kept: Sequence[int]) -> None:
    counts = Counter(plan.headings[at] for at in kept if plan.headings[at])
    if twice := next((name for name, count in counts.items() if count > 1), None):
        hint = f"Rename one, or leave it out with {option('ignore_columns')}."
        raise InputError(f"{plan.name} has several columns named {twice!r}.", hint)


def _is_marks(plan: Plan, kept: Sequence[int]) -> bool:
    """Whether no cell in the whole table is more than a yes or a no."""
    if plan.options.scale is not None or plan.answer("rated"):
        return False
    marks = YES | NO | EMPTY | {(plan.options.marker() or "").lower()}
    rows = (row.cells for row, _ in grid_rows(plan) if not row.flaw)
    if all(cells[at].strip().lower() in marks for cells in rows for at in kept):
        return True
    plan.answers["rated"] = True
    return False


def _absent(plan: Plan, kept: Sequence[int], is_marks: bool) -> set[str]:
    """The spellings of "not rated". A number that looks like one must be named as such."""
    cells = Counter(cell.lower() for at in kept for cell in column(plan.sample, at))
    usual = EMPTY | NO if is_marks else EMPTY
    if (marker := plan.options.marker()) is not None:
        same = {cell for cell in cells if is_number(cell) and number(cell) == number(marker)}
        return usual | same | {marker.lower()}
    values = sorted(value for value in map(number, cells.elements()) if value is not None)
    is_full = cells.total() == len(kept) * len(plan.sample) and not cells.keys() & EMPTY
    is_open = plan.options.scale is None and plan.options.unrated is None and not is_marks
    if is_open and (suspect := _suspect(values, is_full)) is not None:
        raise InputError(
            f'In {plan.name}, {suspect:g} may stand for "not rated".',
            f"Use {option('missing', f'{suspect:g}')} if it does, or {option('missing', '')} if "
            "it is a rating.",
        )
    return usual


def _suspect(values: Sequence[float], is_full: bool) -> float | None:
    """A value such as 99 that stands apart, a lone -1, or the 0 in a table that has no gaps."""
    if len(distinct := set(values)) < 2 or distinct == {0, 1}:
        return None
    for marker in distinct.intersection(_MARKERS):
        others = sorted(abs(value) for value in values if value != marker)
        if others[len(others) * 9 // 10] < abs(marker) * 0.6:
            return marker
    lowest, second = sorted(distinct)[:2]
    is_apart = is_full or (lowest == -1 and second >= 1 and max(distinct) >= 3)
    return lowest if is_apart and lowest in (0, -1) and second >= 0 else None


def _refuse_count_column(plan: Plan, kept: Sequence[int], absent: set[str]) -> None:
    """Jester's first column counts each user's ratings, and would pass for one more joke."""
    first, *rest = kept
    rows = [row.cells for row in plan.sample if len(row.cells) > kept[-1]]
    counts = [sum(cells[at].lower() not in absent for at in rest) for cells in rows]
    if len(rows) >= 5 and counts == [number(cells[first]) for cells in rows]:
        raise InputError(
            f"Column {first + 1} of {plan.name} counts the ratings in its row.",
            f"Leave it out with {option('ignore_columns', first + 1)}.",
        )
