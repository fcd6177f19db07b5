"""Which columns of a shop's export say that a line was cancelled or returned, and by which words.

A line is `cancelled` if it is itself void. A `return` is a line of its own that gives goods back.
"""

import re

from fcarec.errors import InputError
from fcarec.readers import names
from fcarec.readers.plan import Plan
from fcarec.readers.table import column
from fcarec.readers.values import NO, YES, is_time

SIGNS = ("amount", *names.STATES)

_CANCELLED = names.word_set(
    "cancel cancelled canceled cancellation cancelation void voided refunded returned storno "
    "storniert annule annulee cancelado"
)
_RETURNS = names.word_set("return returns refund refunds credit creditnote creditmemo retoure")
_FILLER = names.word_set(
    "wc order item line fully full sale sales note memo approved completed done"
)
_NOT_UNDONE = re.compile(r"(?i)part(ly|ial)|reject|denied|declin|request|pending|\b(not?|never)\b")
_LOAN_WORDS = names.word_set(
    "loan loans loaned borrow borrowed borrower due overdue lent patron rent rental rented "
    "renewed renewals library isbn checkedout"
)


def settle_returns(plan: Plan) -> None:
    """Keep only the columns that are signs, and give their words a meaning."""
    if plan.kind == "ratings" and not plan.options.keep_unrated:  # an opinion stands regardless
        plan.columns = {role: at for role, at in plan.columns.items() if role not in SIGNS}
    found = {
        role: plan.values_in(plan.columns[role])
        for role in ("status", "payment", "type")
        if role in plan.columns
    }
    is_chosen = plan.options.status_column is not None or plan.answer("status") is not None
    if is_chosen and "status" in found:
        plan.answers["status"] = True
        if all(_is_flag(value) for value in found["status"]):
            plan.columns["cancelled"] = plan.columns.pop("status")
            del found["status"]
    is_loans = not is_chosen and _are_loans(plan, found.get("status", {}))
    for role, counts in found.items():
        meanings = {value: meaning(value, is_status=role != "type") for value in counts}
        if is_loans:
            meanings = {v: m for v, m in meanings.items() if "return" not in v.lower()}
        plan.meanings[role] = {value: each for value, each in meanings.items() if each}
        if plan.meanings[role]:
            listed = ", ".join(sorted(plan.meanings[role]))
            plan.notes.append(f"Not bought, by {plan.label(plan.columns[role])}: {listed}.")
    if "type" in plan.columns and not plan.meanings["type"]:
        del plan.columns["type"]
    if "returned" in plan.columns:
        _settle_returned(plan, is_loans)


def meaning(value: str, *, is_status: bool) -> str | None:
    """A status may give a reason, as in `Cancelled: no stock`. A type must be only the word."""
    parts = re.split(r"[:,(/]| - ", value) if is_status else [value]
    if any(_NOT_UNDONE.search(part) for part in parts if len(names.words(part)) < 2):
        return None
    for part in parts:
        words = [word for word in names.words(part) if word not in _FILLER]
        if not words or _NOT_UNDONE.search(part):
            continue
        if set(words) <= _RETURNS:
            return "return"
        has_reason = is_status and words[0].endswith("ed") and words[0] in _CANCELLED
        if has_reason or (
            set(words) <= _CANCELLED | _RETURNS | {"payment", "customer"} and _CANCELLED & {*words}
        ):
            return "cancelled"
        if is_status and set(words) - {"payment"} == {"failed"} and len(parts) == 1:
            return "cancelled"
    return None


def has_states_on_first_lines(plan: Plan) -> bool:
    """Whether an order's first line speaks for it all. Elsewhere, no status means all is well."""
    states = [at for role, at in plan.columns.items() if role in names.STATES]
    if not states or "order" not in plan.columns:
        return False
    orders: dict[str, list[bool]] = {}
    for row in plan.sample:
        order = "".join(column([row], plan.columns["order"]))
        orders.setdefault(order, []).append(any(column([row], at) for at in states))
    firsts = sum(lines[0] for lines in orders.values())
    return 2 * firsts > len(orders) and firsts == sum(map(sum, orders.values()))


def _is_flag(value: str) -> bool:
    return value.lower() in YES | NO or is_time(value)


def _are_loans(plan: Plan, statuses: dict[str, int]) -> bool:
    """Where things are lent, to return one is the usual end and takes nothing back."""
    if not (is_loans := plan.answer("loans")):
        texts = [*plan.headings, *statuses]
        words = {word for text in texts for word in (*names.words(text), names.plain(text))}
        returned = sum(n for value, n in statuses.items() if names.plain(value) == "returned")
        is_usual = 2 * returned > sum(statuses.values()) and not plan.earlier
        is_loans = (is_usual or bool(words & _LOAN_WORDS)) and not _is_sold(plan)
    if is_loans:
        plan.answers["loans"] = True
    return bool(is_loans)


def _is_sold(plan: Plan) -> bool:
    return bool(plan.columns.keys() & {"quantity", "order", "amount"})


def _settle_returned(plan: Plan, is_loans: bool) -> None:
    """A column `returned` is a refund in a shop, and the end of a loan anywhere else."""
    name, values = plan.label(plan.columns["returned"]), plan.seen("returned")
    if plan.earlier and "returned" in plan.earlier.columns:
        return
    words = {word for heading in plan.headings for word in names.words(heading)}
    dates = list(filter(is_time, values))
    is_flagged_sale = plan.kind == "purchases" and not dates
    if is_loans or not (_is_sold(plan) or is_flagged_sale):
        del plan.columns["returned"]
        hint = f"If they were refunds, use --status-column {name!r}."
        plan.notes.append(f"Rows that are {name!r} are kept, as loans would be. {hint}")
    elif words & _LOAN_WORDS - {"isbn"} or 2 * sum(v.lower() not in NO for v in values) > len(
        plan.sample
    ):
        raise InputError(
            f"In {plan.name}, {name!r} could mark refunds, or the end of loans.",
            f"Use --status-column {name!r} if they are refunds, which take a purchase back, "
            "or --status-column none to keep those rows.",
        )
