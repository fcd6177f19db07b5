"""Applying a plan to a table of events: from cells to typed rows, each with its status."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fcarec.errors import DatabaseError, InputError
from fcarec.model.importing import BadRow, FileReport
from fcarec.model.text import FORMULA
from fcarec.readers import markers, names, values
from fcarec.readers.bad_rows import name_bad_rows, refuse_bad_rows, shape_problem
from fcarec.readers.lists import a_line_each
from fcarec.readers.plan import Plan
from fcarec.readers.returns import has_states_on_first_lines
from fcarec.readers.table import Row, Scan, scratch_name
from fcarec.readers.typed import is_number_type, is_time_type, root_cause
from fcarec.store.statements import identifier, literal

_IDS = ("user", "item", "order")
_STAGED = (*_IDS, "rating", "time", "step", "quantity", "title", "country", "amount")
_EXPORTED = ("user", "item", "rating", "time", "order", "quantity", "kind", "step")
_PROBLEMS = {
    "flawed": "{flaw}",
    "header": "it repeats the header",
    "error_cell": "it has a spreadsheet's error, such as #N/A, in place of a value",
    "no_event": "the event is empty",
    "no_user": "the user is empty",
    "no_item": "the item is empty",
    "no_id": "a word that means none stands among ids that are numbers: {user!r}, {item!r}",
    "broken_id": "an id runs over several lines, as after a stray quotation mark",
    "rounded_id": "an id has lost digits to a spreadsheet's notation, as in 9.78E+12",
    "no_rating": "the rating is empty (--keep-unrated keeps such rows; --missing '' drops them)",
    "bad_rating": "the rating {rating!r} is not a number{doubt}",
    "huge": "a rating or quantity is beyond 1e12 in size",
    "off_scale": "the rating {rating} is outside the scale",
    "bad_quantity": "the quantity {quantity!r} is not a number{doubt}",
    "bad_time": "the time {time!r} is not a date or time like the others",
    "bad_step": "the step {step!r} is not a whole number",
}


@dataclass(frozen=True)
class Loaded:
    """One file's part of an import. Each string names a table in the draft."""

    plan: Plan
    report: FileReport
    events: str | None = None
    descriptions: str | None = None  # kind, id, name and value; a title's name is NULL
    catalogue: str | None = None  # id, name and value
    members: str | None = None  # the kind and id of users and items that need no event
    numbered: bool = False  # its users were given numbers, for want of ids
    statuses: Counter[str] = field(default_factory=Counter)  # rows: kept, or why not


@dataclass(frozen=True)
class Parsed:
    table: str
    statuses: Counter[str]
    bad_rows: Sequence[BadRow]

    @property
    def skipped(self) -> int:
        return sum(self.statuses[status] for status in _PROBLEMS)


def load_events(plan: Plan) -> Loaded:
    parsed = parse(a_line_each(plan) if plan.answer("list") else plan)
    statuses, countries = parsed.statuses, None
    if statuses["cancelled"] and not plan.columns.keys() & {"order", "time"}:
        plan.notes.append(
            "With no order or time, a cancelled row cannot be matched to a purchase that was "
            "imported earlier. That stays, unless you use --replace."
        )
    if "order" in plan.columns and statuses["no_customer"] + statuses["guest"] > statuses["kept"]:
        plan.notes.append(
            "Most lines have no customer. --by invoice --replace keeps them, as baskets."
        )
    if "country" in plan.columns:
        fill = {"table": (countries := scratch_name()), "events": parsed.table}
        plan.draft.rows("read/countries", fill)
    report = plan.report(statuses["kept"], parsed.skipped, parsed.bad_rows)
    return Loaded(plan, report, parsed.table, countries, statuses=statuses)


def parse(plan: Plan, *, has_markers: bool = True) -> Parsed:
    """Read every row. Bad ones stop the import, unless they are to be skipped."""
    draft, scan, table = plan.draft, plan.scan(), {"table": scratch_name()}
    staged = [identifier(role) for role in _STAGED if role in plan.columns]
    fill = table | {
        "source": scan.source,
        "staged": ", ".join(staged + ["kind"] * ("event" in plan.columns)),
    }
    try:
        draft.rows("read/events", fill | _cells(plan, scan) | _checks(plan, scan))
    except DatabaseError as error:
        raise InputError(f"Cannot read {plan.name}: {root_cause(error)}") from error
    if has_states_on_first_lines(plan):
        draft.rows("read/cancel_orders", table)
    if "amount" in plan.columns:
        quantity = "quantity" if "quantity" in plan.columns else "NULL"
        draft.rows("read/partial_refunds", table | {"quantity": quantity})
    if has_markers and not _is_exported(plan, 6):
        markers.settle_markers(plan, table["table"])
    statuses = Counter(dict(draft.rows("read/statuses", table)))
    bad_rows = []
    if statuses.keys() & _PROBLEMS.keys():
        bad_rows = name_bad_rows(plan, table["table"], _PROBLEMS, lambda *row: _word(plan, *row))
    parsed = Parsed(table["table"], statuses, bad_rows)
    refuse_bad_rows(plan, bad_rows, parsed.skipped)
    return parsed


def unescaped(text: str) -> str:
    """SQL for a cell without the apostrophe that fcarec's CSV puts before a formula."""
    return f"unescaped({text}, {literal(f'^(?:{FORMULA})')})"


def _is_exported(plan: Plan, least: int) -> bool:
    """Whether it has at least so many of the columns of `fcarec export`, and no others."""
    return len(plan.headings) >= least and tuple(plan.headings) == _EXPORTED[: len(plan.headings)]


def _cells(plan: Plan, scan: Scan) -> dict[str, str]:
    """SQL for each role's value, and for the text of those that may fail to be read."""
    texts = dict.fromkeys(names.ROLES, "NULL::VARCHAR")
    texts |= {role: scan.texts[at] for role, at in plan.columns.items()}
    types = {role: scan.types.get(at, "") for role, at in plan.columns.items()}
    fill = {role: _id(plan, role, texts[role], types.get(role, "")) for role in _IDS}
    numbers = {}
    for role in ("rating", "quantity", "step", "time", "amount"):
        mark = literal("" if role == "time" else plan.decimal)
        numbers[role], fill[f"{role}_text"] = f"number({texts[role]}, {mark})", texts[role]
        if is_number_type(kind := types.get(role, "")):
            value = f"c{plan.columns[role]}" + "::VARCHAR" * (kind == "FLOAT")  # keeps 4.3 exact
            numbers[role] = f"nullif({value}::DOUBLE, 'NaN')"
            fill[f"{role}_text"] = f"if({numbers[role]} IS NOT NULL, 'a number', NULL)"
    if not is_number_type(types.get("amount", "")):
        numbers["amount"] = f"money({texts['amount']})"
    fill |= numbers | {role: texts[role] for role in ("title", "country", "cancelled", "returned")}
    if "clock" in plan.columns:
        texts["time"] = f"nullif(concat({texts['time']}, ' ' || {texts['clock']}), '')"
    if is_time_type(kind := types.get("time", "")) and "clock" not in plan.columns:
        cell = f"c{plan.columns['time']}"
        exact = f"make_timestamp(epoch_us({cell}))" if "ZONE" in kind else f"{cell}::TIMESTAMP"
        fill |= {"time": f"if(isfinite({cell}), {exact}, NULL)", "time_text": "NULL::VARCHAR"}
    else:
        fill["time"] = plan.time(texts["time"], numbers["time"]) if plan.time else "NULL"
    if names.plain(plan.heading("item")) in names.SKUS and "title" in plan.columns:
        fill["item"] = f"coalesce({fill['item']}, clean({texts['title']}))"  # sold without an SKU
    signs = [
        _meaning(texts[role], plan.meanings.get(role, {})) for role in ("status", "payment", "type")
    ]
    event = _meaning(texts["event"], plan.meanings.get("event", {}))
    return fill | {"event": event, "sign": f"coalesce({', '.join(signs)})"}


def _id(plan: Plan, role: str, text: str, kind: str) -> str:
    if kind.endswith(("INT", "INTEGER")):  # which needs no cleaning
        return text
    if _is_exported(plan, 4) and plan.table.separator:
        text = unescaped(text)
    if values.has_point_zero(plan.seen(role)) and not _is_exported(plan, 6):
        example = min(values.real_ids(plan.seen(role)))
        plan.notes.append(f"The {role} id {example} is read as {example[:-2]}.")
        text = f"whole({text})"
    return f"clean({text})"


def _meaning(text: str, meanings: Mapping[str, str]) -> str:
    cases = "".join(
        f" WHEN {literal(word)} THEN {literal(each)}" for word, each in meanings.items()
    )
    return f"CASE clean({text}){cases} END" if cases else "NULL::VARCHAR"


def _checks(plan: Plan, scan: Scan) -> dict[str, str]:
    """The conditions of `read/events` as SQL, so that DuckDB drops those that cannot apply."""
    options, columns = plan.options, plan.columns
    low, high = options.bounds() or (None, None)
    is_text = any(
        columns[role] not in scan.types or "DOUBLE" in scan.types[columns[role]]
        for role in ("user", "item")
    )
    is_exported = _is_exported(plan, 6)
    constants = {
        "missing": options.marker() if "rating" in columns else None,
        "unrated": options.unrated_value(),
        "low": low,
        "high": high,
        "user_heading": plan.heading("user")
        if plan.header and is_text and not is_exported
        else None,
        "item_heading": plan.heading("item") if plan.header else None,
        "is_shop": markers.is_shop(plan),
        "is_sold": plan.kind != "pairs",
        "has_events": "event" in columns,
        "has_breaks": is_text and "\n" not in scan.lacks and not is_exported,
        "has_plus": is_text and "+" not in scan.lacks and not is_exported,
        "needs_rating": bool(plan.seen("rating"))
        and plan.kind == "ratings"
        and not (options.keep_unrated or is_exported),
        "has_credit_notes": values.mostly(str.isdecimal, plan.seen("order"))
        and columns["order"] not in scan.types,
    }
    fill = {name: _constant(value) for name, value in constants.items()}
    read = [at for role, at in columns.items() if role != "amount" and at not in scan.types]
    errors = ", ".join(map(literal, values.ERROR_CELLS))
    is_error = [f"c{at} IN ({errors})" for at in read if "#" not in scan.lacks and not is_exported]
    cells = scan.texts if not scan.types else [f"c{at}" for at in columns.values()]
    is_short = f" OR c{max(columns.values())} IS NULL" * scan.may_be_short
    return fill | {
        "is_flawed": f"({scan.is_flawed}{is_short})",
        "is_split": f"NOT {scan.is_flawed}",
        "is_error": " OR ".join(is_error) or "false",
        "cells": ", ".join(cells),
    }


def _constant(value: object) -> str:
    return "NULL" if value is None else str(value) if isinstance(value, bool) else literal(value)


def _word(plan: Plan, row: Row, status: str) -> str:
    cells = {role: "".join(row.cells[at : at + 1])[:60] for role, at in plan.columns.items()}
    grouped = re.search(r"\d,\d{3}", cells.get(status.removeprefix("bad_"), ""))
    doubt = " that is clear without --decimal" if grouped else ""
    flaw = shape_problem(row, len(plan.headings))
    return _PROBLEMS[status].format(**cells, flaw=flaw, doubt=doubt)
