"""Applying a plan to a table of events: from cells to typed rows, each with its status."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from fcarec.errors import DatabaseError, InputError, option
from fcarec.model.importing import BadRow, FileReport
from fcarec.readers import markers
from fcarec.readers.bad_rows import name_bad_rows, refuse_bad_rows, shape_problem
from fcarec.readers.first_lines import is_on_first_lines, shared_roles
from fcarec.readers.lists import a_line_each
from fcarec.readers.names import STATES
from fcarec.readers.parse_sql import placeholders
from fcarec.readers.plan import Plan
from fcarec.readers.table import Row, scratch_name
from fcarec.readers.typed import root_cause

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
    "no_rating": "the rating is empty ({keep} keeps such rows; {drop} drops them)",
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
            f"imported earlier. That stays, unless you use {option('replace', True)}."
        )
    if "order" in plan.columns and statuses["no_customer"] + statuses["guest"] > statuses["kept"]:
        plan.notes.append(
            f"Most lines have no customer. {option('by', 'invoice')} {option('replace', True)} "
            "keeps them, as baskets."
        )
    if "country" in plan.columns:
        fill = {"table": (countries := scratch_name()), "events": parsed.table}
        plan.draft.rows("read/countries", fill)
    report = plan.report(statuses["kept"], parsed.skipped, parsed.bad_rows)
    return Loaded(plan, report, parsed.table, countries, statuses=statuses)


def parse(plan: Plan, *, has_markers: bool = True) -> Parsed:
    """Read every row. Bad ones stop the import, unless they are to be skipped."""
    draft, table = plan.draft, {"table": scratch_name()}
    try:
        draft.rows("read/events", table | placeholders(plan))
    except DatabaseError as error:
        raise InputError(f"Cannot read {plan.name}: {root_cause(error)}") from error
    for role in shared_roles(plan):
        draft.rows("read/share_in_order", table | {"role": role})
    if is_on_first_lines(plan, STATES):  # elsewhere, no status means that all is well
        draft.rows("read/cancel_orders", table)
    if "amount" in plan.columns:
        quantity = "quantity" if "quantity" in plan.columns else "NULL"
        draft.rows("read/partial_refunds", table | {"quantity": quantity})
    if has_markers and not plan.is_trusted:
        markers.settle_markers(plan, table["table"])
    statuses = Counter(dict(draft.rows("read/statuses", table)))
    bad_rows = []
    if statuses.keys() & _PROBLEMS.keys():
        bad_rows = name_bad_rows(plan, table["table"], _PROBLEMS, lambda *row: _word(plan, *row))
    parsed = Parsed(table["table"], statuses, bad_rows)
    refuse_bad_rows(plan, bad_rows, parsed.skipped)
    return parsed


def _word(plan: Plan, row: Row, status: str) -> str:
    cells = {role: "".join(row.cells[at : at + 1])[:60] for role, at in plan.columns.items()}
    grouped = re.search(r"\d,\d{3}", cells.get(status.removeprefix("bad_"), ""))
    doubt = f" that is clear without {option('decimal')}" if grouped else ""
    flaw = shape_problem(row, len(plan.headings))
    keep, drop = option("keep_unrated", True), option("missing", "")
    return _PROBLEMS[status].format(**cells, flaw=flaw, doubt=doubt, keep=keep, drop=drop)
