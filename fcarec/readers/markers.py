"""Values that stand for nothing: a guest for a customer, `nan` for an item, -1 for a rating.

Whether a value is a marker shows only in the whole file, so these are settled on its parsed rows.
"""

import re
from collections.abc import Sequence

from fcarec.errors import InputError
from fcarec.readers import names
from fcarec.readers.plan import Plan
from fcarec.readers.values import NO_ID, are_numbered, real_ids

NO_ITEM = frozenset(names.word_set("nan NaN NAN NA N/A n/a <NA> NULL null None NONE none \\N ? -"))

_GUESTS = ("guest", "anonymous")
# In a shop. `Na` and `Nan` are names, so those count only as programs spell them.
_SHOP_GUESTS = (*set(NO_ID) - {"na", "nan"}, *_GUESTS, "anon", "undefined", "nil", "(not set)")
_SHOP_GUESTS += ("walk-in", "walk in", "walkin", "walk-in customer", "guest checkout", "guest user")
_SHOP_GUESTS += ("guest customer", "gast", "no customer", "cash sale", "cash customer")
_ZERO = re.compile(r"0+|[0-]{36}")
_FAR_RATINGS = (99, 999, 9999, -99, -999, -9999)


def settle_markers(plan: Plan, table: str) -> None:
    """`table` holds the plan's parsed rows, whose statuses and ratings are changed to suit."""
    _settle_users(plan, table)
    _settle_items(plan, table)
    if plan.kind == "ratings":
        _settle_ratings(plan, table)


def is_shop(plan: Plan) -> bool:
    """Whether rows without a customer are to be expected."""
    is_sold = plan.kind == "purchases" and bool(plan.columns.keys() & {"order", "quantity"})
    return is_sold or "event" in plan.columns


def _suspects(plan: Plan, table: str, role: str, words: Sequence[str]) -> list[str]:
    has_numbers = any(word[:1].isdecimal() for word in words)
    fill = {"table": table, "id": f'"{role}"', "has_numbers": str(has_numbers)}
    return [each for (each,) in plan.draft.rows("read/suspect_ids", fill, words=list(words))]


def _mark(plan: Plan, table: str, role: str, ids: Sequence[str], status: str) -> None:
    if ids:
        fill = {"table": table, "id": f'"{role}"'}
        plan.draft.rows("read/mark_ids", fill, ids=list(ids), status=status)


def _settle_users(plan: Plan, table: str) -> None:
    given = [str(each).strip() for each in plan.options.guests]
    if "none" in given or plan.columns["user"] == plan.columns.get("order"):
        return
    is_bought = is_shop(plan) or plan.kind == "purchases"
    is_numbered = are_numbered(set(plan.seen("user")) - set(given))
    found = _suspects(plan, table, "user", [*NO_ID, *_SHOP_GUESTS, *map(str.lower, given)])
    guests = [each for each in found if each in given or each.lower() in _GUESTS]
    if is_bought:
        words = (*_SHOP_GUESTS, *NO_ID * is_numbered)
        guests += [each for each in found if each.lower() in words or each in NO_ITEM]
    elif is_numbered:
        _mark(
            plan,
            table,
            "user",
            [e for e in found if e.lower() in NO_ID and e not in guests],
            "no_id",
        )
    _mark(plan, table, "user", guests, "guest")
    numbers = [
        each for each in found if each not in guests and (each == "-1" or _ZERO.fullmatch(each))
    ]
    if is_bought or numbers:
        numbers = _guest_numbers(plan, table, numbers, is_bought)
        _mark(plan, table, "user", numbers, "guest")
    if numbers:
        plan.answers["guests"] = sorted({*given, *numbers})
    if taken := sorted({*guests, *numbers}):
        plan.notes.append(f"Taken as no customer: {', '.join(taken)}. --guest none keeps them.")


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
            raise _giant(plan, user, count, total)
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


def _giant(plan: Plan, user: str, size: int, total: int) -> InputError:
    return InputError(
        f"In {plan.name}, user {user!r} has {size / total:.0%} of the data, and may stand for all "
        "guests.",
        f"Use --guest {user!r} if it does, or --guest none if it is one person.",
    )


def _settle_items(plan: Plan, table: str) -> None:
    marker = plan.options.marker()
    if marker == "":
        return
    given = [marker] if marker and plan.kind != "ratings" else []
    found = _suspects(plan, table, "item", [*NO_ID, *map(str.lower, [*NO_ITEM, *given])])
    is_goods = plan.kind in ("baskets", "purchases") or "event" in plan.columns
    nothing = [each for each in found if each in given or (is_goods and each in NO_ITEM)]
    _mark(plan, table, "item", nothing, "unrated")
    plan.notes += no_item_note(nothing)
    if real_ids(seen := plan.seen("item")) and are_numbered(seen):
        _mark(plan, table, "item", [each for each in found if each.lower() in NO_ID], "no_id")


def no_item_note(found: Sequence[str]) -> list[str]:
    return [f"Taken as no item: {', '.join(sorted(found))}. --missing '' keeps them."] * bool(found)


def _settle_ratings(plan: Plan, table: str) -> None:
    options = plan.options
    if (marker := options.unrated_value()) is None:
        if options.unrated is not None or options.scale is not None or options.marker() == "":
            return
        counts = dict(plan.draft.rows("read/rating_counts", {"table": table}))
        if (marker := _suspect_rating(counts)) is None:
            return
        ((lowest, highest),) = plan.draft.rows("merge/rating_range")
        if lowest is not None and lowest <= marker <= highest:  # it was a rating before
            return
        if marker != -1 or 0 in counts:
            raise InputError(
                f"In {plan.name}, {counts[marker] / sum(counts.values()):.0%} of the ratings are "
                f'{marker:g}, which may stand for "not rated".',
                f"Use --unrated {marker:g} to keep those pairs without a rating, --missing "
                f"{marker:g} to leave them out, or --unrated none if it is a rating.",
            )
        plan.draft.rows("read/unrate", {"table": table}, marker=marker)
        plan.answers["unrated"] = marker
    plan.notes.append(f"A rating of {marker:g} is kept as a pair without one (--unrated).")


def _suspect_rating(counts: dict[float, int]) -> float | None:
    """A lone -1, a flood of 0, or a value such as 99 that is far from all others."""
    if len(counts) < 3:
        return None
    lowest, second, *_, highest = sorted(counts)
    total = sum(counts.values())
    for far in counts.keys() & _FAR_RATINGS:
        if max(abs(other) for other in counts if other != far) < abs(far) / 4:
            return far
    if lowest == -1 and second >= 0 and highest >= 3 and (counts[-1] > 1 or total >= 10):
        is_on_scale = counts.keys() == set(range(-1, int(highest) + 1)) and highest < 5
        return None if is_on_scale else -1
    is_flood = counts[lowest] >= max(4, total / 5, 3 * counts[second])
    return 0 if lowest == 0 and highest >= 3 and is_flood else None
