"""The plan for a many-valued table: a row for each object, and a column for each property.

Each column is scaled to yes-or-no attributes. A nominal scale gives `colour=red`. An ordinal one
gives `size>=M` for each value that the object reaches.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fcarec.errors import InputError, LimitError, option
from fcarec.model.values import ERROR_CELLS, is_number, number
from fcarec.readers import names
from fcarec.readers.header import CORNERS
from fcarec.readers.matrix import grid_rows, refuse_repeated_headings
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import column

MAX_LEVELS = 200
"""The most values of an ordinal column, since each object gets half of them on average."""

_NO_VALUE = {"", "?", "NA", "N/A", "NaN", "nan", "NULL"}


@dataclass(frozen=True)
class _Scale:
    attributes: list[str]
    by_value: dict[str, Sequence[str]]


def plan_table(plan: Plan) -> None:
    plan.columns = {role: at for role, at in plan.columns.items() if role == "user"}
    if not plan.columns and "user" not in plan.absent and (user := _label_column(plan)) is not None:
        plan.columns["user"] = user
    refuse_repeated_headings(plan, plan.unused())
    orders = dict(_ordinal(plan, str(given)) for given in plan.options.ordinal)
    absent = _NO_VALUE if (marker := plan.options.marker()) is None else {"", marker}
    values: dict[int, dict[str, None]] = {at: {} for at in plan.unused()}
    for row, _ in grid_rows(plan):
        for at in () if row.flaw else values:
            if (cell := row.cells[at].strip()) not in absent and cell not in ERROR_CELLS:
                values[at][cell] = None
    scales = {
        at: _ordinal_scale(plan, at, [*found], orders[at])
        if at in orders
        else _nominal_scale(plan, at, [*found])
        for at, found in values.items()
    }
    for kind, is_ordinal in (("Nominal", False), ("Ordinal", True)):
        listed = [plan.label(at) for at in scales if values[at] and (at in orders) == is_ordinal]
        plan.notes += [f"{kind} scales: {', '.join(listed)}."] * bool(listed)
    plan.kind, plan.histories = "context", lambda: _histories(plan, scales)
    plan.listed_items = [name for scale in scales.values() for name in scale.attributes]


def _histories(plan: Plan, scales: dict[int, _Scale]) -> Iterator[History]:
    for (line, cells, flaw), label in grid_rows(plan):
        if flaw or any(cells[at] in ERROR_CELLS for at in scales):
            yield History(line, label, [], flaw=flaw or "it has a spreadsheet's error")
        else:
            held = (scale.by_value.get(cells[at].strip(), ()) for at, scale in scales.items())
            yield History(line, label, [name for each in held for name in each])


def _label_column(plan: Plan) -> int | None:
    """The first column, if it names the rows: by its heading, or by words that all differ."""
    firsts = column(plan.sample, 0)
    if 0 in plan.ignored or len(set(firsts)) < len(plan.sample):
        return None
    is_corner = bool(plan.header) and names.plain(plan.headings[0]) in {"", *CORNERS}
    return 0 if is_corner or not any(map(is_number, firsts)) else None


def _ordinal(plan: Plan, given: str) -> tuple[int, list[str]]:
    """`age` or `size=S<M<L` as the column and its values from the lowest."""
    name, _, listed = given.partition("=")
    if names.position(plan.headings, given) is not None and "<" not in given:
        name, listed = given, ""
    return plan.locate(name), [value.strip() for value in listed.split("<") if value.strip()]


def _nominal_scale(plan: Plan, at: int, values: list[str]) -> _Scale:
    if all(map(is_number, values)):
        values = sorted(values, key=lambda value: number(value) or 0)
    by_value = {value: [f"{plan.label(at)}={value}"] for value in values}
    return _Scale([name for (name,) in by_value.values()], dict(by_value))


def _ordinal_scale(plan: Plan, at: int, values: list[str], order: list[str]) -> _Scale:
    """Numbers need no order. Where one is given for them, it holds the thresholds."""
    name = plan.label(at)
    if all(map(is_number, [*values, *order])):
        sizes = {value: number(value) or 0 for value in [*values, *order]}
        levels = dict(sorted({sizes[value]: value for value in order or values}.items()))
        order = list(levels.values())
        reached = {value: bisect_right([*levels], sizes[value]) for value in values}
    elif unplaced := [value for value in values if value not in order]:
        raise InputError(
            f"In {plan.name}, the place of {unplaced[0]!r} in the order of {name!r} is not known.",
            "List its values from the lowest, in the form "
            f"{option('ordinal', f'{name}=low<middle<high')}.",
        )
    else:
        reached = {value: order.index(value) + 1 for value in values}
    if len(order) > MAX_LEVELS:
        steps = "<".join(order[:: len(order) // 3])
        raise LimitError(
            f"{name!r} has {len(order):,} values, and an ordinal scale takes {MAX_LEVELS}.",
            f"Give thresholds, as in {option('ordinal', f'{name}={steps}')}.",
        )
    attributes = [f"{name}>={value}" for value in order]
    return _Scale(attributes, {value: attributes[:count] for value, count in reached.items()})
