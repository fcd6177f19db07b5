"""The verbs that list the stored model: concepts, rules and the partition."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.filters import holding
from fcarec.api.handle import Handle
from fcarec.api.queries import Ids, window
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Floats, Mask, Offsets
from fcarec.errors import UsageError
from fcarec.lattice import partition, quality
from fcarec.model.concepts import (
    ConceptOrder,
    LatticeHead,
    LatticeOrder,
    Rule,
    RuleOrder,
    StoredConcept,
)
from fcarec.model.listing import Page

_LARGEST_LOG = 700  # e to any more is past what a float, or JSON, can hold

_SortKeys = dict[str, Callable[[], tuple[NDArray[Any], ...]]]


def concepts(
    db: Handle,
    n: int = 20,
    *,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    min_size: int = 0,
    max_size: int | None = None,
    min_count: int = 0,
    sort: ConceptOrder = "count",
    offset: int = 0,
) -> Page[StoredConcept]:
    """Stored concepts that hold all these `items` and `users`, and an item matching `search`."""
    snapshot = db.snapshot()
    lattice = snapshot.lattice
    intents, counts = lattice.intents, lattice.counts
    crosses, everyone = snapshot.built_popularity
    lifts = snapshot.once("lifts", lambda: quality.log_lift(lattice, crosses, everyone))
    cohesions = snapshot.once("cohesions", lambda: quality.cohesion(lattice, crosses))
    keys: _SortKeys = {
        "count": lambda: (intents.sizes, -counts),
        "size": lambda: (-counts, -intents.sizes),
        "lift": lambda: (-counts, -lifts),
        "cohesion": lambda: (-counts, -cohesions),
        "stability": lambda: (-counts, _instability(snapshot, np.arange(len(lattice)))),
    }
    wanted = holding(snapshot, intents, items, users, search) & (counts >= min_count)
    wanted &= (intents.sizes >= min_size) & (max_size is None or intents.sizes <= max_size)
    page = _sorted(snapshot, "concepts", keys, sort, wanted)[window(n, offset, len(lattice))]
    rows = (
        StoredConcept(
            items=snapshot.items.of(intents.row(concept)),
            count=int(counts[concept]),
            lift=math.exp(min(lifts[concept], _LARGEST_LOG)),
            cohesion=float(cohesions[concept]),
            stability=max(0.0, 1 - unstable),
        )
        for concept, unstable in zip(
            page.tolist(), _instability(snapshot, page).tolist(), strict=True
        )
    )
    return Page(rows, int(wanted.sum()))


def rules(
    db: Handle,
    n: int = 20,
    *,
    premise: Ids = (),
    item: Ids = (),
    search: str = "",
    min_confidence: float = 0.0,
    min_lift: float = 0.0,
    sort: RuleOrder = "confidence",
    offset: int = 0,
) -> Page[Rule]:
    """Rules whose premise holds all of `premise` and that give `item`; `search` looks at both."""
    snapshot = db.snapshot()
    library, names = snapshot.rules, snapshot.items
    crosses, everyone = snapshot.built_popularity
    owners, given, counts = (
        library.consequents.owners(),
        library.consequents.indices,
        library.counts,
    )
    confidences = counts / library.premise_counts[owners]
    lifts = confidences * everyone / crosses[given]
    keys: _SortKeys = {
        "confidence": lambda: (given, -counts, -confidences),
        "count": lambda: (given, -confidences, -counts),
        "lift": lambda: (given, -counts, -lifts),
    }
    wanted = holding(snapshot, library.premises, premise)[owners]
    wanted &= (confidences >= min_confidence) & (lifts >= min_lift)
    if len(codes := names.codes(item)):
        wanted &= np.isin(given, codes)
    if search:
        wanted &= (
            names.search(search)[given] | holding(snapshot, library.premises, search=search)[owners]
        )
    page = _sorted(snapshot, "rules", keys, sort, wanted)[window(n, offset, len(library))]
    rows = (
        Rule(
            premise=names.of(library.premises.row(owners[rule])),
            item=names.ids[given[rule]],
            count=int(counts[rule]),
            premise_count=int(library.premise_counts[owners[rule]]),
            support=int(counts[rule]) / everyone,
            confidence=float(confidences[rule]),
            lift=float(lifts[rule]),
        )
        for rule in page.tolist()
    )
    return Page(rows, int(wanted.sum()))


def lattices(
    db: Handle,
    n: int = 20,
    *,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    min_size: int = 0,
    sort: LatticeOrder = "size",
    offset: int = 0,
) -> Page[LatticeHead]:
    """The partition: each maximal concept heads a lattice. Filters apply to the heads."""
    snapshot = db.snapshot()
    lattice = snapshot.lattice
    heads = snapshot.once("heads", lambda: partition.heads(lattice))
    intents = snapshot.once("head intents", lambda: lattice.intents.take(heads))
    counts = lattice.counts[heads]
    keys: _SortKeys = {
        "size": lambda: (-counts, -intents.sizes),
        "count": lambda: (-intents.sizes, -counts),
        "concepts": lambda: (-counts, -partition.sizes(lattice, heads)),
    }
    wanted = holding(snapshot, intents, items, users, search) & (intents.sizes >= min_size)
    page = _sorted(snapshot, "lattices", keys, sort, wanted)[window(n, offset, len(heads))]
    rows = (
        LatticeHead(snapshot.items.of(intents.row(head)), int(counts[head]), int(size))
        for head, size in zip(page.tolist(), partition.sizes(lattice, heads[page]), strict=True)
    )
    return Page(rows, int(wanted.sum()))


def _sorted(
    snapshot: Snapshot,
    listing: str,
    keys: _SortKeys,
    sort: str,
    wanted: Mask,
) -> NDArray[Any]:
    """The wanted rows in order. Each entry of `keys` gives its sort keys, the main one last."""
    if sort not in keys:
        raise UsageError(f"Cannot sort {listing} by {sort!r}.", f"Use one of {', '.join(keys)}.")
    order = snapshot.once(f"{listing} by {sort}", lambda: np.lexsort(keys[sort]()))
    return order[wanted[order]]


def _instability(snapshot: Snapshot, chosen: Offsets) -> Floats:
    lattice = snapshot.lattice
    if snapshot.settings.concepts == "pairwise":
        return quality.instability_from(snapshot.context, lattice.intents.take(chosen))
    bounds = snapshot.once("instability", lambda: quality.instability(lattice))
    return bounds[chosen]
