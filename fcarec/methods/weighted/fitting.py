"""From events to weighted rules: count the candidates, then weigh them by what was learned."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from threadpoolctl import threadpool_limits

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.arrays.weights import Kind, Singles, Strengths, Weights
from fcarec.jit import kernel
from fcarec.jobs import Job, blocks
from fcarec.methods.weighted import attribute_rules, item_rules
from fcarec.methods.weighted.factors import usual_factors
from fcarec.methods.weighted.grading import LENGTH, LEVELS, level_of
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.methods.weighted.network import Network

_BLOCK = 8_192  # rules that are weighed at a time
_SLIGHT = 0.04  # of the typical premise's strongest rule: a weaker rule is not kept


@dataclass(frozen=True, eq=False)
class Learned:
    """What held-out data taught. With nothing learned, every rule has its guessed weight."""

    networks: dict[Kind, Network] = field(default_factory=dict)
    factors: Floats | None = None  # of `Strengths`

    def as_json(self) -> dict[str, Any]:
        networks = {kind.name: network.as_json() for kind, network in self.networks.items()}
        return {"networks": networks, "factors": self.factors is not None and self.factors.tolist()}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        networks = {
            Kind[name]: Network.from_json(each) for name, each in fields["networks"].items()
        }
        return cls(networks, np.array(fields["factors"]) if fields["factors"] else None)


def one_blas_thread() -> Any:
    """BLAS may sum in another order on more threads, and results must not depend on those."""
    return threadpool_limits(1, "blas")


class Fitter:
    """The candidate rules of some events, which can be weighed in many ways."""

    def __init__(self, items: ItemStatistics, job: Job) -> None:
        self.items = items
        self._candidates = [  # in the order of `Kind`
            item_rules.between_items(items, job),
            *item_rules.to_itself(items),
            attribute_rules.from_concepts(items, job),
            attribute_rules.from_groups(items),
            item_rules.from_everyone(items),
        ]
        self.first_rules = np.cumsum([0, *(len(each.counts) for each in self._candidates)])

    def statistics(self, kind: Kind, rules: Offsets) -> Singles:
        """A row for each of these rules, which are numbered within their kind."""
        own = self._candidates[kind]
        return _side_by_side(own.statistics, rules, self.items.table, own.rules.indices)

    def fit(self, learned: Learned, retired: Mask, job: Job) -> Weights:
        """Weigh the rules, and drop the slight ones. No rule recommends a `retired` item."""
        with one_blas_thread():
            weights = self.weigh(learned, job)
        weights.values[retired[weights.rules.indices]] = 0
        return _pruned(weights, self.items)

    def weigh(self, learned: Learned, job: Job) -> Weights:
        values = self.guessed.values.copy()

        def weigh(task: tuple[Kind, slice]) -> None:
            kind, span = task
            network, rules = learned.networks[kind], np.arange(span.start, span.stop)
            outputs, _ = network.forward(network.inputs(self.statistics(kind, rules)))
            values[self.first_rules[kind] :][span] *= np.exp(outputs)

        sizes = np.diff(self.first_rules).tolist()
        tasks = [(k, slice(*span)) for k in learned.networks for span in blocks(sizes[k], _BLOCK)]
        list(job.map("Fitting weights", weigh, tasks))
        strengths = self.guessed.strengths
        if learned.factors is not None:
            strengths = strengths._replace(factors=learned.factors)
        return replace(self.guessed, values=values, strengths=strengths)

    @cached_property
    def guessed(self) -> Weights:
        items, parts, catalogue = self.items, self._candidates, self.items.catalogue
        extents, traits = catalogue.concepts.extents, catalogue.traits.rows
        factors = usual_factors(fade=4.0 if items.steps.any() else None)
        return Weights(
            Csr.stacked([each.rules for each in parts]),
            np.concatenate([each.guesses for each in parts]),
            np.concatenate([each.counts for each in parts]),
            np.concatenate([each.premise_counts for each in parts]),
            catalogue.labels,
            extents.transposed,
            Csr(traits.indptr, traits.indices + len(extents), len(catalogue.labels)),
            *items.recent(),
            Strengths(factors, items.now, items.spread, items.disliked),
        )


@kernel
def _side_by_side(of_rules: Singles, rules: Offsets, of_items: Singles, items: Codes) -> Singles:
    own = of_rules.shape[1]
    rows = np.empty((len(rules), own + of_items.shape[1]), np.float32)
    for row, rule in enumerate(rules):
        for column in range(own):
            rows[row, column] = of_rules[rule, column]
        for column in range(of_items.shape[1]):
            rows[row, own + column] = of_items[items[rule], column]
    return rows


def _pruned(weights: Weights, items: ItemStatistics) -> Weights:
    """Drop the slight rules, which would only slow a query, unless their item has no sales."""
    rules, width, factors = weights.rules, weights.width, weights.strengths.factors
    filled = np.flatnonzero(rules.sizes[:width])
    floors = np.zeros(len(rules))
    if len(filled):
        strongest = np.maximum.reduceat(weights.values[: rules.indptr[width]], rules.indptr[filled])
        floor = _SLIGHT * np.average(strongest, weights=weights.item_counts[filled])
        floors[filled] = np.minimum(floor, 10 * _SLIGHT * strongest)
        typical = factors[:, :, : LEVELS // 4].mean(axis=2)
        typical[:, LENGTH] = factors[:, LENGTH, level_of.py_func(len(items.steps) / items.users)]
        ratio = typical[Kind.ITEM].prod() / typical[Kind.CONCEPT].prod()
        floors[3 * width : 3 * width + weights.concepts.width] = 0.3 * floor * ratio
    kept = weights.values > floors.repeat(rules.sizes) * (weights.item_counts[rules.indices] > 0)
    kept[rules.indptr[width] : rules.indptr[3 * width]] = kept[rules.indptr[-2] :] = True
    weights = weights.keep(kept)

    # Attributes that are left without a rule go too.
    is_used = weights.rules.sizes[3 * width : -1] > 0
    premises = np.flatnonzero(np.concatenate([np.ones(3 * width, np.bool_), is_used, [True]]))
    codes, count = np.cumsum(is_used) - 1, int(is_used.sum())
    concepts, groups = (
        Csr.from_sizes(links.sizes, codes[links.indices], count)
        for links in (
            each.keep(is_used[each.indices]) for each in (weights.concepts, weights.groups)
        )
    )
    return replace(
        weights,
        rules=Csr.from_sizes(weights.rules.sizes[premises], weights.rules.indices, width),
        premise_counts=weights.premise_counts[premises],
        labels=[weights.labels[label] for label in np.flatnonzero(is_used).tolist()],
        concepts=concepts,
        groups=groups,
    )
