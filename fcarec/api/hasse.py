"""`hasse`: picks what a diagram shows: the stored lattice, one part of it, or a neighbourhood."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

import numpy as np

from fcarec.api.concept import generated
from fcarec.api.handle import Handle
from fcarec.api.listed_concepts import built_crosses
from fcarec.api.partition import concepts_of_lattice
from fcarec.api.queries import Ids
from fcarec.api.segments import segments
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes
from fcarec.diagram.figure import Figure
from fcarec.errors import LimitError, Option, UsageError
from fcarec.lattice import related
from fcarec.lattice.neighbourhood import Intent, Neighbourhood, as_intent, by_covers, by_steps
from fcarec.methods import scope
from fcarec.model.hasse import MAX_DRAWN, FigureStyle, Labels
from fcarec.store import model

NEIGHBOURHOOD = 24  # concepts, unless told otherwise
_FEWEST = 5  # a concept, and room for a cover each way


def hasse(
    db: Handle,
    items: Ids = (),
    users: Ids = (),
    *,
    whole: bool | None = None,
    lattice: int | None = None,
    most: int = NEIGHBOURHOOD,
    telling: bool = False,
    layers: int | None = None,
    labels: Labels = "reduced",
    counts: bool = True,
    caption: bool = True,
) -> Figure:
    """The diagram around the concept that these items or users generate; with neither, the top.

    A neighbourhood has up to `most` concepts, stored or not: the concept, its largest covers, and
    the concepts one step further in which those covers meet. With `telling`, it steps by the most
    telling items instead, in up to `layers` layers. With `whole` left at None, all the stored
    concepts are drawn if they are no more than `most`, include the concept and are fresh.
    `lattice` draws the lattice of the partition that has this number.

    `labels`, `counts` and `caption` set how the figure looks, in a notebook or by its `render`.
    """
    if not _FEWEST <= most <= MAX_DRAWN:
        raise UsageError(f"The limit is {most}.", f"Draw {_FEWEST} to {MAX_DRAWN:,} concepts.")
    if labels not in get_args(Labels):
        raise UsageError(f"There are no {labels!r} labels.", "Use reduced or full.")
    snapshot = db.snapshot()
    extent, intent = generated(snapshot, items, users)
    if whole is None:
        is_small = snapshot.record is not None and snapshot.record.concepts <= most
        whole = is_small and not model.is_stale(snapshot.store) and _is_stored(snapshot, intent)
    if whole or lattice is not None:
        piece = _stored(snapshot, lattice)
    elif telling:
        layers = max(3, min(layers or round(math.sqrt(most)), most))
        steps = partial(_telling_items, db, snapshot)
        found = by_steps(snapshot.context, extent, intent, steps, most // layers, layers)
        piece = _around(snapshot, found)
    else:
        piece = _around(snapshot, by_covers(snapshot.context, extent, intent, most))
    return _figure(snapshot, piece, as_intent(intent), FigureStyle(labels, counts, caption))


@dataclass(frozen=True)
class _Piece:
    """The concepts to draw, in codes."""

    crosses: scope.Crosses
    counts: Mapping[Intent, int]
    edges: Sequence[tuple[Intent, Intent]]
    own_rows: Mapping[Intent, Sequence[int] | Codes]  # of the context: each concept's own users
    whole: bool
    left_out: int = 0
    steps: Mapping[Intent, int] = field(default_factory=dict)


def _is_stored(snapshot: Snapshot, intent: Codes) -> bool:
    stored = snapshot.lattice.intents
    return any(np.array_equal(stored.row(concept), intent) for concept in range(len(stored)))


def _stored(snapshot: Snapshot, number: int | None) -> _Piece:
    """All the stored concepts, or those of one lattice of the partition."""
    chosen = (
        range(snapshot.built().concepts)
        if number is None
        else concepts_of_lattice(snapshot, number).tolist()
    )
    if len(chosen) > MAX_DRAWN:
        raise LimitError(
            f"The lattice has {len(chosen):,} concepts, and a diagram holds {MAX_DRAWN:,}.",
            ["Draw around an item or a user, or build with a lower ", Option("max_concepts"), "."],
        )
    lattice, crosses = snapshot.lattice, built_crosses(snapshot)
    intents = {concept: as_intent(lattice.intents.row(concept)) for concept in chosen}
    counts = {intent: int(lattice.counts[concept]) for concept, intent in intents.items()}
    edges = [
        (intent, intents[lower])
        for upper, intent in intents.items()
        for lower in lattice.narrower.row(upper).tolist()
        if lower in intents
    ]
    rows, own_rows = crosses.context.rows, defaultdict(list)
    if number is not None:  # in one lattice, only its head's items tell users apart
        rows = rows.keep(np.isin(rows.indices, max(counts, key=len)))
    for row in np.flatnonzero(np.isin(rows.sizes, list(map(len, counts)))).tolist():
        own_rows[as_intent(rows.row(row))].append(row)
    return _Piece(crosses, counts, edges, own_rows, whole=True)


def _telling_items(db: Handle, snapshot: Snapshot, extent: Codes, intent: Codes) -> Codes:
    """Nothing is telling about everyone, so the top steps to each segment's commonest item."""
    items, _ = related.ranked(snapshot.context, extent, intent)
    if len(intent) or snapshot.record is None:
        return items
    place = dict(zip(snapshot.items.of(items), range(len(items)), strict=True))
    leads = [min(place.get(item, 0) for item in each.items) for each in segments(db, 0)]
    order = list(dict.fromkeys([*leads, *range(len(items))]))
    return items[order]


def _around(snapshot: Snapshot, found: Neighbourhood) -> _Piece:
    sizes, extents = snapshot.context.rows.sizes, found.extents.items()
    counts = {intent: len(extent) for intent, extent in extents}
    own_rows = {intent: extent[sizes[extent] == len(intent)] for intent, extent in extents}
    return _Piece(
        snapshot.crosses, counts, found.edges, own_rows, False, found.left_out, found.steps
    )


def _figure(snapshot: Snapshot, piece: _Piece, focus: Intent, style: FigureStyle) -> Figure:
    def users_of(rows: Sequence[int] | Codes) -> tuple[str, ...]:
        return snapshot.users.of(piece.crosses.users[np.asarray(rows, np.int64)])

    counts, names = piece.counts, snapshot.items
    intents = sorted(counts, key=lambda intent: (len(intent), -counts[intent], intent))
    place = {intent: concept for concept, intent in enumerate(intents)}
    extents = map(piece.crosses.context.extent, intents if style.labels == "full" else ())
    return Figure(
        intents=tuple(map(names.of, intents)),
        counts=tuple(counts[intent] for intent in intents),
        own_users=tuple(users_of(piece.own_rows.get(intent, ())) for intent in intents),
        edges=tuple(sorted({(place[upper], place[lower]) for upper, lower in piece.edges})),
        focus=place.get(focus),
        left_out=piece.left_out,
        whole=piece.whole,
        extents=tuple(map(users_of, extents)),
        steps=tuple(sorted((place[each], names.ids[item]) for each, item in piece.steps.items())),
        titles={names.ids[item]: names.titles[item] for item in set().union(*intents)},
        style=style,
    )
