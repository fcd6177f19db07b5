"""Files about items or users: an id, for items a title, and attributes such as genre or age.

Every column of an items file is also kept as given, in the catalogue.
"""

import re
from collections import Counter
from collections.abc import Sequence

from fcarec.errors import option
from fcarec.model.values import ERROR_CELLS, has_point_zero, is_number
from fcarec.readers import names, saved_plans, user_columns
from fcarec.readers.bad_rows import name_bad_rows, refuse_bad_rows, shape_problem
from fcarec.readers.keys import find_key
from fcarec.readers.movielens import usual_headings
from fcarec.readers.parse import Loaded
from fcarec.readers.plan import Plan
from fcarec.readers.table import Row, column, scratch_name
from fcarec.store.catalogue import is_offer
from fcarec.store.statements import literal

_LISTS = {"genres": "genre", "authors": "author", "tags": "tag", "categories": "category"}
_TITLES = [*names.ROLES["title"][:2], {"name", "label"}, names.ROLES["title"][2]]
# Columns that single an item out, or count its ratings, describe no group of them.
_NO_ATTRIBUTE = re.compile(
    r"(^|[_ ])(id|sku|url|link|count|title|description|e-?mail|phone|zip|isbn\d*|ratings_\d)$"
    r"|^(name|notes?|remarks?|comments?)$",
    re.IGNORECASE,
)
_PROBLEMS = {
    "flawed": "",
    "no_id": "the id is empty",
    "header": "it repeats the header",
    "error_cell": "it has a spreadsheet's error, such as #N/A, in place of a value",
    "rounded_id": "its id has lost digits to a spreadsheet's notation, as in 9.78E+12",
    "total": "it sums up other rows",
}


def plan_descriptions(plan: Plan, events: Sequence[Loaded]) -> None:
    """`events` are the files that come with this one."""
    kind, options, earlier = plan.layout.removesuffix("s"), plan.options, plan.earlier
    if plan.header is None:
        plan.headings = usual_headings(plan.table, kind)
    if (given := getattr(options, f"{kind}s_key")) is not None:
        plan.columns[kind], plan.answers["key"] = plan.locate(given), True
    elif earlier and plan.answer("key") and (key := earlier.columns.get(kind)) is not None:
        plan.columns[kind] = key
    else:
        plan.columns[kind] = find_key(plan, kind, events)
    found = (names.position(plan.headings, name) for name in options.ignore_columns)
    plan.ignored = {at for at in found if at is not None} or (earlier.ignored if earlier else set())
    if kind == "item":
        _find_title(plan)
        plan.kept = {at for at in plan.unused() if _describes_items(plan, at)}
    else:
        plan.kept = {*map(plan.locate, options.keep_columns), *(earlier.kept if earlier else ())}
        plan.kept |= {
            at for at in plan.unused() if user_columns.keeps(plan, at, _parting(plan, at))
        }
        plan.kept &= {*plan.unused()}
    if plan.kept:
        plan.notes.append(f"Attributes: {', '.join(_name(plan, at) for at in sorted(plan.kept))}.")
    others = [at for at in _filled(plan) if at not in plan.kept and at in plan.unused()]
    if listed := ", ".join(map(plan.label, others)):
        private = (
            f"Not stored, as they may single a person out: {listed}. {option('keep_columns')} "
            "stores one."
        )
        plan.notes.append(f"Also in the catalogue: {listed}." if kind == "item" else private)


def load_descriptions(plan: Plan) -> Loaded:
    kind = plan.layout.removesuffix("s")
    stored = _filled(plan) if kind == "item" else sorted(plan.kept)
    rows = _parse(plan, kind, stored)
    statuses = Counter(dict(plan.draft.rows("read/statuses", {"table": rows})))
    skipped = sum(statuses[status] for status in _PROBLEMS)

    def word(row: Row, status: str) -> str:
        return _PROBLEMS[status] or shape_problem(row, len(plan.headings))

    bad_rows = name_bad_rows(plan, rows, _PROBLEMS, word) if skipped else []
    refuse_bad_rows(plan, bad_rows, skipped)
    ((count,),) = plan.draft.rows("read/count_described", {"table": rows})
    catalogue = _catalogue(plan, rows, stored) if kind == "item" else None
    report = plan.report(count, skipped, bad_rows)
    return Loaded(plan, report, descriptions=_facts(plan, rows, kind), catalogue=catalogue)


def _filled(plan: Plan) -> list[int]:
    """The columns, other than the id, that have a heading or a value."""
    key = plan.columns[plan.layout.removesuffix("s")]
    others = (at for at in range(len(plan.headings)) if at != key and at not in plan.ignored)
    return [at for at in others if plan.headings[at] or column(plan.sample, at)]


def _parse(plan: Plan, kind: str, stored: Sequence[int]) -> str:
    scan, key = plan.scan(), plan.columns[kind]
    is_float = has_point_zero(plan.seen(kind))
    errors = ", ".join(map(literal, ERROR_CELLS))
    last = plan.sample[-1].cells if plan.sample else []
    fill = {
        "table": scratch_name(),
        "source": scan.source,
        "id": f"{'whole' * is_float}({scan.texts[key]})",
        "cells": "".join(f", clean({scan.texts[at]}) AS v{at}" for at in stored),
        "all": ", ".join(scan.texts),
        "is_flawed": scan.is_flawed,
        "is_error": " OR ".join(f"{scan.texts[at]} IN ({errors})" for at in (key, *stored)),
        "is_total": str(False),
    }
    if names.plain(first := next(filter(None, last), "")) in names.TOTALS and "" in last:
        fill["is_total"] = f"clean({scan.texts[list(last).index(first)]}) = {literal(first)}"
    plan.draft.rows("read/described_rows", fill, heading=plan.header and plan.headings[key])
    return fill["table"]


def _facts(plan: Plan, rows: str, kind: str) -> str:
    """A personal column that an earlier release stored is given as empty, which removes it."""
    cells = {at: f"v{at}" for at in sorted(plan.kept)}
    if kind == "user":
        known = {name for (name,) in plan.draft.rows("read/user_attribute_names")}
        dropped = [at for at in plan.unused() if at not in cells and _name(plan, at) in known]
        is_first = not saved_plans.load(plan.draft, "users")
        cells |= {at: "NULL" for at in dropped if is_first or user_columns.is_personal(plan, at)}
    fill = {"table": scratch_name(), "rows": rows, "cells": ", ".join(cells.values())}
    fill["title"] = f"v{plan.columns['title']}" if "title" in plan.columns else "NULL::VARCHAR"
    named, partings = [_name(plan, at) for at in cells], [_parting(plan, at) for at in cells]
    plan.draft.rows("read/descriptions", fill, kind=kind, names=named, partings=partings)
    return fill["table"]


def _catalogue(plan: Plan, rows: str, stored: Sequence[int]) -> str:
    fill = {"table": scratch_name(), "rows": rows, "cells": ", ".join(f"v{at}" for at in stored)}
    given = [names.without_type(plan.label(at)) for at in stored]
    headings = [
        f"{name} {given[:place].count(name) + 1}" if name in given[:place] else name
        for place, name in enumerate(given)
    ]
    plan.draft.rows("read/catalogue", fill, names=headings)
    return fill["table"]


def _find_title(plan: Plan) -> None:
    given, earlier = plan.options.title_column, plan.earlier
    others = [name if at in plan.unused() else "" for at, name in enumerate(plan.headings)]
    saved = earlier.columns if earlier and given is None else {}
    if names.is_none(given) or saved.get("title", 0) is None:
        plan.absent.add("title")
        return
    at = names.position(others, given) if given else saved.get("title")
    if at is None or at not in plan.unused():
        full = [name if column(plan.sample, at) else "" for at, name in enumerate(others)]
        at = next(iter(names.matches(full, _TITLES) or names.matches(others, _TITLES)), None)
    if at is not None:
        plan.columns["title"] = at


def _name(plan: Plan, at: int) -> str:
    name = names.without_type(plan.label(at)).lower()
    return _LISTS.get(name, name)


def _describes_items(plan: Plan, at: int) -> bool:
    heading, values = names.without_type(plan.headings[at]), column(plan.sample, at)
    if is_offer(heading) or _NO_ATTRIBUTE.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)):
        return False
    if not values or (plan.earlier and at not in plan.earlier.new and plan.header):
        return (
            at in plan.earlier.kept
            if plan.earlier and at not in plan.earlier.new
            else bool(heading)
        )
    is_unique = len(set(values)) == len(values) > 100 and not (heading and is_number(values[0]))
    return not is_unique and not values[0].startswith(("http://", "https://"))


def _parting(plan: Plan, at: int) -> str:
    """Bars always part values. Commas and semicolons do so in a column of genres or the like."""
    heading = plan.headings[at].lower()
    if heading.endswith("_seq") and heading != names.without_type(heading):
        return r"[|\s]"
    has_bars = any("|" in value for value in column(plan.sample, at))
    return "[|,;]" if heading in {*_LISTS, "genre"} and not has_bars else r"\|"
