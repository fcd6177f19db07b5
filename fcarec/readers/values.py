"""Numbers and times as people write them: which spelling a column has, and the SQL to read it."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime

from fcarec.errors import InputError
from fcarec.store.statements import literal

_DAY_AND_MONTH = r"^\s*(\d\d?)([./-])(\d\d?)[./-]\d\d"
_NAMED_MONTHS = ["%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %m %d"]
_ORDERS = {
    "dmy": (["%d %m %y", "%d %m %Y"], "day first"),
    "mdy": (["%m %d %y", "%m %d %Y"], "month first"),
    "ymd": (["%y %m %d"], "year first"),
}
_COMPACT = {  # times that look like numbers
    r"(19|20)\d\d": ("['%Y']", "years, each taken as its first day"),
    r"(19|20)\d\d(0[1-9]|1[0-2])": ("['%Y%m']", "written as YYYYMM"),
}
_CLOCKS = [" %H:%M", " %H:%M:%S", "", " %I:%M %p", " %I:%M:%S %p"]
_UNITS = {"seconds": 1e6, "milliseconds": 1e3, "microseconds": 1.0, "nanoseconds": 1e-3}

NO_ID = ("na", "n/a", "#n/a", "nan", "<na>", "null", "\\n", "none", "-", "guest", "unknown")
"""What stands for a missing id, in lower case. It counts as such only among numbers."""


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
    dated = re.match(r"\d{1,4}[./ -]\w{1,9}[./ -]\d{1,4}\b|[A-Za-z]{3,9} \d\d?,? \d{4}", text)
    return bool(dated) or (number(text) or 0) >= 1e8


def mostly(test: Callable[[str], object], values: Sequence[str]) -> bool:
    return 2 * sum(bool(test(value)) for value in values) > len(values)


def has_point_zero(ids: Sequence[str]) -> bool:
    """Whether ids were saved as floats, as pandas does to a column in which one is missing."""
    return bool(real := real_ids(ids)) and all(re.fullmatch(r"\d+\.0", value) for value in real)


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


def numeric_time(cell: str, name: str, values: Sequence[str]) -> tuple[str, str]:
    """SQL for a column of times written as numbers, and the words for what they count."""
    numbers = sorted(value for value in map(number, values) if value is not None)
    if mostly(re.compile(r"(19|20)\d\d[01]\d[0-3]\d(\d{6})?").fullmatch, values):
        return f"try_strptime(trim({cell}), ['%Y%m%d', '%Y%m%d%H%M%S'])", "written as YYYYMMDD"
    for shape, (formats, words) in _COMPACT.items():
        if all(re.fullmatch(rf"{shape}(\.0)?", value) for value in values if is_number(value)):
            return f"try_strptime(trim(whole({cell})), {formats})", words
    if 20_000 <= numbers[0] <= numbers[-1] < 70_000 and not re.search("stamp|^ts$|^$", name):
        return f"serial_time(number({cell}, ''))", "a spreadsheet's day numbers"
    middle = numbers[len(numbers) // 2]
    unit = next((unit for unit, size in _UNITS.items() if middle * size < 1e17), "nanoseconds")
    return f"unix_time(number({cell}, ''), {_UNITS[unit]}::DOUBLE)", f"{unit} since 1970"


def needs_date_order(values: Sequence[str]) -> bool:
    return any(re.match(_DAY_AND_MONTH, value) for value in values)


def date_orders(file: str, evidence: Sequence[object]) -> list[str]:
    """The orders that fit the examples which `read/date_order` finds in the column."""
    day_first, month_first, dotted, may_be_year_first, _ = evidence
    if day_first and month_first:
        raise InputError(
            f"{file} has dates with the day first ({day_first}) and the month first "
            f"({month_first}).",
            "Say which is right with --date-order dmy or mdy. The others are then bad rows.",
        )
    orders = ["mdy"] if month_first else ["dmy"] if day_first or dotted else ["dmy", "mdy"]
    return orders + ["ymd"] * bool(may_be_year_first)


def unclear_dates(file: str, example: str, orders: Sequence[str]) -> InputError:
    return InputError(
        f"In {file}, dates such as {example} could have the "
        f"{' or the '.join(_ORDERS[order][1] for order in orders)}.",
        f"Say which with --date-order {' or '.join(orders)}.",
    )


def written_time(cell: str, order: str | None, values: Sequence[str]) -> tuple[str, str]:
    """SQL for a column of dates, and the words for their order."""
    days, words = _ORDERS[order] if order else ([], "")
    days = days + _NAMED_MONTHS
    formats = ", ".join(literal(day + clock) for day in days for clock in _CLOCKS)
    spelt = (day.replace(" ", mark) + clock for day in days for mark in "/.- " for clock in _CLOCKS)
    first = values[0] if values and not re.match(r"\d{4}-", values[0]) else None
    usual = next((form for form in spelt if first and _fits(first, form)), "%Y-%m-%d")
    return f"written_time({cell}, {literal(usual)}, [{formats}])", words


def _fits(text: str, form: str) -> bool:
    try:
        datetime.strptime(text, form)
    except ValueError:
        return False
    return True
