"""Values that stand for nothing: a guest for a customer, `nan` for an item, -1 for a rating.

Whether a value is a marker shows only in the whole file, so these are settled on its parsed rows.
"""

from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.values import NO_ID, NO_ITEM, are_numbered, real_ids
from fcarec.readers.guests import mark_ids, settle_guests, suspect_ids
from fcarec.readers.plan import Plan

_FAR_RATINGS = (99, 999, 9999, -99, -999, -9999)


def settle_markers(plan: Plan, table: str) -> None:
    """`table` holds the plan's parsed rows, whose statuses and ratings are changed to suit."""
    settle_guests(plan, table)
    _settle_items(plan, table)
    if plan.kind == "ratings":
        _settle_ratings(plan, table)


def _settle_items(plan: Plan, table: str) -> None:
    marker = plan.options.marker()
    if marker == "":
        return
    given = [marker] if marker and plan.kind != "ratings" else []
    found = suspect_ids(plan, table, "item", [*NO_ID, *map(str.lower, [*NO_ITEM, *given])])
    is_goods = plan.kind in ("baskets", "purchases") or "event" in plan.columns
    nothing = [each for each in found if each in given or (is_goods and each in NO_ITEM)]
    mark_ids(plan, table, "item", nothing, "unrated")
    plan.notes += no_item_note(nothing)
    if real_ids(seen := plan.seen("item")) and are_numbered(seen):
        mark_ids(plan, table, "item", [each for each in found if each.lower() in NO_ID], "no_id")


def no_item_note(found: Sequence[str]) -> list[str]:
    return [
        f"Taken as no item: {', '.join(sorted(found))}. {option('missing', '')} keeps them."
    ] * bool(found)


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
                f"Use {option('unrated', f'{marker:g}')} to keep those pairs without a rating, "
                f"{option('missing', f'{marker:g}')} to leave them out, or "
                f"{option('unrated', 'none')} if it is a rating.",
            )
        plan.draft.rows("read/unrate", {"table": table}, marker=marker)
        plan.answers["unrated"] = marker
    plan.notes.append(
        f"A rating of {marker:g} is kept as a pair without one ({option('unrated')})."
    )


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
