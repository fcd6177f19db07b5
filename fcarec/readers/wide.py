"""Applying a plan whose rows are users with many items: baskets, matrices, tables and contexts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, repeat

from fcarec.model.importing import BadRow
from fcarec.model.values import has_point_zero
from fcarec.readers.bad_rows import MAX_NAMED, refuse_bad_rows
from fcarec.readers.basket_numbers import Numbering
from fcarec.readers.cells import derived, scan_rows
from fcarec.readers.parse import Loaded, parse
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import Row, scratch_name


def is_numbered(plan: Plan) -> bool:
    """Whether its rows have no ids of their own."""
    return plan.histories is not None and plan.layout != "cxt" and "user" not in plan.columns


def load_wide(plan: Plan, named_events: Sequence[str] = ()) -> Loaded:
    """Rows without ids get numbers that pass all ids in the tables `named_events`."""
    assert plan.histories
    read, flawed = plan.histories, list[BadRow]()

    def sound() -> Iterator[History]:
        flawed.clear()
        for history in read():
            if history.flaw:
                flawed.append(BadRow(history.line, history.flaw))
            else:
                yield history

    numbering = Numbering(plan, sound(), named_events) if is_numbered(plan) else None

    def histories() -> Iterator[History]:
        if numbering is None:
            return sound()
        new = enumerate(islice(sound(), numbering.repeated, None), numbering.first)
        return (History(row.line, str(number), row.items, row.ratings) for number, row in new)

    columns = {"user": 0, "item": 1} | ({"rating": 2} if plan.kind == "ratings" else {})
    table = derived(plan.table, lambda: _events(histories()), named=False)
    long = Plan(table, "ratings", None, plan.options, kind=plan.kind, columns=columns)
    long.headings, long.notes, long.decimal = [""] * len(columns), plan.notes, plan.decimal
    long.options = replace(plan.options, missing=plan.options.missing or None)
    long.scan()
    named, skipped = flawed[:MAX_NAMED], len(flawed)
    refuse_bad_rows(plan, named, skipped)
    parsed = parse(long, has_markers=False)
    known = numbering.settle(parsed.table) if numbering else 0
    members = None
    if plan.listed_items is not None:
        users = numbering.new_ids() if numbering else [row.user for row in sound()]
        members = _members(plan, users, plan.listed_items)
    bad_rows = (*named, *parsed.bad_rows)[:MAX_NAMED]
    return Loaded(
        plan,
        plan.report(parsed.statuses["kept"], skipped + parsed.skipped, bad_rows),
        parsed.table,
        members=members,
        numbered=bool(numbering),
        statuses=parsed.statuses + Counter(known=known),
    )


def _events(histories: Iterator[History]) -> Iterator[Row]:
    for line, user, items, ratings, _ in histories:
        cells = zip(repeat(user), items, ratings) if ratings else zip(repeat(user), items)
        yield from map(Row, repeat(line), cells)


def _members(plan: Plan, users: Sequence[str], items: Sequence[str]) -> str:
    def listed(kind: str, ids: Sequence[str]) -> Iterator[tuple[str, str]]:
        ending = ".0" * has_point_zero([each.strip() for each in ids])  # as in the events
        return ((kind, each.strip().removesuffix(ending)) for each in ids)

    scan = scan_rows(plan.draft, chain(listed("user", users), listed("item", items)), 2)
    fill = {"table": scratch_name(), "source": scan.source, "id": scan.texts[1]}
    plan.draft.rows("read/members", fill)
    return fill["table"]
