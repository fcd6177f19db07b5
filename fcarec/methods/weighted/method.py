"""Ranking and explaining by fitted weights."""

import math
from typing import Protocol

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.arrays.events import BASKET, DAY, date_of
from fcarec.arrays.weights import Kind, Label, Strengths, Tables, Weights
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import EVIDENCE, Evidence, Reason, Records
from fcarec.methods.phrases import Phrases
from fcarec.methods.weighted.basket import basket_scales
from fcarec.methods.weighted.firing import Fired, fire, fire_events
from fcarec.methods.weighted.grading import (
    INTEREST,
    LENGTH,
    Graded,
    Log,
    grade,
    grade_log,
    log_of,
)
from fcarec.methods.weighted.reasons import INTEREST_VERBS, note_evidence, reason_for
from fcarec.methods.weighted.scoring import rank_fired
from fcarec.model.text import some

_STEPS_AN_EVENT = 500  # about, for choosing between the kernel's forms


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
        log = log_of(query.events)
        weights = self._source.firing(log.items, query.users)
        ranking, new = self._ranked(query, log, weights)
        if len(new):
            newcomers = query.take(new)
            again, _ = self._ranked(newcomers, log_of(newcomers.events), weights.for_newcomers)
            ranking.put(new, again)
        return ranking

    def _ranked(self, query: Query, log: Log, weights: Weights) -> tuple[Ranking, Offsets]:
        barred, (_, now, spread, disliked) = _barred(query), weights.strengths
        scales = basket_scales(query.events, query.users, weights, barred)
        evidence = np.zeros((len(query.users), query.n), EVIDENCE)
        answer = _answer.sized(_STEPS_AN_EVENT * len(log.items) + 50 * evidence.size)
        items, scores, new = answer(
            log, query.users, now, spread, disliked, scales, weights.tables, query.allowed,
            barred.indptr, barred.indices, query.with_evidence, self._has_calendar, evidence,
        )  # fmt: skip
        return Ranking(items, scores, evidence, np.zeros(items.shape, np.int32)), new

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return reason_for(evidence, phrases, self._source.labels, self._has_calendar)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        query = query.take(np.zeros(1, np.int64))
        graded = grade(query.events, self._source.strengths)
        weights = self._source.firing(graded.log.items, query.users)
        scales = basket_scales(query.events, query.users, weights, _barred(query))
        if not graded.levels[-1, LENGTH]:
            weights = weights.for_newcomers
        fired = fire(graded, query.users, weights, scales)
        rules = weights.rules.entries(fired.premises)
        slots = np.arange(len(fired.premises)).repeat(weights.rules.sizes[fired.premises])
        giving = (weights.rules.indices[rules] == item) & (weights.values[rules] > 0)
        return [
            _share(weights, graded, fired, slot, rule, phrases, self._has_calendar)
            for slot, rule in zip(slots[giving].tolist(), rules[giving].tolist(), strict=True)
        ]


def _barred(query: Query) -> Csr:
    """The items that each history must not get."""
    rows, orders = query.events.rows, query.events.orders
    if not query.include_seen:
        return rows
    return rows.keep(np.zeros(len(rows.indices), np.bool_) if orders is None else orders == BASKET)


@tiered
def _answer(
    log: Log,
    users: Codes,
    now: float,
    spread: float,
    disliked: float,
    scales: Floats,
    tables: Tables,
    allowed: Mask,
    barred_starts: Offsets,
    barred: Codes,
    with_evidence: bool,
    has_calendar: bool,
    evidence: Records,
) -> tuple[Codes, Floats, Offsets]:
    """Grade, fire and rank in one call: entering a kernel costs as much as a short history.

    Returns the items, their scores, and the newcomers: the histories in which no event counts.
    """
    graded = grade_log(log, now, spread, disliked)
    fired = fire_events(graded, users, scales, tables)
    items, scores = rank_fired(fired, tables, allowed, barred_starts, barred, evidence.shape[1])
    if with_evidence:
        note_evidence(graded, fired, tables, items, has_calendar, evidence)
    new, size = np.empty(len(users), np.int64), 0
    for history in range(len(users)):
        new[size] = history
        size += int(graded.levels[len(log.items) + history, LENGTH] == 0)
    return items, scores, new[:size]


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
