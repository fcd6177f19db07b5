"""Held-out queries as examples to learn from: ranked items, and the parts of their scores."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.arrays.weights import Kind, Singles, Tables, Weights
from fcarec.jit import kernel
from fcarec.methods.weighted.firing import Fired, fire
from fcarec.methods.weighted.fitting import Fitter
from fcarec.methods.weighted.grading import INTEREST, Graded, grade
from fcarec.methods.weighted.scoring import best_items

_DEPTH = 120  # of the list within which a target must be ranked, to be learned from
_SURE = 10  # other items are sampled: this many for sure, and place `p` by this over `p`
_PARTS = 8  # a part under this fraction of its score (1/8) is sampled too


@dataclass(frozen=True, eq=False)
class Lesson:
    """Histories, and what followed them, which the fitter has not seen."""

    fitter: Fitter
    histories: Events
    users: Codes
    targets: Csr
    gains: Floats  # for each target, how much it matters
    allowed: Mask
    include_seen: bool

    def take(self, queries: Offsets) -> "Lesson":
        return Lesson(
            self.fitter,
            self.histories.take(queries),
            self.users[queries],
            self.targets.take(queries),
            self.gains[self.targets.entries(queries)],
            self.allowed,
            self.include_seen,
        )


class Examples(NamedTuple):
    """Scores as sums of parts, and the parts' strengths as sums over events."""

    sizes: Offsets  # of each query: its candidates
    gains: Floats  # of each candidate; 0 but for a target
    stands_for: Floats  # of each candidate: 1 over its chance of being sampled
    candidates: Codes  # of each part; the parts are in the order of their kinds
    slots: Codes  # of each part: the fired premise
    scales: Singles  # of each part: its rule's guessed weight, over its chance of being sampled
    statistics: list[Singles]  # by kind, of each part's rule
    link_slots: Codes  # of each link from an event to a fired premise
    link_rows: Codes  # of each link: its row of `cells`
    cells: NDArray[np.int16]  # for each event and kind, its place in each table of factors


def examples_of(lesson: Lesson, weights: Weights, rng: Generator) -> Examples | None:
    """Rank a lesson's queries and keep their parts. None if no target is ranked high enough."""
    graded = grade(lesson.histories, weights.strengths)
    fired = fire(graded, lesson.users, weights)
    barred = lesson.histories.rows
    barred = barred.keep(np.full(len(barred.indices), not lesson.include_seen))
    best = best_items(fired, weights, lesson.allowed, barred, min(_DEPTH, weights.width))
    gains = _gains(lesson, best.items)
    chances = np.where(gains > 0, 1, np.minimum(_SURE / np.arange(1, gains.shape[1] + 1), 1))
    chosen = (
        (rng.random(gains.shape) < chances) & (best.items >= 0) & gains.any(axis=1, keepdims=True)
    )
    if not chosen.any():
        return None
    listed = Csr.from_sizes(chosen.sum(axis=1), best.items[chosen], weights.width)
    draws = rng.random(len(listed.indices))
    parts = _parts(fired, weights.tables, listed.indptr, listed.indices, best.scores[chosen], draws)
    (candidates, slots, rules), scales = parts[0].T, parts[1]
    fitter = lesson.fitter
    kinds = (fitter.first_rules.searchsorted(rules, "right") - 1).astype(np.uint8)
    order = np.argsort(kinds, kind="stable")
    by_kind = np.split(rules[order], np.cumsum(np.bincount(kinds, minlength=len(Kind)))[:-1])
    used, slots = np.unique(slots[order], return_inverse=True)
    return Examples(
        listed.sizes[listed.sizes > 0],
        gains[chosen],
        1 / chances[chosen],
        candidates[order],
        slots.astype(np.int32),
        (scales * fitter.guessed.values[rules])[order].astype(np.float32),
        [fitter.statistics(kind, by_kind[kind] - fitter.first_rules[kind]) for kind in Kind],
        *_links(graded, fired, used, weights),
    )


def _gains(lesson: Lesson, items: Codes) -> Floats:
    found = lesson.targets.find(np.arange(len(items))[:, None], items)
    gains: Floats = np.append(lesson.gains, 0.0)[found]
    return gains


def _links(
    graded: Graded, fired: Fired, used: Offsets, weights: Weights
) -> tuple[Codes, Codes, NDArray[np.int16]]:
    """For the used premises, the events that fire them."""
    width, size = weights.width, len(graded.log.items)
    histories = fired.starts.searchsorted(used, "right") - 1
    premises, named = fired.premises[used], fired.events[used]
    is_active = np.zeros(len(graded.log.starts) - 1, np.bool_)
    is_active[histories] = True
    owners = np.repeat(np.arange(len(is_active)), np.diff(graded.log.starts))
    events = np.flatnonzero((graded.steps >= 0) & is_active[owners])
    items, concepts = graded.log.items[events], weights.concepts.take(graded.log.items[events])
    own = np.where(graded.levels[events, INTEREST], Kind.LOOKED, Kind.AGAIN)
    kinds = np.concatenate([np.zeros_like(own), own, np.full(len(concepts.indices), Kind.CONCEPT)])
    linked = np.concatenate([items, own * width + items, 3 * width + concepts.indices])
    events = np.concatenate([events, events, events.repeat(concepts.sizes)])
    keys = histories << 32 | premises
    order = np.argsort(keys)
    wanted = owners[events] << 32 | linked
    slots = order[np.minimum(keys[order].searchsorted(wanted), len(keys) - 1)]
    kept = keys[slots] == wanted
    of_users = np.flatnonzero(named >= size)
    user_kinds = np.where(premises[of_users] == len(weights.rules) - 1, Kind.EVERYONE, Kind.GROUP)
    pairs = np.append(events[kept] * 8 + kinds[kept], named[of_users] * 8 + user_kinds)
    pairs, rows = np.unique(pairs, return_inverse=True)
    _, factors, levels = weights.strengths.factors.shape
    cells = ((pairs % 8)[:, None] * factors + np.arange(factors)) * levels + graded.levels[
        pairs // 8
    ]
    return (
        np.append(slots[kept], of_users).astype(np.int32),
        rows.astype(np.int32),
        cells.astype(np.int16),
    )


@kernel
def _parts(
    fired: Fired, rules: Tables, starts: Offsets, items: Codes, scores: Floats, credits: Floats
) -> tuple[Offsets, Floats]:
    """Each listed item's parts, as (the item's place, slot, rule), and their scales.

    Small parts are sampled: each adds its chance to the item's credit, which starts at random, and
    is kept if that passes 1.
    """
    found = np.empty((len(items) * (_PARTS + 3), 3), np.int64)
    scales, size = np.ones(len(found)), 0
    places = np.full(len(rules.by_base), -1, np.int32)
    for history in range(len(starts) - 1):
        first, last = starts[history], starts[history + 1]
        for place in range(first, last):
            places[items[place]] = place
            found[size, 0], found[size, 1] = place, fired.starts[history]
            found[size, 2] = rules.starts[-2] + items[place]
            size += 1
        for slot in range(fired.starts[history] + 1, fired.starts[history + 1] * (last > first)):
            premise, strength = fired.premises[slot], fired.strengths[slot]
            for rule in range(rules.starts[premise], rules.starts[premise + 1]):
                at = np.int64(places[rules.items[rule]])
                if at >= 0:
                    chance = min(_PARTS * strength * rules.values[rule] / scores[at], 1.0)
                    credits[at] += chance
                    if credits[at] >= 1:
                        credits[at] -= 1
                        found[size, 0], found[size, 1], found[size, 2] = at, slot, rule
                        scales[size] = 1 / chance
                        size += 1
        for place in range(first, last):
            places[items[place]] = -1
    return found[:size], scales[:size]
