"""Grades each event of a history: how many steps ago it was, how old, how it was rated and so on.

An event's strength is the product of one learned number for its level of each factor. A disliked
item is passed over, as if it had never been rated, so it cannot raise a score even indirectly.
"""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Events, Floats, Offsets
from fcarec.arrays.events import BASKET, DAY
from fcarec.arrays.weights import Strengths
from fcarec.jit import tiered, tiered_inline

FACTORS = STEPS, AGE, RATING, INTEREST, REPEATS, LENGTH, ORDER_SIZE = range(7)
_FACTOR_COUNT = len(FACTORS)
LEVELS = 24
USUAL_RATING = 5  # the level of a rating at its user's mean, or of none; a level is half a spread

Levels = NDArray[np.uint8]

NO_FLOATS = np.zeros(0)
_NO_ORDERS, _NO_KINDS = np.zeros(0, np.int64), np.zeros(0, np.int8)
_ABSENT = {"ratings": np.nan, "times": np.nan, "orders": np.int64(0), "kinds": np.int8(-1)}


class Log(NamedTuple):
    """`Events` for a kernel. An array that no event has a value for is empty."""

    starts: Offsets
    items: Codes
    ratings: Floats
    times: Floats
    orders: Offsets
    kinds: NDArray[np.int8]  # -1 where the user has the item


class Graded(NamedTuple):
    log: Log
    steps: Codes  # later moments of the same user; -1 for an event that is passed over
    levels: Levels  # by factor: a row for each event, and then one for each user


def grade(events: Events, strengths: Strengths) -> Graded:
    log = log_of(events)
    return grade_log.sized(40 * len(log.items))(
        log, strengths.now, strengths.spread, strengths.disliked
    )


def log_of(events: Events) -> Log:
    """Each user's interest comes among their events, an item's before its ratings or purchases."""
    if events.interest is not None:
        events = _joined(events.interest, events)
    return Log(
        events.rows.indptr,
        events.rows.indices,
        NO_FLOATS if events.ratings is None else events.ratings,
        NO_FLOATS if events.times is None else events.times,
        _NO_ORDERS if events.orders is None else events.orders,
        _NO_KINDS if events.kinds is None else events.kinds,
    )


def steps_ago(events: Events) -> Codes:
    """For each event, the later moments of its user; -1 for a second line of one occasion."""
    neutral = Strengths(NO_FLOATS, math.nan, 1.0, -math.inf)
    return grade(replace(events, interest=None), neutral).steps


def _joined(*parts: Events) -> Events:
    items = np.concatenate([part.rows.indices for part in parts])
    order = np.lexsort((items, np.concatenate([part.rows.owners() for part in parts])))

    def column(name: str) -> NDArray[Any]:
        given = ((getattr(part, name), len(part.rows.indices)) for part in parts)
        filled = [np.full(size, _ABSENT[name]) if each is None else each for each, size in given]
        return np.concatenate(filled)[order]

    starts = np.sum([part.rows.indptr for part in parts], axis=0)
    rows = Csr(starts, items[order], parts[0].rows.width)
    return Events(rows, column("ratings"), column("times"), column("orders"), column("kinds"))


@tiered_inline
def level_of(amount: float) -> int:
    """Two levels for each doubling."""
    return min(int(2 * math.log2(1 + amount)), LEVELS - 1)


@tiered
def grade_log(log: Log, now: float, spread: float, disliked: float) -> Graded:
    steps = np.empty(len(log.items), np.int32)
    levels = np.zeros((len(steps) + len(log.starts) - 1, _FACTOR_COUNT), np.uint8)
    graded = Graded(log, steps, levels)
    for user in range(len(log.starts) - 1):
        first, last, own = log.starts[user], log.starts[user + 1], len(steps) + user
        length, mean = _choose_events(graded, first, last, disliked)
        levels[own, LENGTH], levels[own, RATING] = level_of(length), USUAL_RATING
        moments = np.full(last - first, -np.inf)  # an event without a time is the oldest
        for event in range(first, last):
            if len(log.orders) and log.orders[event] == BASKET:
                moments[event - first] = np.inf
            elif len(log.times) and not math.isnan(log.times[event]):
                moments[event - first] = log.times[event]
            levels[event, LENGTH], levels[event, RATING] = levels[own, LENGTH], USUAL_RATING
            levels[event, INTEREST] = log.kinds[event] + 1 if len(log.kinds) else 0
            if len(log.ratings) and not math.isnan(log.ratings[event] - mean):
                apart = 2 * (log.ratings[event] - mean) / spread
                levels[event, RATING] = int(USUAL_RATING + min(max(apart, -5.0), 4.0) + 0.5)
        levels[own, AGE] = _count_steps(graded, first, moments, now)
    return graded


@tiered
def _choose_events(graded: Graded, first: int, last: int, disliked: float) -> tuple[int, float]:
    """Give step 0 to each event that counts, and -1 to the rest.

    No event of an item counts if its newest rating is a dislike, even a later purchase. Returns
    how many items count, and their mean rating.
    """
    log, steps, levels = graded
    length, rated, total, repeats, verdict = 0, 0, 0.0, 0, math.nan
    for event in range(last - 1, first - 1, -1):
        steps[event] = -1
        is_newest = event == last - 1 or log.items[event] != log.items[event + 1]
        rating = log.ratings[event] if len(log.ratings) else math.nan
        if is_newest:
            verdict, repeats, earlier = rating, 0, event - 1
            while len(log.ratings) and math.isnan(verdict) and earlier >= first:
                if log.items[earlier] != log.items[event]:
                    break
                verdict, earlier = log.ratings[earlier], earlier - 1
        if verdict <= disliked or rating <= disliked:
            continue
        if is_newest:
            length += 1
            if not math.isnan(rating):
                rated, total = rated + 1, total + rating
        elif len(log.kinds) and log.kinds[event] != log.kinds[event + 1]:
            repeats = 0
        elif len(log.orders) and log.orders[event] != 0 and log.orders[event + 1] != 0:
            if log.orders[event] == log.orders[event + 1]:
                continue  # two lines of one order are one occasion
        elif len(log.times) and log.times[event] == log.times[event + 1]:
            continue
        steps[event], levels[event, REPEATS] = 0, level_of(repeats) if repeats else 0
        repeats += 1
    return length, total / rated if rated else math.nan


@tiered
def _count_steps(graded: Graded, first: int, moments: Floats, now: float) -> int:
    """A step is an order, or events of one moment. Returns the newest step's level of age."""
    log, steps, levels = graded
    places, size = np.arange(len(moments)), 0
    if len(log.times) or len(log.orders):
        places = np.argsort(moments)
    for place in places:
        if steps[first + place] == 0:
            places[size] = place
            size += 1
    step = newest_age = 0
    while size:
        begin = size - 1
        while begin:
            this, earlier = places[begin], places[begin - 1]
            order = log.orders[first + this] if len(log.orders) else 0
            is_same_order = order != 0 and order == log.orders[first + earlier]
            if moments[earlier] != moments[this] and not is_same_order:
                break
            begin -= 1
        days = (now - moments[places[size - 1]]) / DAY
        age = level_of(days) if 0 < days < math.inf else 0
        step_level, size_level = level_of(step), level_of(size - begin)
        for at in range(begin, size):
            event = first + places[at]
            steps[event], levels[event, STEPS] = step, step_level
            levels[event, AGE], levels[event, ORDER_SIZE] = age, size_level
        newest_age = newest_age if step else age
        step, size = step + 1, begin
    return newest_age
