"""The concepts around one concept that a diagram shows: its covers, or its telling steps."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, pairwise

import numpy as np

from fcarec.arrays import Codes
from fcarec.lattice import covers
from fcarec.lattice.context import Context

Intent = tuple[int, ...]
StepsFrom = Callable[[Codes, Codes], Codes]
"""From a concept's extent and intent, the items to add to it, the best first."""

_TRIED = 6  # concepts tried next to a drawn one, for each that is wanted
_KEPT = 0.5  # of its users, by a step that is preferred beyond the first; rarer ones soon run out


@dataclass
class Neighbourhood:
    extents: dict[Intent, Codes]
    edges: list[tuple[Intent, Intent]] = field(default_factory=list)  # the broader concept first
    left_out: int = 0  # of the steps from the concept in the middle
    steps: dict[Intent, int] = field(default_factory=dict)  # the item that led to each concept


def as_intent(codes: Codes) -> Intent:
    return tuple(codes.tolist())


def by_steps(
    context: Context, extent: Codes, intent: Codes, steps_from: StepsFrom, across: int, layers: int
) -> Neighbourhood:
    """Up to `layers` layers of up to `across` concepts, each one step from the layer before.

    A step down adds an item that no other step adds, and a step up is to a cover. The edges are
    the covers among the concepts drawn.
    """
    focus = as_intent(intent)
    found = Neighbourhood({focus: extent})

    orders: dict[Intent, Codes] = {}  # the items that each concept tries, the best first

    def narrower(upper: Intent) -> Iterator[tuple[Intent, Codes, int | None]]:
        members = found.extents[upper]
        if upper not in orders:
            orders[upper] = items = steps_from(members, np.array(upper, np.int32))
        else:
            items = _common_first(
                context, members, np.setdiff1d(orders[upper], upper, assume_unique=True)
            )
        unused = (item for item in map(int, items) if item not in found.steps.values())
        for item in islice(unused, _TRIED * across):
            left = np.intersect1d(members, context.columns.row(item), assume_unique=True)
            lower = as_intent(context.intent(left))
            if upper:  # a small group's own surprises are mostly chance, so keep to the theme
                orders.setdefault(lower, orders[upper])
            yield lower, left, item

    def broader(lower: Intent) -> Iterator[tuple[Intent, Codes, int | None]]:
        above, _ = covers.broader(context, found.extents[lower], np.array(lower, np.int32), across)
        return ((as_intent(cover.intent), context.extent(cover.intent), None) for cover in above)

    kept_for_broader = min(len(focus), max(1, layers // 3)) if len(extent) < context.users else 0
    depth = _grow(found, focus, narrower, across, layers - 1 - kept_for_broader)
    _grow(found, focus, broader, across, layers - 1 - depth)
    every_step = len(steps_from(extent, intent)) + covers.broader(context, extent, intent, 0)[1]
    found.left_out = max(0, every_step - sum(focus in edge for edge in found.edges))
    return found


def _common_first(context: Context, members: Codes, items: Codes) -> Codes:
    """The items that several members have, in their order, but those that many have first."""
    counts = context.rows.take(members).column_counts()[items]
    order = np.argsort(counts < _KEPT * len(members), kind="stable")
    common: Codes = items[order[counts[order] > 1]]
    return common


def _grow(
    found: Neighbourhood,
    start: Intent,
    next_to: Callable[[Intent], Iterator[tuple[Intent, Codes, int | None]]],
    across: int,
    most_layers: int,
) -> int:
    """Add layers in one direction, and count them. A layer's concepts take turns to choose."""
    layer = [start]
    for depth in range(most_layers):
        waiting, previous, layer = list(map(next_to, layer)), layer, []
        while waiting and len(layer) < across:
            candidates = waiting.pop(0)
            for intent, extent, item in candidates:
                if edges := _edges_into(found, intent, previous):
                    found.extents[intent] = extent
                    found.edges += edges
                    found.steps |= {} if item is None else {intent: item}
                    layer.append(intent)
                    waiting.append(candidates)
                    break
        if not layer:
            return depth
    return most_layers


def _edges_into(
    found: Neighbourhood, intent: Intent, previous: Sequence[Intent]
) -> list[tuple[Intent, Intent]]:
    """A new concept's covers among those drawn; none unless they are all in the previous layer.

    An edge that skipped a layer, or stayed within one, would tangle the drawing.
    """
    own, drawn = frozenset(intent), {each: frozenset(each) for each in found.extents}
    above = {each: items for each, items in drawn.items() if items <= own}
    below = {each: items for each, items in drawn.items() if items >= own}
    uppers = [each for each in above if not any(above[each] < other for other in above.values())]
    lowers = [each for each in below if not any(below[each] > other for other in below.values())]
    if (uppers and lowers) or not {*uppers, *lowers} <= {*previous}:
        return []
    return [*((upper, intent) for upper in uppers), *((intent, lower) for lower in lowers)]


def by_covers(context: Context, extent: Codes, intent: Codes, most: int) -> Neighbourhood:
    """The largest covers each way, and the concepts one step further in which they meet."""
    focus = as_intent(intent)
    room = most // 2  # for covers; the other half is for the step beyond them
    each_way = most // 3
    broader, broader_total = covers.broader(context, extent, intent, each_way)
    narrower, narrower_total = covers.narrower(context, extent, intent, each_way)
    above = [as_intent(cover.intent) for cover in broader[: max(room // 2, room - len(narrower))]]
    below = [as_intent(cover.intent) for cover in narrower[: room - len(above)]]
    extents = {each: context.extent(each) for each in (*above, *below)} | {focus: extent}
    edges = [*((upper, focus) for upper in above), *((focus, lower) for lower in below)]
    for further, its_extent, pair in _diamonds(context, extents, above, below):
        if further in extents or len(extents) < most:
            extents[further] = its_extent
            edges += [
                (min(further, cover, key=len), max(further, cover, key=len)) for cover in pair
            ]
    return Neighbourhood(extents, edges, broader_total + narrower_total - len(above) - len(below))


def _diamonds(
    context: Context, extents: dict[Intent, Codes], above: Sequence[Intent], below: Sequence[Intent]
) -> Iterator[tuple[Intent, Codes, list[Intent]]]:
    """Joins of upper covers and meets of lower ones, each with the covers that it is next to."""
    for left, right in _pairs(above):
        join = tuple(sorted({*left} & {*right}))
        extent = context.extent(join)
        near = [one for one in above if _is_cover(context, extent, join, extents[one], one)]
        if len(near) > 1:
            yield join, extent, near
    for left, right in _pairs(below):
        extent = np.intersect1d(extents[left], extents[right], assume_unique=True)
        meet = as_intent(context.intent(extent))
        near = [one for one in below if _is_cover(context, extents[one], one, extent, meet)]
        if len(near) > 1:
            yield meet, extent, near


def _pairs(intents: Sequence[Intent]) -> Iterable[tuple[Intent, Intent]]:
    """All pairs of many covers would be a tangle, while neighbours can be drawn uncrossed."""
    return combinations(intents, 2) if len(intents) <= 3 else pairwise(intents)


def _is_cover(
    context: Context, upper_extent: Codes, upper: Intent, lower_extent: Codes, lower: Intent
) -> bool:
    """Whether each item that `lower` adds to `upper` leads all the way to it."""
    if not set(upper) < set(lower):
        return False
    others = np.setdiff1d(upper_extent, lower_extent, assume_unique=True)
    return len(lower) == len(upper) + 1 or not (
        context.rows.take(others).column_counts()[np.setdiff1d(lower, upper)].any()
    )
