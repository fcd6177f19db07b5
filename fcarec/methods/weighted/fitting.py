"""Fit the weights: one small ridge regression for each item, on premises of its own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Offsets
from fcarec.arrays.weights import Singles, Weights
from fcarec.jobs import Job
from fcarec.methods.weighted.crosses import Layout
from fcarec.methods.weighted.regression import (
    Crosses,
    choose_premises,
    gather_grams,
    solve_systems,
)
from fcarec.methods.weighted.settings import WeightedSettings

_HEAD = 4_096  # the most popular items, whose gram rows cost most to sum and so are kept
_BATCH_NUMBERS = 12_000_000  # in the systems that one task holds at once
_TREND_HALF_LIFE = 0.2  # as a share of all events


def fit(events: Events, settings: WeightedSettings, job: Job) -> Weights:
    fitter = job.run("Fitting weights", lambda: Fitter(events))
    (weights,) = fitter.regress(settings, [settings.ridge], job)
    return fitter.rescale(weights, settings)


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
        crosses = job.run("Fitting weights", lambda: layout.crosses(settings))
        head = np.zeros((min(_HEAD, layout.rows.width),) * 2, np.float32)
        premises, cross, counts = _choose(crosses, head, job)
        solutions = _solve(crosses, head, premises, cross, np.array(ridges, np.float32), job)
        counts += layout.uncounted(premises)

        by_code = Csr(premises.indptr, layout.by_rank[premises.indices], premises.width)
        order = by_code.column_order
        items = layout.by_rank.repeat(premises.sizes)[order]
        rules = Csr.from_sizes(by_code.column_counts(), items, premises.width)
        shared = Weights(
            rules,
            values=solutions[0],
            counts=counts[order],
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
        by_item = (sizes**settings.item_power * trends).astype(np.float32)
        by_premise = (sizes**settings.premise_power).astype(np.float32)
        rules = weights.consequents
        values = weights.values * by_item[rules.indices] * by_premise.repeat(rules.sizes)
        return replace(weights, values=values, base=weights.base * trends * settings.popularity)

    @cached_property
    def _repeat_counts(self) -> Codes:
        newest, rows = self._events.is_newest, self._events.rows
        repeated = rows.indices[1:][newest[1:] & ~newest[:-1]]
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


def _room(counts: Offsets) -> Offsets:
    """How many premises each item may have: more where it is popular and has users to fit by."""
    by_rank = 1_200 * np.arange(1, len(counts) + 1) ** -0.3
    return np.minimum(np.clip(by_rank, 32, 256), 20 * np.sqrt(counts)).astype(np.int64)


def _choose(crosses: Crosses, head: Singles, job: Job) -> tuple[Csr, Singles, Codes]:
    """Each item's premises, with the `cross` and the count of each."""
    item_counts = np.diff(crosses.column_starts)
    width = len(item_counts)
    room = np.minimum(_room(item_counts), width)
    slots = Csr.from_sizes(room, np.full(room.sum(), -1, np.int32), width)
    cross, counts = np.zeros(room.sum(), np.float32), np.zeros(room.sum(), np.int32)
    squares = np.bincount(crosses.items, crosses.strengths**2, width)
    scales = (np.maximum(squares, 1e-9) ** -0.5).astype(np.float32)

    def choose(span: tuple[int, int]) -> None:
        outputs = slots.indices, cross, counts, head
        choose_premises(crosses, *span, scales, slots.indptr, *outputs, job.stop)

    list(job.map("Choosing premises", choose, _batches(item_counts, len(crosses.items) // 64 + 1)))
    filled = slots.indices >= 0
    return slots.keep(filled), cross[filled], counts[filled]


def _solve(
    crosses: Crosses, head: Singles, premises: Csr, cross: Singles, ridges: Singles, job: Job
) -> Singles:
    """A row of weights for each ridge."""
    triangles = premises.sizes * (premises.sizes + 1) // 2

    def solve(span: tuple[int, int]) -> Singles:
        batch = premises.take(np.arange(*span))
        gram_starts = np.append(0, np.cumsum(triangles[slice(*span)]))
        grams = np.empty(gram_starts[-1], np.float32)
        slots = batch.indptr, batch.indices.view(np.uint32), batch.column_order, batch.owners()
        gather_grams(crosses, head, *slots, gram_starts, grams, job.stop)
        weights = np.zeros((len(ridges), len(batch.indices)), np.float32)
        right = cross[premises.indptr[span[0]] :]
        solve_systems(batch.indptr, gram_starts, grams, right, ridges, weights, job.stop)
        return weights

    solved = job.map("Fitting weights", solve, _batches(triangles, _BATCH_NUMBERS))
    return np.concatenate([np.zeros((len(ridges), 0), np.float32), *solved], axis=1)


def _batches(costs: Offsets, size: int) -> list[tuple[int, int]]:
    """Cut a run of items into (start, stop) pairs that each cost about `size`."""
    starts = np.unique((np.cumsum(costs) - costs) // size, return_index=True)[1]
    return list(pairwise([*starts.tolist(), len(costs)]))
