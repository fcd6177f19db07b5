"""The slices that `build` holds out to choose by."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.random import Generator

from fcarec.arrays import Codes, Csr, Events, Floats, Offsets
from fcarec.evaluation import splits
from fcarec.evaluation.metrics import Outcome
from fcarec.evaluation.splits import Split

LIST_LENGTH = 10

_SEED = 1_982  # any but `evaluate`'s
_SHARE = 0.2  # of a history
_LIKED_SHARE = 1 / 3
_LATEST = 5  # at most, where there are times
_FEWEST_QUERIES, _FEWEST_TARGETS = 20, 50
_MOST_QUERIES, _MOST_QUERY_EVENTS = 12_000, 400_000
_MOST_EVENTS = 4_000_000
_MOST_FOLDS = 6
_EVENTS_FOR_FOLDS, _PAIRS_FOR_FOLDS = 450_000, 160_000_000


class Fold:
    def __init__(self, split: Split) -> None:
        self.split = split

    @cached_property
    def _targets(self) -> tuple[Csr, Csr]:
        return self.split.targets(liked=False), self.split.targets(liked=True)

    def gains(self, lists: Codes) -> Floats:
        """Each query's nDCG: in part with every held-out item a hit, in part only the liked."""
        every, liked = self._targets
        gains = Outcome(lists, every).ndcg
        if len(liked.indices) == len(every.indices):
            return gains
        return (1 - _LIKED_SHARE) * gains + _LIKED_SHARE * Outcome(lists, liked).ndcg


def folds(events: Events) -> list[Fold]:
    """Held-out slices: the latest events where there are times. Too little data gives none."""
    rng = np.random.default_rng(_SEED)
    events = _affordable(events, rng)
    timed = splits.has_times(events)
    split = _split(events, timed, rng)
    if split is None and events.orders is not None:
        return folds(replace(events, orders=None, times=None))  # too few order twice
    found: list[Fold] = []
    while split is not None:
        found.append(Fold(split))
        if len(found) == _fold_count(events.rows.sizes):
            break
        split = _split(split.train if timed else events, timed, rng)  # timed ones look further back
    return found


def _fold_count(sizes: Offsets) -> int:
    """Small data is noisy, and cheap to fit again."""
    events, pairs = sizes.sum() + 1, (sizes**2).sum() + 1
    return int(np.clip(min(_EVENTS_FOR_FOLDS // events, _PAIRS_FOR_FOLDS // pairs), 1, _MOST_FOLDS))


def _affordable(events: Events, rng: Generator) -> Events:
    """A sample of the users, so that the cost of validating stops growing with the data."""
    if len(events.rows.indices) <= _MOST_EVENTS:
        return events
    users = rng.permutation(len(events))
    count = np.searchsorted(np.cumsum(events.rows.sizes[users]), _MOST_EVENTS) + 1
    return events.take(np.sort(users[:count]))


def _split(events: Events, timed: bool, rng: Generator) -> Split | None:
    """Only a sample of the users gives up events, so that the rest are fitted whole."""
    sizes = events.rows.sizes
    quotas = splits.shares_of(sizes, _SHARE, rng) * (sizes > 1)
    willing = rng.permutation(np.flatnonzero(quotas))
    affordable = int(np.searchsorted(np.cumsum(sizes[willing]), _MOST_QUERY_EVENTS))
    quotas[willing[np.clip(affordable, _MOST_QUERIES // 6, _MOST_QUERIES) :]] = 0
    if timed:
        split = splits.latest(events, np.minimum(quotas, _LATEST), rng)
    else:
        split = splits.random(events, quotas, rng)
    targets = split.targets(liked=False).sizes
    if np.count_nonzero(targets) < _FEWEST_QUERIES or targets.sum() < _FEWEST_TARGETS:
        return None
    return split.take(np.flatnonzero(targets))
