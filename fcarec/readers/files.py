"""Reading the files of one import: for each, decide a plan and apply it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fcarec.errors import UsageError, option
from fcarec.jobs import Job
from fcarec.model.importing import ImportOptions
from fcarec.readers import consistency, join, saved_plans
from fcarec.readers.baskets import plan_baskets
from fcarec.readers.columns import take_settled_columns
from fcarec.readers.cxt import plan_cxt
from fcarec.readers.descriptions import load_descriptions, plan_descriptions
from fcarec.readers.events import plan_events
from fcarec.readers.header import find_header
from fcarec.readers.layout import find_layout
from fcarec.readers.many_valued import plan_table
from fcarec.readers.matrix import plan_matrix
from fcarec.readers.movielens import with_genres
from fcarec.readers.opening import open_as_before
from fcarec.readers.parse import Loaded, load_events
from fcarec.readers.plan import Plan
from fcarec.readers.saved_plans import SavedPlan
from fcarec.readers.sources import Input
from fcarec.readers.table import Table
from fcarec.readers.variants import with_variants_described
from fcarec.readers.wide import is_numbered, load_wide
from fcarec.store.draft import Draft

_WIDE = {"baskets": plan_baskets, "matrix": plan_matrix, "table": plan_table, "cxt": plan_cxt}
# Files of titles seldom come from the same hand as the events that they go with.
_OF_EVENTS_ONLY: dict[str, Any] = dict.fromkeys(
    ("header", "skip_lines", "separator", "sheet", "table", "query")
)


class _Opened(NamedTuple):
    table: Table
    options: ImportOptions


def read_files(
    draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job
) -> list[Loaded]:
    """The files of events in their order, then those about items and users."""
    prepare(draft)
    events = [file for file in files if file.role == "events"]
    others = replace(options, **_OF_EVENTS_ONLY, ignore_columns=()) if events else options
    orders = [_open(draft, file, others, job).table for file in files if file.role == "orders"]
    opened = _joined([_open(draft, file, options, job) for file in events], orders)
    loaded: dict[int, Loaded] = {}
    numbered: dict[int, Plan] = {}
    for place, (table, own) in enumerate(opened):
        if is_numbered(plan := decide(table, own, "events", [])):
            numbered[place] = plan
        else:
            loaded[place] = _apply(plan)
    # These come next, so that the numbers they are given pass every other file's ids.
    named = [part.events for part in loaded.values() if part.events]
    loaded |= {place: _apply(plan, named) for place, plan in numbered.items()}
    parts = [loaded[place] for place in sorted(loaded)]
    described = [file for file in files if file.role in ("items", "users")]
    plans = (decide(*_open(draft, file, others, job), file.role, parts) for file in described)
    return [*parts, *map(_apply, plans)]


def prepare(draft: Draft) -> None:
    """Define what the statements in `sql/read` call."""
    draft.rows("read/macros")
    draft.rows("read/row_status")


def decide(table: Table, options: ImportOptions, role: str, events: Sequence[Loaded]) -> Plan:
    """Start from the saved plan that fits, if one does, and settle what that leaves open."""
    if role == "items":
        table = with_variants_described(table)
    plans = saved_plans.load(table.draft, role)
    saved, header = saved_plans.find(plans, table, options) or (None, None)
    layout = _layout(table, options, saved) if role == "events" else role
    if saved is None or saved.layout != layout:
        header = find_header(table, options, layout)
    if role == "items" and not header:
        table = with_genres(table)
    plan = Plan(table, layout, header, options)
    if saved:
        _start_from(plan, saved)
    if header and header is not table.head[0]:
        plan.notes.append(f"The header is {table.unit} {header.line}; all above it was left out.")
    if role != "events":
        plan_descriptions(plan, events)
        return plan
    take_settled_columns(plan)
    if layout == "ratings":
        plan_events(plan, saved_plans.usual_columns(plans, plan))
    else:
        _WIDE[layout](plan)
    if saved and _is_bound(options):
        consistency.refuse_other_reading(plan, saved)
    if saved and not options.force:
        consistency.refuse_lost_columns(plan, saved)
    return plan


def _layout(table: Table, options: ImportOptions, saved: SavedPlan | None) -> str:
    return saved.layout if saved and not options.layout else find_layout(table, options)


def _start_from(plan: Plan, saved: SavedPlan) -> None:
    plan.earlier = saved_plans.fitted(saved, plan.headings)
    if saved.layout != plan.layout:
        plan.earlier = replace(plan.earlier, columns={}, ignored=set(), answers={})
    elif saved.role == "events":
        plan.options = saved_plans.with_answers(plan.options, saved)


def _is_bound(options: ImportOptions) -> bool:
    """Whether the file must agree with what the database has."""
    return not (options.force or options.replace)


def _apply(plan: Plan, named_events: Sequence[str] = ()) -> Loaded:
    if plan.layout in ("items", "users"):
        loaded = load_descriptions(plan)
    else:
        loaded = load_wide(plan, named_events) if plan.histories else load_events(plan)
        if _is_bound(plan.options):
            consistency.refuse_other_events(loaded, saved_plans.load(plan.draft, "events"))
    saved_plans.save(plan)
    plan.table.release()
    return loaded


def _open(draft: Draft, file: Input, options: ImportOptions, job: Job) -> _Opened:
    job.report(f"Reading {file.name}")
    opened = _Opened(*open_as_before(draft, file, options, saved_plans.load(draft, file.role)))
    file.release()
    return opened


def _joined(opened: list[_Opened], orders: list[Table]) -> list[_Opened]:
    """Join lines to their orders: those of `--orders`, or a file among them that plainly is one."""
    if orders and not opened:
        raise UsageError(f"{option('orders')} needs a file of order lines to go with.", "Name one.")
    if not orders and len(opened) > 1:
        found = [each for each in opened if join.is_orders(*each)]
        lines = [each for each in opened if each not in found]
        if len(found) == 1 and all(join.is_lines(*each) for each in lines):
            opened, orders = lines, [found[0].table]
    if not orders:
        return opened
    return [
        _Opened(join.JoinedTable(table, orders[0], options), options) for table, options in opened
    ]
