"""The verbs that list the model: concepts, rules and the partition."""

import math

import numpy as np

from fcarec.api.filters import holding
from fcarec.api.handle import Handle
from fcarec.api.listed_concepts import built_crosses, concepts_around, stored_concepts
from fcarec.api.listed_rules import ListedRules, rules_around, stored_rules
from fcarec.api.orders import Orders
from fcarec.api.partition import concepts_of_lattice, heads_of
from fcarec.api.queries import Ids, window
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Mask
from fcarec.lattice import partition
from fcarec.methods.scope import Crosses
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


def concepts(
    db: Handle,
    n: int = 20,
    *,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    lattice: int | None = None,
    min_size: int = 0,
    max_size: int | None = None,
    min_count: int = 0,
    sort: ConceptOrder = "telling",
    extents: bool = False,
    offset: int = 0,
) -> Page[StoredConcept]:
    """Concepts that hold all these `items` and `users`, and an item matching `search`.

    They are the stored ones, or those of one `lattice` of the partition. Where the stored lattice
    does not reach the `items`, concepts are mined around them.
    """
    snapshot = db.snapshot()
    listed, seed = stored_concepts(snapshot), snapshot.items.codes(items)
    wanted = holding(snapshot, listed.intents, items)
    if lattice is not None:
        wanted &= np.isin(np.arange(len(wanted)), concepts_of_lattice(snapshot, lattice))
    elif len(seed) and not listed.is_exact and wanted.sum() < _enough_concepts(snapshot):
        listed = concepts_around(snapshot, seed, min_count)
        wanted = np.ones(len(listed.counts), np.bool_)
    intents, counts = listed.intents, listed.counts
    wanted &= holding(snapshot, intents, (), users, search) & (counts >= min_count)
    wanted &= (intents.sizes >= min_size) & (max_size is None or intents.sizes <= max_size)
    page = listed.orders.rows(sort, wanted, seed)[window(n, offset, len(counts))]
    rows = (
        StoredConcept(
            items=snapshot.items.of(intents.row(concept)),
            count=int(counts[concept]),
            lift=math.exp(min(listed.log_lifts[concept], _LARGEST_LOG)),
            cohesion=float(listed.cohesions[concept]),
            stability=stability,
            stability_exact=listed.is_exact,
            users=_extent(snapshot, listed.crosses(), intents.row(concept)) if extents else None,
        )
        for concept, stability in zip(page.tolist(), listed.stability(page).tolist(), strict=True)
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
    min_count: int = 0,
    sort: RuleOrder = "telling",
    offset: int = 0,
) -> Page[Rule]:
    """Rules whose premise holds all of `premise` and that give `item`; `search` looks at both.

    Where the library's support is too high for these items, rules are mined around them.
    """
    snapshot = db.snapshot()
    names, listed = snapshot.items, stored_rules(snapshot)
    held, given = names.codes(premise), names.codes(item)
    wanted = holding(snapshot, listed.library.premises, premise)[listed.owners]
    wanted &= np.isin(listed.items, given) | (not len(given))
    if _is_out_of_reach(snapshot, listed, wanted, held, given):
        listed = rules_around(snapshot, held, given)
        wanted = np.ones(len(listed.library), np.bool_)
    library = listed.library
    wanted &= (listed.confidences >= min_confidence) & (listed.lifts >= min_lift)
    wanted &= library.counts >= min_count
    if search:
        in_premise = holding(snapshot, library.premises, search=search)[listed.owners]
        wanted &= in_premise | names.search(search)[listed.items]
    order = listed.orders.rows(sort, wanted, np.append(held, given if len(given) == 1 else held))
    rows = (
        Rule(
            premise=names.of(library.premises.row(listed.owners[rule])),
            item=names.ids[listed.items[rule]],
            count=int(library.counts[rule]),
            premise_count=int(listed.premise_counts[rule]),
            support=int(library.counts[rule]) / listed.users,
            confidence=float(listed.confidences[rule]),
            lift=float(listed.lifts[rule]),
        )
        for rule in order[window(n, offset, len(order))].tolist()
    )
    return Page(rows, len(order))


def lattices(
    db: Handle,
    n: int = 20,
    *,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    min_size: int = 0,
    min_count: int = 0,
    sort: LatticeOrder = "size",
    extents: bool = False,
    offset: int = 0,
) -> Page[LatticeHead]:
    """The partition: each maximal concept heads a lattice. Filters apply to the heads."""
    snapshot = db.snapshot()
    lattice, heads = snapshot.lattice, heads_of(snapshot)
    intents = snapshot.once("head intents", lambda: lattice.intents.take(heads))
    counts = lattice.counts[heads]
    orders = Orders(
        "lattices",
        size=lambda: (-counts, -intents.sizes),
        count=lambda: (-intents.sizes, -counts),
        concepts=lambda: (-counts, -partition.sizes(lattice, heads)),
    )
    wanted = holding(snapshot, intents, items, users, search)
    wanted &= (intents.sizes >= min_size) & (counts >= min_count)
    order = snapshot.once("orders of lattices", lambda: orders).rows(sort, wanted)
    page = order[window(n, offset, len(order))]
    rows = (
        LatticeHead(
            items=snapshot.items.of(intents.row(head)),
            count=int(counts[head]),
            concepts=int(size),
            lattice=head + 1,
            users=_extent(snapshot, built_crosses(snapshot), intents.row(head))
            if extents
            else None,
        )
        for head, size in zip(page.tolist(), partition.sizes(lattice, heads[page]), strict=True)
    )
    return Page(rows, len(order))


def _enough_concepts(snapshot: Snapshot) -> int:
    """If nobody chose the support, an item with only its own concept is out of reach too."""
    return 2 if snapshot.settings.min_support is None else 1


def _is_out_of_reach(
    snapshot: Snapshot, stored: ListedRules, wanted: Mask, premise: Codes, items: Codes
) -> bool:
    """Whether the library's support keeps out the rules of this premise, or of any item."""
    support = stored.library.min_support
    if support <= 1 or not (len(premise) or len(items)):
        return False
    if not (lacking := np.setdiff1d(items, stored.items[wanted])).size and wanted.any():
        return False
    if snapshot.settings.min_support is None:
        return True
    seeds = [np.append(premise, item) for item in lacking] or [premise]
    return any(len(snapshot.context.extent(np.unique(seed))) < support for seed in seeds)


def _extent(snapshot: Snapshot, crosses: Crosses, intent: Codes) -> tuple[str, ...]:
    return snapshot.users.of(crosses.users[crosses.context.extent(intent)])
