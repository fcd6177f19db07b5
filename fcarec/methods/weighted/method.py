"""Ranking and explaining by fitted weights."""

import math
from typing import Protocol

import numpy as np

from fcarec.arrays import Codes, Csr
from fcarec.arrays.events import BASKET
from fcarec.arrays.weights import Kind, Label, Strengths, Weights
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Reason, blank
from fcarec.methods.phrases import Phrases
from fcarec.methods.weighted.basket import basket_scales
from fcarec.methods.weighted.firing import Fired, fire
from fcarec.methods.weighted.grading import DAY, INTEREST, LENGTH, NO_FLOATS, Graded, Levels, grade
from fcarec.methods.weighted.reasons import INTEREST_VERBS, date_of, note_evidence, reason_for
from fcarec.methods.weighted.scoring import best_items, largest_parts
from fcarec.model.text import some


class WeightSource(Protocol):
    """`Weights`, or a file that loads only what a query needs."""

    @property
    def labels(self) -> list[Label]: ...
    @property
    def strengths(self) -> Strengths: ...
    def firing(self, items: Codes, users: Codes) -> Weights: ...


class Weighted:
    def __init__(self, source: WeightSource, has_calendar: bool = False) -> None:
        self._source = source
        self._has_calendar = has_calendar

    def rank(self, query: Query) -> Ranking:
        weights, graded, fired, barred = self._fired(query)
        items, scores = best_items(fired, weights, query.allowed, barred, query.n)
        evidence = blank(items.shape)
        if query.with_evidence:
            note_evidence.sized(10 * items.size)(
                graded, fired, items, largest_parts(fired, weights, items),
                weights.counts, weights.premise_counts, weights.recent_counts,
                weights.recent_days, self._has_calendar, evidence,
            )  # fmt: skip
        ranking = Ranking(items, scores, evidence, np.zeros(items.shape, np.int32))
        if len(items) > 1 and 0 < len(new := np.flatnonzero(_lengths(graded) == 0)) < len(items):
            ranking.put(new, self.rank(query.take(new)))
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return reason_for(evidence, phrases, self._source.labels, self._has_calendar)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        weights, graded, fired, _ = self._fired(query.take(np.zeros(1, np.int64)))
        rules = weights.rules.entries(fired.premises)
        slots = np.arange(len(fired.premises)).repeat(weights.rules.sizes[fired.premises])
        giving = (weights.rules.indices[rules] == item) & (weights.values[rules] > 0)
        return [
            _share(weights, graded, fired, slot, rule, phrases, self._has_calendar)
            for slot, rule in zip(slots[giving].tolist(), rules[giving].tolist(), strict=True)
        ]

    def _fired(self, query: Query) -> tuple[Weights, Graded, Fired, Csr]:
        """Last come the items that each history must not get."""
        events = query.events
        graded = grade(events, self._source.strengths)
        weights = self._source.firing(graded.log.items, query.users)
        if not any(_lengths(graded).tolist()):
            weights = weights.for_newcomers
        barred, scales = events.rows, NO_FLOATS
        if query.include_seen:
            orders = np.zeros(len(barred.indices)) if events.orders is None else events.orders
            barred = barred.keep(orders == BASKET)
        if events.orders is not None:
            scales = basket_scales(graded, query.users, weights, barred)
        return weights, graded, fire(graded, query.users, weights, scales), barred


def _lengths(graded: Graded) -> Levels:
    """Each history's level of length. It is 0 where no event counts."""
    return graded.levels[len(graded.steps) :, LENGTH]


def _share(
    weights: Weights,
    graded: Graded,
    fired: Fired,
    slot: int,
    rule: int,
    phrases: Phrases,
    has_calendar: bool,
) -> Share:
    premise, event, size = (int(each[slot]) for each in (fired.premises, fired.events, fired.sizes))
    part, width = float(fired.strengths[slot] * weights.values[rule]), weights.width
    if not slot:
        recent = weights.recent_counts[weights.rules.indices[rule]]
        lately = f"; {recent:,} in the last {weights.recent_days} days" if recent else ""
        return Share([], part, f"popularity{lately}")
    if premise >= 3 * width:
        through = f"through {phrases.listed([graded.log.items[event]], size)}" if size else ""
        counts = int(weights.premise_counts[premise]), int(weights.counts[rule])
        return Share([], part, through, weights.labels[premise - 3 * width].attribute, *counts)
    notes = [INTEREST_VERBS[graded.levels[event, INTEREST]]]
    if premise // width == Kind.AGAIN:
        notes.append(f"{phrases.words.verb} {'once' if size == 1 else f'{size:,} times'} before")
    if len(graded.log.orders) and graded.log.orders[event] == BASKET:
        notes.append("in the basket")
    elif has_calendar and len(graded.log.times) and not math.isnan(graded.log.times[event]):
        notes.append(f"on {date_of(int(graded.log.times[event] // DAY))}")
    elif graded.steps[event]:
        notes.append(f"{some(int(graded.steps[event]), 'step')} ago")
    return Share([premise % width], part, "; ".join(filter(None, notes)))
