"""Rules from one item to another, and from an item to itself."""

import numpy as np

from fcarec.arrays import Codes, Csr
from fcarec.arrays.weights import Singles
from fcarec.jobs import Job
from fcarec.methods.weighted.candidates import Candidates
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.counting import shared_terms
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.methods.weighted.layout import Layout
from fcarec.methods.weighted.systems import Systems
from fcarec.model.recommendations import MIN_USERS

_TREND_POWER = 0.7  # of an item's share of late over its share of all time, in the guess
_RIDGES = (30.0, 250.0)  # how hard weights are drawn towards 0, in users


def between_items(items: ItemStatistics, job: Job) -> Candidates:
    """Each item's strongest premises, with their weights in its ridge regression.

    A rule needs a lift of 1, and a few users on each side, or it would show what one person has.
    """
    layout = job.run("Fitting weights", lambda: Layout(items))
    systems = Systems(layout.crosses, job)
    ridges, near = systems.solve(_RIDGES, job), systems.near(job)
    premises, cross, counts = systems.premises, systems.cross, systems.counts
    del systems  # which frees their memory
    # From premises by item and rank, to items by premise and code.
    by_rank, ranks = premises.transposed, np.argsort(layout.by_rank)
    order = premises.column_order[by_rank.entries(ranks)]
    rules = by_rank.take(ranks)
    rules = Csr(rules.indptr, layout.by_rank[rules.indices], rules.width)
    counts = (counts + layout.uncounted(premises, job))[order]

    premise_counts = items.counts.repeat(rules.sizes).astype(np.int64)
    has_lift = counts * np.int64(items.users) >= premise_counts * items.counts[rules.indices]
    kept = has_lift & (np.minimum(premise_counts, items.counts[rules.indices]) >= MIN_USERS)
    rules, order, counts = rules.keep(kept), order[kept], counts[kept].astype(np.float32)
    premise_counts = premise_counts[kept].astype(np.float32)

    plain = counts / (1.4 * premise_counts + np.float32(70))  # the ridge weight of a lone premise
    ridges = (np.maximum(ridges.take(order, axis=1), 0) + 0.01 * plain).astype(
        np.float32, copy=False
    )
    near = near.take(order, axis=0) if items.steps.any() else near[:1]
    near = np.broadcast_to(np.log(near + np.float32(0.2)), (len(order), near.shape[1]))
    columns = [
        *np.log(ridges[1:] / ridges[0]),
        np.log(ridges[0] / plain),
        np.log(counts),
        np.log(premise_counts / items.users),
        np.log(cross[order] / counts),
        *near.T,
        *_likeness(items.catalogue, rules.owners(), rules.indices),
    ]
    trends = (items.shares * items.users / (items.counts + 0.1)) ** _TREND_POWER
    guesses = ridges.mean(axis=0) * trends.astype(np.float32)[rules.indices]
    return Candidates.of(rules, items.counts, counts, guesses, columns)


def _likeness(catalogue: Catalogue, left: Codes, right: Codes) -> list[Singles]:
    """The cosine of two items' terms, and the rarity of the rarest that they share."""
    terms, norms = catalogue.terms.rows, np.sqrt(catalogue.norms, dtype=np.float32)
    if not len(terms.indices):
        return [np.zeros(len(left), np.float32)] * 2
    shared = shared_terms(terms.indptr, terms.indices, catalogue.rarities, left, right)
    return [shared[:, 0] / (norms[left] * norms[right]), shared[:, 1]]


def to_itself(items: ItemStatistics) -> tuple[Candidates, Candidates]:
    """Rules from each item to itself: one for a reorder, and one for after a view or a cart."""
    counts = items.counts
    rules = Csr.from_sizes(np.ones(len(counts), np.int64), np.arange(len(counts)), len(counts))
    return (
        Candidates.of(rules, counts, items.repeat_counts, 3 * items.repeat_rates),
        Candidates.of(rules, counts, counts, np.full(len(counts), 0.3)),
    )


def from_everyone(items: ItemStatistics) -> Candidates:
    everything = Csr.from_rows([np.arange(len(items.counts), dtype=np.int32)], len(items.counts))
    return Candidates.of(everything, np.array([items.users]), items.counts, 0.15 * items.shares)
