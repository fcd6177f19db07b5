"""Picks what a diagram shows: the whole stored lattice, or a neighbourhood."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from fcarec.api.concept import generated
from fcarec.api.handle import Handle
from fcarec.api.queries import Ids
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes
from fcarec.errors import LimitError, UsageError
from fcarec.lattice import covers
from fcarec.lattice.context import Context
from fcarec.methods import scope
from fcarec.model.hasse import MAX_DRAWN, Hasse
from fcarec.store import events, model

Intent = tuple[int, ...]

NEIGHBOURHOOD = 24  # concepts, unless told otherwise
_FEWEST = 5  # a concept, and room for a cover each way


def hasse(
    db: Handle,
    items: Ids = (),
    users: Ids = (),
    *,
    whole: bool | None = None,
    most: int = NEIGHBOURHOOD,
) -> Hasse:
    """The diagram around the concept that these items or users generate; with neither, the top.

    A neighbourhood has up to `most` concepts, stored or not: the concept, its largest covers, and
    the concepts one step further in which those covers meet. With `whole` left at None, all the
    stored concepts are drawn instead if they are no more than `most`, include it and are fresh.
    """
    if not _FEWEST <= most <= MAX_DRAWN:
        raise UsageError(f"The limit is {most}.", f"Draw {_FEWEST} to {MAX_DRAWN:,} concepts.")
    snapshot = db.snapshot()
    extent, intent = generated(snapshot, items, users)
    if whole is None:
        is_small = snapshot.record is not None and snapshot.record.concepts <= most
        whole = is_small and not model.is_stale(snapshot.store) and _is_stored(snapshot, intent)
    return _whole(snapshot, intent) if whole else _around(snapshot, extent, intent, most)


def _is_stored(snapshot: Snapshot, intent: Codes) -> bool:
    stored = snapshot.lattice.intents
    return any(np.array_equal(stored.row(concept), intent) for concept in range(len(stored)))


def _whole(snapshot: Snapshot, focus: Codes) -> Hasse:
    record = snapshot.built()
    if record.concepts > MAX_DRAWN:
        raise LimitError(
            f"The lattice has {record.concepts:,} concepts, and a diagram holds {MAX_DRAWN:,}.",
            "Draw around a concept (--item or --user), or build with a lower --max-concepts.",
        )
    lattice, crosses = snapshot.lattice, snapshot.crosses
    if model.is_stale(snapshot.store):  # users are labelled as the build saw them
        seen = events.load(snapshot.store, range(record.users), record.items, record.batch)
        crosses = scope.crosses(scope.recent(seen, snapshot.settings), snapshot.settings)
    intents = [_key(lattice.intents.row(concept)) for concept in range(len(lattice))]
    pairs = zip(lattice.narrower.owners().tolist(), lattice.narrower.indices.tolist(), strict=True)
    counts = dict(zip(intents, lattice.counts.tolist(), strict=True))
    edges = [(intents[upper], intents[lower]) for upper, lower in pairs]
    owners = defaultdict(list)
    rows = crosses.context.rows
    for row in np.flatnonzero(np.isin(rows.sizes, lattice.intents.sizes)).tolist():
        owners[_key(rows.row(row))].append(int(crosses.users[row]))
    return _named(snapshot, counts, edges, owners, _key(focus), left_out=0, whole=True)


def _around(snapshot: Snapshot, extent: Codes, intent: Codes, most: int) -> Hasse:
    context, focus = snapshot.crosses.context, _key(intent)
    room = most // 2  # for covers; the other half is for the step beyond them
    each_way = most // 3
    broader, broader_total = covers.broader(context, extent, intent, each_way)
    narrower, narrower_total = covers.narrower(context, extent, intent, each_way)
    above = [_key(cover.intent) for cover in broader[: max(room // 2, room - len(narrower))]]
    below = [_key(cover.intent) for cover in narrower[: room - len(above)]]
    extents = {each: context.extent(each) for each in (*above, *below)} | {focus: extent}
    edges = [*((upper, focus) for upper in above), *((focus, lower) for lower in below)]
    for further, its_extent, pair in _diamonds(context, extents, above, below):
        if further in extents or len(extents) < most:
            extents[further] = its_extent
            edges += [
                (min(further, cover, key=len), max(further, cover, key=len)) for cover in pair
            ]
    owners = {
        each: snapshot.crosses.users[members[context.rows.sizes[members] == len(each)]].tolist()
        for each, members in extents.items()
    }
    counts = {each: len(members) for each, members in extents.items()}
    left_out = broader_total + narrower_total - len(above) - len(below)
    return _named(snapshot, counts, edges, owners, focus, left_out, whole=False)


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
        meet = _key(context.intent(extent))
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


def _key(intent: Codes) -> Intent:
    return tuple(intent.tolist())


def _named(
    snapshot: Snapshot,
    counts: dict[Intent, int],
    edges: Iterable[tuple[Intent, Intent]],
    owners: dict[Intent, list[int]],
    focus: Intent,
    left_out: int,
    *,
    whole: bool,
) -> Hasse:
    intents = sorted(counts, key=lambda intent: (len(intent), -counts[intent], intent))
    place = {intent: concept for concept, intent in enumerate(intents)}
    return Hasse(
        intents=tuple(map(snapshot.items.of, intents)),
        counts=tuple(counts[intent] for intent in intents),
        own_users=tuple(snapshot.users.of(owners.get(intent, ())) for intent in intents),
        edges=tuple(sorted({(place[upper], place[lower]) for upper, lower in edges})),
        focus=place.get(focus),
        left_out=left_out,
        whole=whole,
    )
