"""Ids that stand for every guest, such as 0 or NULL, and would pass for one giant customer."""

import re
from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.values import NO_ID, NO_ITEM, are_numbered
from fcarec.readers.plan import Plan

_GUESTS = ("guest", "anonymous")
# In a shop. `Na` and `Nan` are names, so those count only as programs spell them.
_SHOP_GUESTS = (*set(NO_ID) - {"na", "nan"}, *_GUESTS, "anon", "undefined", "nil", "(not set)")
_SHOP_GUESTS += ("walk-in", "walk in", "walkin", "walk-in customer", "guest checkout", "guest user")
_SHOP_GUESTS += ("guest customer", "gast", "no customer", "cash sale", "cash customer")
_NUMBER = re.compile(r"-1|0+|[0-]{36}")  # the last is an empty UUID


def is_shop(plan: Plan) -> bool:
    """Whether rows without a customer are to be expected."""
    is_sold = plan.kind == "purchases" and bool(plan.columns.keys() & {"order", "quantity"})
    return is_sold or "event" in plan.columns


def settle_guests(plan: Plan, table: str) -> None:
    given = [str(each).strip() for each in plan.options.guests]
    if "none" in given or plan.columns["user"] == plan.columns.get("order"):
        return
    _refuse_stored(plan, given)
    is_bought = is_shop(plan) or plan.kind == "purchases"
    found = suspect_ids(plan, table, "user", [*NO_ID, *_SHOP_GUESTS, *map(str.lower, given)])
    guests = _guest_words(plan, table, found, given, is_bought)
    numbers = [each for each in found if each not in guests and _NUMBER.fullmatch(each)]
    if is_bought or numbers:
        numbers = _guest_numbers(plan, table, numbers, is_bought)
        mark_ids(plan, table, "user", numbers, "guest")
    if numbers:
        plan.answers["guests"] = sorted({*given, *numbers})
    if taken := sorted({*guests, *numbers}):
        plan.notes.append(
            f"Taken as no customer: {', '.join(taken)}. {option('guests', 'none')} keeps them."
        )


def _refuse_stored(plan: Plan, given: list[str]) -> None:
    """Its stored events would stay, and the saved plan would keep a user's id past `forget`."""
    for (user,) in plan.draft.rows("read/stored_users", ids=given) if given else ():
        raise InputError(
            f"{option('guests')} names {user!r}, which has events in the database.",
            f"Add {option('replace', True)}, with all the files, to import them without it.",
        )


def _guest_words(
    plan: Plan, table: str, found: list[str], given: list[str], is_bought: bool
) -> list[str]:
    """Mark those that are sure. Outside a shop, `NULL` among numbers is a bad row."""
    is_numbered = are_numbered(set(plan.seen("user")) - set(given))
    nothing = [each for each in found if is_numbered and each.lower() in NO_ID]
    words = _SHOP_GUESTS if is_bought else _GUESTS
    guests = [each for each in found if each in given or each.lower() in words]
    if is_bought:
        guests += nothing + [each for each in found if each in NO_ITEM]
    mark_ids(plan, table, "user", guests, "guest")
    mark_ids(plan, table, "user", nothing, "no_id")  # those that are left
    return guests


def _guest_numbers(plan: Plan, table: str, found: list[str], is_bought: bool) -> list[str]:
    """Which of 0 and -1 are guests. Any id that dwarfs all others is asked about."""
    size = 'count(DISTINCT "order")' if is_bought and plan.seen("order") else "count(*)"
    rows = plan.draft.rows("read/user_sizes", {"table": table, "size": size}, suspects=found)
    if not rows:
        return []
    users, total, lowest = rows[0][3:]
    others = [*(row[1] for row in rows if row[0] not in found), 0, 0]  # the largest first
    guests = []
    for user, count, is_stored, *_ in rows:
        if user == "-1":
            is_guest: bool | None = not is_stored and (lowest is None or lowest >= 0)
        elif user in found:
            is_apart = lowest is None or lowest > 2  # the other ids do not run on from 0
            is_guest = _is_zero_a_guest(count, others[0], is_stored, is_apart, is_bought)
        else:
            is_giant = users >= 20 and count >= max(20, total / 4, 10 * others[1])
            is_guest = None if is_bought and is_giant and not is_stored else False
        if is_guest is None:
            raise _giant(plan, user, count / total, is_stored)
        guests += [user] * is_guest
    return guests


def _is_zero_a_guest(
    size: int, largest: int, is_stored: bool, is_apart: bool, is_bought: bool
) -> bool | None:
    """None where there is doubt. `largest` is the size of the largest other user."""
    if not largest:
        return False
    if is_bought and not is_stored:
        if is_apart or size >= max(3, 2 * largest):
            return True
        return None if size > largest else False
    is_odd = is_apart and not is_stored and size > max(2, largest)
    return None if is_odd or size >= max(20, 5 * largest) else False


def _giant(plan: Plan, user: str, share: float, is_stored: bool) -> InputError:
    afresh = f" {option('replace', True)}" * is_stored
    return InputError(
        f"In {plan.name}, user {user!r} has {share:.0%} of the data, and may stand for all guests.",
        f"Use {option('guests', user)}{afresh} if it does, "
        f"or {option('guests', 'none')} if it is one person.",
    )


def suspect_ids(plan: Plan, table: str, role: str, words: Sequence[str]) -> list[str]:
    has_numbers = any(word[:1].isdecimal() for word in words)
    fill = {"table": table, "id": f'"{role}"', "has_numbers": str(has_numbers)}
    return [each for (each,) in plan.draft.rows("read/suspect_ids", fill, words=list(words))]


def mark_ids(plan: Plan, table: str, role: str, ids: Sequence[str], status: str) -> None:
    if ids:
        fill = {"table": table, "id": f'"{role}"'}
        plan.draft.rows("read/mark_ids", fill, ids=list(ids), status=status)
