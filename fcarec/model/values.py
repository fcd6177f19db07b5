"""Telling numbers, times and ids apart in a sample of a column."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

NO_ID = ("na", "n/a", "nan", "<na>", "null", "\\n", "none", "-", "guest", "unknown", "anonymous")
"""What stands for a missing id among numbers, in lower case."""

NO_ITEM = frozenset(
    ("nan", "NaN", "NAN", "NA", "N/A", "n/a", "<NA>", "NULL", "null", "None", "NONE", "none")
).union(("\\N", "?", "-"))
"""How programs spell an empty cell. `Nan` is not among them, since it is a name and a bread."""

ERROR_CELLS = (
    "#N/A",
    "#REF!",
    "#VALUE!",
    "#DIV/0!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#CALC!",
)
YES = {"1", "1.0", "x", "true", "t", "yes", "y"}
NO = {"0", "0.0", "false", "f", "no", "n"}
EMPTY = {"", "na", "n/a", "nan", "null", "none", "?", "-", "."}

_MONTH_FIRST = r"([A-Za-z]{3},? )?[A-Za-z]{3,9},? \d\d?,? (\d{4}|\d\d:\d\d|[A-Za-z]{3} \d{4})"


def number(text: str) -> float | None:
    """Enough to tell numbers from words in a sample. The SQL macro `number` reads the data."""
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def is_number(text: str) -> bool:
    return number(text) is not None


def is_time(text: str) -> bool:
    """Whether it could hardly be anything else."""
    dated = re.match(r"\d{1,4}[./ -]\w{1,9}[./ -]\d{1,4}\b|" + _MONTH_FIRST, text)
    return bool(dated) or (number(text) or 0) >= 1e8


def mostly(test: Callable[[str], object], values: Sequence[str]) -> bool:
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def has_point_zero(ids: Sequence[str]) -> bool:
    """Whether ids were saved as floats, as pandas does to a column in which one is missing."""
    return bool(real := real_ids(ids)) and all(re.fullmatch(r"-?\d+\.0", value) for value in real)


def real_ids(ids: Iterable[str]) -> set[str]:
    return {value for value in ids if value.lower() not in NO_ID}


def are_numbered(ids: Iterable[str]) -> bool:
    """Whether nearly all ids are numbers, leaving aside those that may stand for none."""
    real = real_ids(ids)
    return sum(map(is_number, real)) >= 0.9 * len(real)


def decimal_mark(values: Iterable[str]) -> str:
    """The mark that these values show, or none. 1,234 and 1.234 show nothing."""
    shown = (re.fullmatch(r"-?\d+(?:[.,]\d{3})*([.,])(\d\d?|\d{4,})", value) for value in values)
    marks = {match[1] for match in shown if match}
    return marks.pop() if len(marks) == 1 else ""


def is_figure(text: str) -> bool:
    return is_number(text) or is_time(text)


def all_figures(values: Sequence[str]) -> bool:
    return bool(values) and all(map(is_figure, values))


def is_grid_value(text: str) -> bool:
    """What a cell of a matrix may hold."""
    return is_number(text) or (low := text.lower()) in EMPTY or low in YES or low in NO


def are_numbered_apart(cells: Sequence[str]) -> bool:
    """Whether they are several whole numbers that all differ, as ids do."""
    return len(set(cells)) == len(cells) > 1 and all(map(str.isdecimal, cells))
