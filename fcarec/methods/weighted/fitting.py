"""Fit the weights: one small ridge regression for each item, on premises of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats
from fcarec.arrays.weights import Weights
from fcarec.jobs import Job
from fcarec.methods.weighted.layout import Layout
from fcarec.methods.weighted.settings import WeightedSettings
from fcarec.methods.weighted.systems import Systems

_TREND_HALF_LIFE = 0.2  # as a share of all events


def fit(events: Events, settings: WeightedSettings, job: Job) -> Weights:
    fitter = job.run("Fitting weights", lambda: Fitter(events))
    (weights,) = fitter.regress(settings, [settings.ridge], job)
    weights = fitter.rescale(weights, settings)
    kept = weights.values != 0
    rules, values, counts = weights.consequents, weights.values, weights.counts
    return replace(weights, consequents=rules.keep(kept), values=values[kept], counts=counts[kept])


class Fitter:
    """Fits one set of events under many settings, sharing what work it can."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._layout = Layout(events)

    def regress(
        self, settings: WeightedSettings, ridges: Sequence[float], job: Job
    ) -> list[Weights]:
        """Weights for each of these ridges, still to be rescaled."""
        layout = self._layout
        systems = Systems(job.run("Fitting weights", lambda: layout.crosses(settings)), job)
        solutions = systems.solve(ridges, settings.prune, job)
        counts = systems.counts + layout.uncounted(systems.premises)

        # From premises by item and rank, to items by premise and code.
        by_rank, ranks = systems.premises.transposed, np.argsort(layout.by_rank)
        order = systems.premises.column_order[by_rank.entries(ranks)]
        rules = by_rank.take(ranks)
        shared = Weights(
            Csr(rules.indptr, layout.by_rank[rules.indices], rules.width),
            values=solutions[0],
            counts=counts[order].astype(np.int32, copy=False),
            base=layout.item_counts / max(len(self._events), 1),
            item_counts=layout.item_counts,
            repeat_counts=self._repeat_counts,
            users=len(self._events),
            spread=layout.spread,
        )
        return [replace(shared, values=values[order]) for values in solutions]

    def rescale(self, weights: Weights, settings: WeightedSettings) -> Weights:
        """Apply the settings that need no new regression."""
        counts = np.maximum(weights.item_counts, 1)
        sizes = counts / np.average(counts, weights=counts) if len(counts) else counts
        trends = self._trends**settings.trend if settings.trend else 1.0
        by_item = sizes**settings.item_power * _turing_ratios(counts) ** settings.turing * trends
        by_premise = sizes**settings.premise_power
        rules = weights.consequents
        values = weights.values * by_item.astype(np.float32)[rules.indices]
        values *= by_premise.astype(np.float32).repeat(rules.sizes)
        return replace(weights, values=values, base=weights.base * trends * settings.popularity)

    @cached_property
    def _repeat_counts(self) -> Codes:
        """For each item, the users who had it on more than one occasion."""
        occasions = self._events.is_occasion
        newest, rows = self._events.is_newest[occasions], self._events.rows
        repeated = rows.indices[occasions][1:][newest[1:] & ~newest[:-1]]
        return np.bincount(repeated, minlength=rows.width).astype(np.int32)

    @cached_property
    def _trends(self) -> Floats:
        """How recent each item's events are, against those of the average item."""
        times, rows = self._events.times, self._events.rows
        if times is None or not (known := ~np.isnan(times)).any():
            return np.ones(rows.width)
        percentiles = np.quantile(times[known], np.linspace(0, 1, 101))
        age = 1 - np.searchsorted(percentiles, times[known]) / 100
        recency = 0.5 ** (age / _TREND_HALF_LIFE)
        prior_events = 5
        recent = np.bincount(rows.indices[known], recency / recency.mean(), rows.width)
        total = np.bincount(rows.indices[known], minlength=rows.width)
        return (recent + prior_events) / (total + prior_events)


def _turing_ratios(counts: Codes) -> Floats:
    """How far each count misleads about the next events, judged by the items with one more."""
    prior_items = 100
    frequencies = np.bincount(counts, minlength=counts.max(initial=0) + 2) + prior_items
    ratios: Floats = (counts + 1) / counts * frequencies[counts + 1] / frequencies[counts]
    return ratios
