"""From graded histories to the premises that they fire, each as strong as its events together."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Floats, Offsets
from fcarec.arrays.weights import Kind, Tables, Weights
from fcarec.jit import tiered, tiered_inline
from fcarec.methods.weighted.grading import INTEREST, NO_FLOATS, Graded, Levels

_ITEM, _AGAIN, _LOOKED, _CONCEPT, _GROUP, _EVERYONE = map(int, Kind)


class Fired(NamedTuple):
    """Each history's premises, a slot for each. The first is the empty premise."""

    starts: Offsets
    premises: Codes
    strengths: Floats
    events: Codes  # the event to name, as a row of `Graded.levels`
    sizes: Codes  # how many items fire it; for `AGAIN` and `LOOKED`, how many events


def fire(graded: Graded, users: Codes, weights: Weights, scales: Floats = NO_FLOATS) -> Fired:
    """`scales`, if given, multiply the strength of each row of `graded.levels`."""
    return fire_events.sized(60 * len(graded.steps))(graded, users, scales, weights.tables)


@tiered
def fire_events(graded: Graded, users: Codes, scales: Floats, tables: Tables) -> Fired:
    log, steps, levels = graded
    concept_starts, concepts, factors = tables.concept_starts, tables.concepts, tables.factors
    group_starts, groups = tables.group_starts, tables.groups
    width, room = len(tables.by_base), len(users)
    attributes = len(tables.premise_counts) - 3 * width - 1
    for item in log.items:
        if item < width:  # else it is newer than the model
            room += 2 + concept_starts[item + 1] - concept_starts[item]
    for user in users:
        if 0 <= user < len(group_starts) - 1:
            room += group_starts[user + 1] - group_starts[user]
    premises, largest = np.empty(room, np.int32), np.zeros(room)
    ends, events = np.zeros(len(users) + 1, np.int64), np.zeros(room, np.int32)
    strengths, sizes = np.zeros(room), np.zeros(room, np.int32)
    slots, size = np.zeros(attributes, np.int32), 0  # where each concept was last fired

    for history, user in enumerate(users):
        begin, own = size, len(steps) + history
        premises[size], events[size] = 3 * width + attributes, own
        strengths[size] = _strength(factors, _EVERYONE, levels, scales, own)
        size += 1
        if 0 <= user < len(group_starts) - 1:
            for group in groups[group_starts[user] : group_starts[user + 1]]:
                premises[size], events[size] = 3 * width + group, own
                strengths[size] = _strength(factors, _GROUP, levels, scales, own)
                size += 1
        item_slot = own_slot = begin
        for event in range(log.starts[history], log.starts[history + 1]):
            item = log.items[event]
            if steps[event] < 0 or item >= width:
                continue
            is_another = premises[item_slot] != item
            if is_another:
                item_slot, premises[size], sizes[size], size = size, item, 1, size + 1
            strengths[item_slot] += _strength(factors, _ITEM, levels, scales, event)
            events[item_slot] = event  # the newest stands, and a purchase before any view

            kind = _LOOKED if levels[event, INTEREST] else _AGAIN
            if premises[own_slot] != kind * width + item:
                own_slot, premises[size], size = size, kind * width + item, size + 1
            strengths[own_slot] += _strength(factors, kind, levels, scales, event)
            events[own_slot] = event
            sizes[own_slot] += 1

            strength = _strength(factors, _CONCEPT, levels, scales, event)
            for concept in concepts[concept_starts[item] : concept_starts[item + 1]]:
                if slots[concept] <= begin:
                    slots[concept], premises[size], size = size, 3 * width + concept, size + 1
                slot = slots[concept]
                strengths[slot] += strength
                sizes[slot] += int(is_another)
                if strength >= largest[slot]:
                    largest[slot], events[slot] = strength, event
        ends[history + 1] = size
    return Fired(ends, premises[:size], strengths[:size], events[:size], sizes[:size])


@tiered_inline
def _strength(factors: Floats, kind: int, levels: Levels, scales: Floats, row: int) -> float:
    strength = scales[row] if len(scales) else 1.0
    for factor in range(levels.shape[1]):
        strength *= factors[kind, factor, levels[row, factor]]
    return float(strength)
