"""Which columns of a shop's export say that a line was cancelled or returned, and by which words.

A line is `cancelled` if it is itself void. A `return` is a line of its own that gives goods back.
"""

import re

from fcarec.errors import InputError, option
from fcarec.model.values import NO, YES, is_time
from fcarec.readers import names
from fcarec.readers.event_words import kind_of
from fcarec.readers.plan import Plan

SIGNS = ("amount", *names.STATES)

_CANCELLED = names.word_set(
    "cancel cancelled canceled cancellation cancelation void voided refunded returned storno "
    "storniert annule annulee cancelado erstattet rembourse reembolsado"
)
_RETURNS = names.word_set("return returns refund refunds credit creditnote creditmemo retoure")
_FILLER = names.word_set(
    "wc order item line fully full sale sales note memo approved completed done"
)
_NOT_UNDONE = re.compile(r"(?i)part(ly|ial)|reject|denied|declin|request|pending|\b(not?|never)\b")
_LOAN_WORDS = names.word_set(
    "loan loans loaned borrow borrowed borrower overdue lent patron rental rented renewals library "
    "checkedout"
)
_LIBRARY_WORDS = names.word_set("book isbn member reader due issued renewed rent checkout")


def settle_returns(plan: Plan) -> None:
    """Keep only the columns that are signs, and give their words a meaning."""
    if plan.kind == "ratings" and not plan.options.keep_unrated:  # an opinion stands regardless
        plan.columns = {role: at for role, at in plan.columns.items() if role not in SIGNS}
    is_chosen = plan.options.status_column is not None or plan.answer("status") is not None
    _drop_false_signs(plan, is_chosen)
    found = {
        role: plan.values_in(plan.columns[role]) for role in names.WORDED if role in plan.columns
    }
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
        if role == "type":
            _settle_type(plan, counts)
        if plan.meanings[role]:
            listed = ", ".join(sorted(plan.meanings[role]))
            plan.notes.append(f"Not bought, by {plan.label(plan.columns[role])}: {listed}.")
    if "returned" in plan.columns:
        _settle_returned(plan, is_loans)


def _drop_false_signs(plan: Plan, is_chosen: bool) -> None:
    """`refunded` may hold a part of the price, and `state` a place."""
    is_flag = all(map(_is_flag, plan.seen("cancelled")))
    if "refunded" in names.plain(plan.heading("cancelled")) and not is_flag:
        del plan.columns["cancelled"]
    if is_chosen:
        plan.columns.pop("line_status", None)
    elif names.plain(plan.heading("status")) == "state":
        values = plan.values_in(plan.columns["status"])
        if not any(meaning(value, is_status=True) for value in values):
            del plan.columns["status"]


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


def _is_flag(value: str) -> bool:
    return value.lower() in YES | NO or is_time(value)


def _are_loans(plan: Plan, statuses: dict[str, int]) -> bool:
    """Where things are lent, to return one is the usual end and takes nothing back."""
    if not (is_loans := plan.answer("loans")):
        texts = [*plan.headings, *statuses]
        words = {word for text in texts for word in (*names.words(text), names.plain(text))}
        returned = sum(n for value, n in statuses.items() if names.plain(value) == "returned")
        is_usual = 2 * returned > sum(statuses.values()) and not plan.earlier
        is_sold = bool(plan.columns.keys() & {"quantity", "amount"})
        is_hinted = bool(words & _LIBRARY_WORDS) or (is_usual and "order" not in plan.columns)
        is_loans = bool(words & _LOAN_WORDS) or (is_hinted and not is_sold)
    if is_loans:
        plan.answers["loans"] = True
    return bool(is_loans)


def _settle_type(plan: Plan, values: dict[str, int]) -> None:
    """A plain `type` may be the product's, unless it also has a word for a sale."""
    is_plain = names.plain(plan.heading("type")) in ("type", "kind")
    if is_plain and not any(kind_of(value, {}) == "purchase" for value in values):
        meanings = plan.meanings["type"].items()
        plan.meanings["type"] = {v: each for v, each in meanings if "refund" in v.lower()}
    if not plan.meanings["type"]:
        del plan.columns["type"]


def _settle_returned(plan: Plan, is_loans: bool) -> None:
    """A column `returned` is a refund in a shop, and the end of a loan anywhere else."""
    name, values = plan.label(plan.columns["returned"]), plan.seen("returned")
    if plan.earlier and "returned" in plan.earlier.columns:
        return
    has_dates = any(map(is_time, values))
    is_shop = bool(plan.columns.keys() & {"quantity", "order", "amount"})
    if is_loans or not (is_shop or (plan.kind == "purchases" and not has_dates)):
        del plan.columns["returned"]
        hint = f"If they were refunds, use {option('status_column', name)}."
        plan.notes.append(f"Rows that are {name!r} are kept, as loans would be. {hint}")
        return
    is_usual = 2 * sum(value.lower() not in NO for value in values) > len(plan.sample)
    if is_usual or (has_dates and not plan.columns.keys() & {"amount", "status"}):
        raise InputError(
            f"In {plan.name}, {name!r} could mark refunds, or the end of loans.",
            f"Use {option('status_column', name)} if they are refunds, which take a purchase back, "
            f"or {option('status_column', 'none')} to keep those rows.",
        )
