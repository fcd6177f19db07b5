"""A plan as SQL: what fills the placeholders of `sql/read/events.sql`.

What a plan rules out is given as a constant, so that DuckDB drops the checks that cannot apply.
"""

from collections.abc import Mapping

from fcarec.model.text import FORMULA
from fcarec.model.values import ERROR_CELLS, has_point_zero, mostly, real_ids
from fcarec.readers import names
from fcarec.readers.first_lines import shared_roles
from fcarec.readers.guests import is_shop
from fcarec.readers.plan import Plan
from fcarec.readers.table import Scan
from fcarec.readers.typed import is_number_type, is_time_type
from fcarec.store.statements import identifier, literal

_IDS = ("user", "item", "order")
_STAGED = (*_IDS, "rating", "time", "step", "quantity", "title", "country", "amount")
_WHOLE = ("INT", "INTEGER")
_NUMBERS = ("rating", "quantity", "step", "time", "amount", "taken_back")


def placeholders(plan: Plan) -> dict[str, str]:
    scan = plan.scan()
    staged = [identifier(role) for role in _STAGED if role in plan.columns]
    staged += ["kind"] * ("event" in plan.columns)
    constants = {name: _constant(value) for name, value in _constants(plan, scan).items()}
    fill = {"source": scan.source, "staged": ", ".join(staged)}
    return fill | _values(plan, scan) | _shape_checks(plan, scan) | constants


def _values(plan: Plan, scan: Scan) -> dict[str, str]:
    """Each role's value, and the text of those that may fail to be read."""
    texts = dict.fromkeys(names.ROLES, "NULL")
    texts |= {role: scan.texts[at] for role, at in plan.columns.items()}
    types = dict.fromkeys(names.ROLES, "")
    types |= {role: scan.types.get(at, "") for role, at in plan.columns.items()}
    fill = {role: _id(plan, role, texts[role], scan) for role in _IDS}
    for role in _NUMBERS:
        fill[role], fill[f"{role}_text"] = _number(plan, role, texts[role], types[role])
    if is_time_type(types["time"]) and "clock" not in plan.columns:
        fill["time"], fill["time_text"] = _typed_time(plan, types["time"]), "NULL::VARCHAR"
    elif plan.time:
        joined = f"nullif(concat({texts['time']}, ' ' || {texts['clock']}), '')"
        fill["time"] = plan.time(joined if "clock" in plan.columns else texts["time"], fill["time"])
    else:
        fill["time"] = "NULL"
    fill |= {role: f"clean({texts[role]}::VARCHAR)" for role in ("title", "country")}
    fill |= {role: f"{texts[role]}::VARCHAR" for role in ("cancelled", "returned")}
    if names.plain(plan.heading("item")) in names.SKUS and "title" in plan.columns:
        fill["item"] = f"coalesce({fill['item']}, {fill['title']})"  # sold without an SKU
    meant = {role: _meaning(texts[role], plan.meanings.get(role, {})) for role in names.ROLES}
    sign = f"coalesce({', '.join(meant[role] for role in names.WORDED)})"
    return fill | {"event": meant["event"], "sign": sign}


def _id(plan: Plan, role: str, text: str, scan: Scan) -> str:
    if role not in plan.columns or scan.types.get(plan.columns[role], "").endswith(_WHOLE):
        return f"{text}::VARCHAR"
    if plan.is_protected:
        text = f"unescaped({text}, {literal(f'^(?:{FORMULA})')})"
    if has_point_zero(plan.seen(role)) and not plan.is_trusted:
        example = min(real_ids(plan.seen(role)))
        plan.notes.append(f"The {role} id {example} is read as {example[:-2]}.")
        text = f"whole({text})"
    return text if scan.is_clean else f"clean({text})"


def _number(plan: Plan, role: str, text: str, kind: str) -> tuple[str, str]:
    """A role's number, and text that is NULL only where the cell is empty."""
    if role not in plan.columns:
        return "NULL::DOUBLE", "NULL::VARCHAR"
    if is_number_type(kind):
        value = f"c{plan.columns[role]}" + "::VARCHAR" * (kind == "FLOAT")  # keeps 4.3 as it is
        number = f"nullif({value}::DOUBLE, 'NaN')"
        return number, f"if({number} IS NOT NULL, 'a number', NULL)"
    mark = literal("" if role == "time" else plan.decimal)
    return f"money({text})" if role == "amount" else f"number({text}, {mark})", text


def _typed_time(plan: Plan, kind: str) -> str:
    cell = f"c{plan.columns['time']}"
    in_utc = f"make_timestamp(epoch_us({cell}))" if "ZONE" in kind else f"{cell}::TIMESTAMP"
    return f"if(isfinite({cell}), {in_utc}, NULL)"


def _meaning(text: str, meanings: Mapping[str, str]) -> str:
    cases = "".join(f" WHEN {literal(word)} THEN '{each}'" for word, each in meanings.items())
    return f"CASE clean({text}){cases} END" if cases else "NULL::VARCHAR"


def _shape_checks(plan: Plan, scan: Scan) -> dict[str, str]:
    used = plan.columns.values()
    texts = [at for role, at in plan.columns.items() if role != "amount" and at not in scan.types]
    errors = ", ".join(map(literal, ERROR_CELLS))
    may_have_errors = "#" not in scan.lacks and not plan.is_trusted
    is_error = " OR ".join(f"c{at} IN ({errors})" for at in texts if may_have_errors)
    is_short = f" OR c{max(used)} IS NULL" * scan.may_be_short
    return {
        "is_flawed": f"({scan.is_flawed}{is_short})",
        "is_split": f"NOT {scan.is_flawed}",
        "is_error": is_error or "false",
        "cells": ", ".join([f"c{at}" for at in used] if scan.types else scan.texts),
    }


def _constants(plan: Plan, scan: Scan) -> dict[str, object]:
    options, columns = plan.options, plan.columns
    low, high = options.bounds() or (None, None)
    id_types = [scan.types.get(columns[role], "text") for role in ("user", "item")]
    checks_ids = not plan.is_trusted and not all("INT" in kind for kind in id_types)
    is_rated = plan.kind == "ratings" and bool(plan.seen("rating"))
    return {
        "missing": options.marker() if "rating" in columns else None,
        "unrated": options.unrated_value(),
        "low": low,
        "high": high,
        "user_heading": plan.heading("user") if plan.header and checks_ids else None,
        "item_heading": plan.heading("item") if plan.header else None,
        "needs_user": "user" not in shared_roles(plan),
        "is_shop": is_shop(plan),
        "is_sold": plan.kind != "pairs",
        "has_events": "event" in columns,
        "has_breaks": checks_ids and "\n" not in scan.lacks,
        "has_plus": checks_ids and "+" not in scan.lacks,
        "needs_rating": is_rated and not (options.keep_unrated or plan.is_trusted),
        "has_credit_notes": mostly(str.isdecimal, plan.seen("order"))
        and columns["order"] not in scan.types,
    }


def _constant(value: object) -> str:
    return "NULL" if value is None else str(value) if isinstance(value, bool) else literal(value)
