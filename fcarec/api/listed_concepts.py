"""The concepts that a listing chooses from: the stored ones, or those mined around some items."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from fcarec.api.orders import Orders, Telling
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Csr, Floats, Offsets
from fcarec.jobs import Job
from fcarec.lattice import around, quality, stability, telling
from fcarec.methods import scope
from fcarec.store import events, model

log = logging.getLogger(__name__)

_KEPT_RESULTS = 4  # for a caller that pages through one


@dataclass(frozen=True, eq=False)
class ListedConcepts:
    intents: Csr
    counts: Codes
    popularity: tuple[Codes | Offsets, int]  # each item's users, and all users
    stability: Callable[[Offsets], Floats]  # of the chosen concepts
    is_exact: bool  # False: stability is a lower bound
    crosses: Callable[[], scope.Crosses]  # what they were mined from

    @cached_property
    def log_lifts(self) -> Floats:
        return quality.log_lift(self.intents, self.counts, *self.popularity)

    @cached_property
    def cohesions(self) -> Floats:
        return quality.cohesion(self.intents, self.counts, self.popularity[0])

    @cached_property
    def orders(self) -> Orders:
        counts, sizes = self.counts, self.intents.sizes
        return Orders(
            "concepts",
            Telling(counts, self._scores, self.intents.take),
            count=lambda: (sizes, -counts),
            size=lambda: (-counts, -sizes),
            lift=lambda: (-counts, -self.log_lifts),
            cohesion=lambda: (-counts, -sizes, -self.cohesions),
            stability=lambda: (-counts, -self.stability(np.arange(len(counts)))),
        )

    def _scores(self) -> Floats:
        sizes = self.intents.sizes
        return telling.concept_scores(sizes, self.counts, self.log_lifts, self.cohesions)


def stored_concepts(snapshot: Snapshot) -> ListedConcepts:
    lattice, is_closed = snapshot.lattice, snapshot.settings.concepts == "closed"

    def of_iceberg() -> Floats:
        items = lattice.intents.width
        if lattice.min_support == 1:
            items = len(built_crosses(snapshot).context.all_items)
        return stability.of_iceberg(lattice, items if lattice.min_support else 0)

    def stable(chosen: Offsets) -> Floats:
        if is_closed:
            return snapshot.once("stability", of_iceberg)[chosen]
        return stability.bounds(built_crosses(snapshot).context, lattice.intents.take(chosen))

    is_exact, crosses = is_closed and lattice.min_support <= 1, partial(built_crosses, snapshot)
    terms = lattice.intents, lattice.counts, snapshot.built_popularity, stable, is_exact, crosses
    return snapshot.once("stored concepts", lambda: ListedConcepts(*terms))


def concepts_around(snapshot: Snapshot, items: Codes, min_count: int) -> ListedConcepts:
    kept = snapshot.once("concepts around", lambda: lru_cache(_KEPT_RESULTS)(_mined))
    return kept(snapshot, tuple(items.tolist()), max(min_count, 1))


def _mined(snapshot: Snapshot, items: tuple[int, ...], least: int) -> ListedConcepts:
    context = snapshot.context
    found = around.concepts(context, np.array(items, np.int32), least, Job())
    if len(found.counts):
        which = "" if found.is_complete else ", with the items most telling of it"
        log.info(f"The stored lattice does not reach this far, so these are mined now{which}.")
    popularity, stable = (context.item_counts, context.users), found.stability.take
    return ListedConcepts(
        found.intents, found.counts, popularity, stable, found.is_exact, lambda: snapshot.crosses
    )


def built_crosses(snapshot: Snapshot) -> scope.Crosses:
    """The context as the build saw it, so that a stored concept's users agree with its count."""
    record = snapshot.built()
    if not model.is_stale(snapshot.store):
        return snapshot.crosses

    def load() -> scope.Crosses:
        seen = events.load(snapshot.store, range(record.users), record.items, record.batch)
        return scope.crosses(scope.recent(seen, snapshot.settings), snapshot.settings)

    return snapshot.once("built crosses", load)
