"""How strongly each event of a history speaks: by its rating, and by how long ago it was."""

from typing import NamedTuple

import numpy as np

from fcarec.arrays import Codes, Events, Floats, Mask, Offsets
from fcarec.arrays.events import ROUNDING
from fcarec.jit import tiered
from fcarec.methods.weighted.timeline import moments

_WEAKEST = 0.05
_PRIOR_ITEMS = 6  # the length of history at which popularity counts most
_REORDER_HALF_LIFE = 6.0  # steps
_REORDER_WEIGHT = 3.0  # a customer's own habits tell more than the rules that their items fire
_ABSENT = np.zeros(0)


class History(NamedTuple):
    """A value for each event, but `priors` has one for each user."""

    strengths: Floats  # 0 for all but an item's newest event
    liked: Mask  # set only on an item's newest event
    steps: Codes  # later moments of the same user: equal times are one step, and need no order
    priors: Floats  # the empty premise's strength


def weigh(
    events: Events, rating: float = 0.0, spread: float = 1.0, fade: float | None = np.inf
) -> History:
    """Strength is `(1 + rating * min(deviation / spread, 1)) / (1 + steps / fade)`.

    With a fade of None, times are not read and every step is 0.
    """
    size = len(events.rows.indices)
    history = History(
        np.zeros(size), np.zeros(size, np.bool_), np.zeros(size, np.int32), np.zeros(len(events))
    )
    _weigh.sized(10 * size)(
        events.rows.indptr,
        events.rows.indices,
        _ABSENT if events.ratings is None else events.ratings,
        _ABSENT if events.times is None or fade is None else moments(events),
        float(rating),
        float(spread),
        float(fade or np.inf),
        history.strengths,
        history.liked,
        history.steps,
        history.priors,
    )
    return history


def reorders(events: Events, rates: Floats) -> Floats:
    """What a liked item gives itself: its repeat rate for each occasion, the old less."""
    history, items = weigh(events), events.rows.indices
    pairs = events.is_newest.cumsum(dtype=np.int64) - events.is_newest
    faded = np.bincount(pairs, events.is_occasion * 0.5 ** (history.steps / _REORDER_HALF_LIFE))
    known = items < len(rates)
    parts = np.zeros(len(items))
    parts[known] = rates[items[known]] * (faded[pairs] * history.liked)[known]
    return _REORDER_WEIGHT * parts


@tiered
def _weigh(
    starts: Offsets,
    items: Codes,
    ratings: Floats,
    times: Floats,
    rating: float,
    spread: float,
    fade: float,
    strengths: Floats,
    liked: Mask,
    steps: Codes,
    priors: Floats,
) -> None:
    for user in range(len(starts) - 1):
        first, last = starts[user], starts[user + 1]
        if len(times):
            order = np.argsort(times[first:last])
            for at in range(len(order) - 2, -1, -1):
                event, later = first + order[at], first + order[at + 1]
                steps[event] = steps[later] + (times[event] != times[later])

        total, rated, distinct = 0.0, 0, 0
        for event in range(first, last):
            liked[event] = event + 1 == last or items[event + 1] != items[event]
            distinct += int(liked[event])
            if liked[event] and len(ratings) and not np.isnan(ratings[event]):
                total += ratings[event]
                rated += 1
        # Popularity keeps pace with a short history, so that it never drowns a lone item's
        # rules, and then gives way.
        length = max(distinct, 1) / _PRIOR_ITEMS
        priors[user] = 3 * length / (2 + length * length * length)

        for event in range(first, last):
            if liked[event]:
                strength = 1.0
                deviation = ratings[event] - total / rated if rated else 0.0
                if abs(deviation) > ROUNDING:
                    strength = max(1 + rating * min(deviation / spread, 1.0), _WEAKEST)
                    liked[event] = deviation > 0
                strengths[event] = strength / (1 + steps[event] / fade)
