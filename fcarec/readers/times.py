"""How a column spells its times, or that it holds steps, which only put a history in order."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from fcarec.errors import InputError, option
from fcarec.model.values import is_number, is_time, mostly, number
from fcarec.readers import names, saved_options
from fcarec.readers.plan import Plan
from fcarec.readers.shops import shop_of
from fcarec.readers.table import column
from fcarec.store.statements import literal

Spelling = tuple[Callable[[str, str], str], str]
"""SQL for the time, from SQL for the cell as text and as a number; and words for the report."""

_DAY_AND_MONTH = r"^\s*(\d\d?)([./-])(\d\d?)[./-]\d\d"
_NAMED_MONTHS = ["%d %b %y", "%d %b %Y", "%d %B %Y", "%b %d %y", "%b %d %Y", "%B %d %Y", "%Y %m %d"]
_ORDERS = {
    "dmy": (["%d %m %y", "%d %m %Y"], "day first"),
    "mdy": (["%m %d %y", "%m %d %Y"], "month first"),
    "ymd": (["%y %m %d"], "year first"),
}
_COMPACT = {  # times that look like numbers
    r"(19|20)\d\d": ("['%Y']", "years, each taken as its first day"),
    r"(19|20)\d\d(0[1-9]|1[0-2])": ("['%Y%m']", "written as YYYYMM"),
    r"(19|20)\d\d[01]\d[0-3]\d(\d{6})?": ("['%Y%m%d', '%Y%m%d%H%M%S']", "written as YYYYMMDD"),
}
_CLOCKS = [" %H:%M", " %H:%M:%S", "", " %I:%M %p", " %I:%M:%S %p", " %H"]
_LOG_FORMATS = ["%b %d %H:%M:%S %Y", "%d %b %Y:%H:%M:%S"]  # Twitter's and Apache's
_UNITS = {"seconds": 1e6, "milliseconds": 1e3, "microseconds": 1.0, "nanoseconds": 1e-3}
_STAMP = re.compile("stamp|^ts$|unix|^$")
_FIRST_SERIAL = 20_000  # a spreadsheet's number for a day in 1954


def settle_time(plan: Plan) -> None:
    seen = plan.seen("time")
    if "time" in plan.columns and not seen:  # as far as the sample shows
        seen = list(plan.values_in(plan.columns["time"]))
    if "time" in plan.columns and _are_steps(plan, seen):
        plan.columns["step"] = plan.columns.pop("time")
    if "step" in plan.columns:
        plan.columns.pop("time", None)
        plan.notes.append(
            f"{plan.label(plan.columns['step'])!r} orders each history, and is no date."
        )
    elif "time" in plan.columns:
        plan.time, words = _numeric(plan, seen) if mostly(is_number, seen) else _written(plan, seen)
        plan.notes += [f"Times are {words}."] * bool(words)
    elif "time" not in plan.absent:
        _note_unused_dates(plan)


def _are_steps(plan: Plan, seen: Sequence[str]) -> bool:
    """Small whole numbers. Under a heading such as `timestamp`, they must also count up from 1."""
    at, heading = plan.columns["time"], plan.heading("time")
    if plan.earlier and (is_step := plan.earlier.columns.get("step") == at):
        return is_step
    if names.fits(heading, "step") or names.plain(heading) in names.PERHAPS_STEP:
        return mostly(is_number, seen)
    if not mostly(re.compile(r"\d{1,5}(\.0)?").fullmatch, seen):
        return False
    scan = plan.scan()
    fill = {"source": scan.source, "cell": scan.texts[at]}
    ((lowest, highest, different),) = plan.draft.rows("read/number_range", fill)
    if highest >= _FIRST_SERIAL or 1900 <= lowest <= highest < 2100:
        return False
    if plan.earlier and plan.earlier.columns.get("time") == at:
        return False
    is_counting = bool(lowest <= 1 < highest <= different)
    return is_counting or not _STAMP.search(heading.lower())


def _note_unused_dates(plan: Plan) -> None:
    for at in plan.unused():
        values = column(plan.sample, at)
        is_named = {"date", "time", "day", "dt", "at"}.intersection(names.words(plan.headings[at]))
        if mostly(is_time, values) and (is_named or not mostly(is_number, values)):
            plan.notes.append(
                f"The events have no time: the dates in {plan.label(at)!r} were left out. If they "
                f"say when, import again with {option('time_column', at + 1)} "
                f"{option('replace', True)}."
            )
            return


def _numeric(plan: Plan, seen: Sequence[str]) -> Spelling:
    numbers = sorted(value for value in map(number, seen) if value is not None)
    for shape, (formats, words) in _COMPACT.items():
        fitting = sum(bool(re.fullmatch(rf"{shape}(\.0)?", value)) for value in seen)
        if fitting == len(numbers) or ("DD" in words and 2 * fitting > len(numbers)):
            return _compact(formats), words
    is_stamp = _STAMP.search(plan.heading("time").lower())
    if _FIRST_SERIAL <= numbers[0] <= numbers[-1] < 70_000 and not is_stamp:
        return lambda _, days: f"serial_time({days})", "a spreadsheet's day numbers"
    middle = numbers[len(numbers) // 2]
    unit = next((unit for unit, size in _UNITS.items() if middle * size < 1e17), "nanoseconds")
    return lambda _, count: f"unix_time({count}, {_UNITS[unit]}::DOUBLE)", f"{unit} since 1970"


def _compact(formats: str) -> Callable[[str, str], str]:
    return lambda text, _: f"try_strptime(trim(whole({text})), {formats})"


def _written(plan: Plan, seen: Sequence[str]) -> Spelling:
    order: str | None = plan.options.date_order
    reason = ""
    if any(re.match(_DAY_AND_MONTH, value) for value in seen):
        order, reason = (order, "") if order else _date_order(plan)
        if not reason and order:
            plan.answers["date_order"] = order
            saved_options.remember(plan.draft, "date_order", order)
    days, words = _ORDERS[order] if order else ([], "")
    days = days + _NAMED_MONTHS
    formats = [day + clock for day in days for clock in _CLOCKS] + _LOG_FORMATS
    spelt = (day.replace(" ", mark) + clock for day in days for mark in "/.- " for clock in _CLOCKS)
    first = seen[0] if seen and not re.match(r"\d{4}-", seen[0]) else None
    usual = next((form for form in spelt if first and _fits(first, form)), "%Y-%m-%d")
    forms = f"{literal(usual)}, [{', '.join(map(literal, formats))}]"
    return lambda text, _: f"written_time({text}, {forms})", words + reason


def _date_order(plan: Plan) -> tuple[str, str]:
    """The order of day and month, and the reason for it unless the column shows it."""
    scan = plan.scan()
    fill = {"source": scan.source, "cell": scan.texts[plan.columns["time"]]}
    (found,) = plan.draft.rows("read/date_order", fill, year=datetime.now(UTC).year)
    day_first, month_first, dotted, may_be_year_first, doubtful = found
    shown = "" if bool(day_first) == bool(month_first) else "dmy" if day_first else "mdy"
    if (saved := plan.answer("date_order")) and shown not in ("", saved) and saved != "ymd":
        raise InputError(
            f"{plan.name} has dates with the {_ORDERS[shown][1]} ({day_first or month_first}), "
            f"but an earlier file like it had the {_ORDERS[saved][1]}.",
            f"If the export has changed, say so with {option('date_order', shown)}.",
        )
    if saved:
        return saved, "" if shown == saved else saved_options.EARLIER
    if day_first and month_first:
        raise InputError(
            f"{plan.name} has dates with the day first ({day_first}) and the month first "
            f"({month_first}).",
            f"Say which is right with {option('date_order', 'dmy')} or "
            f"{option('date_order', 'mdy')}. The others are then bad rows.",
        )
    orders = [shown] if shown else ["dmy"] if dotted else ["dmy", "mdy"]
    if len(orders := orders + ["ymd"] * bool(may_be_year_first)) == 1:
        return orders[0], ""
    if (usual := shop_of(plan.headings).date_order) in orders:
        return usual, ", as this shop system writes them"
    if (usual := saved_options.recall(plan.draft, "date_order")) in orders:
        return usual, saved_options.EARLIER
    if doubtful:
        raise InputError(
            f"In {plan.name}, dates such as {doubtful} could have the "
            f"{' or the '.join(_ORDERS[order][1] for order in orders)}.",
            f"Say which with {option('date_order')} {' or '.join(orders)}.",
        )
    return orders[0], " or in any order"


def _fits(text: str, form: str) -> bool:
    try:
        datetime.strptime(text, form)
    except ValueError:
        return False
    return True
