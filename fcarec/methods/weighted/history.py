"""How strongly each item of a history speaks: by its rating, and by how long ago it was."""

import numpy as np

from fcarec.arrays import Events, Floats
from fcarec.arrays.weights import Weights
from fcarec.methods.weighted.settings import WeightedSettings
from fcarec.methods.weighted.timeline import steps_ago

_WEAKEST = 0.05
_REORDER_HALF_LIFE = 6.0  # steps


def rating_factors(deviations: Floats, slope: float, spread: float) -> Floats:
    """1 for an unrated event or one at its user's mean; more above the mean, less below."""
    factors: Floats = 1 + slope / spread * np.minimum(deviations, spread)
    return np.maximum(factors, _WEAKEST)


class History:
    """A block of histories as premises: one entry for each item that the weights know."""

    def __init__(self, events: Events, weights: Weights, settings: WeightedSettings) -> None:
        self._events, self._weights = events, weights
        kept = events.is_newest
        if events.rows.width > weights.width:
            kept = kept & (events.rows.indices < weights.width)
        self._kept = slice(None) if kept.all() else kept
        self.rows = events.rows if isinstance(self._kept, slice) else events.rows.keep(kept)

        self.by_rating: Floats | None = None
        if events.ratings is None:
            self.liked = np.ones(len(self.rows.indices), np.bool_)
        else:
            deviations = events.deviations[self._kept]
            self.liked = deviations >= 0
            self.by_rating = rating_factors(deviations, settings.rating, weights.spread)

        self.by_recency: Floats | None = None
        if events.times is not None and settings.fade is not None:
            self.steps = steps_ago(events)[self._kept]
            self.by_recency = settings.fade / (settings.fade + self.steps)

    def strengths(self) -> Floats:
        strengths = np.ones(len(self.liked)) if self.by_rating is None else self.by_rating
        return strengths if self.by_recency is None else strengths * self.by_recency

    def reorders(self) -> Floats:
        """What each item gives itself: its repeat rate for each of its events, the old less."""
        events = self._events
        pairs = events.is_newest.cumsum(dtype=np.int64) - events.is_newest
        faded = np.bincount(pairs, 0.5 ** (steps_ago(events) / _REORDER_HALF_LIFE))
        rates = self._weights.repeat_rates[self.rows.indices]
        reorders: Floats = rates * faded[pairs[self._kept]] * self.liked
        return reorders
