"""The slices that `build` holds out, to learn from and to choose by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from fcarec.arrays import Events, Mask, Offsets
from fcarec.evaluation import splits
from fcarec.evaluation.splits import Split
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.methods.weighted.timeline import moments

_SEED = 1_982  # any but `evaluate`'s
_WINDOW, _STRIDE = 0.06, 0.04  # shares of the events: after a cut, and between two cuts
_FEWEST_QUERIES, _FEWEST_TARGETS = 20, 50
_WANTED_TARGETS = 12_000  # a large set gives up less, so that its folds resemble the whole
_MOST_QUERIES = 30_000
_MOST_EVENTS, _MOST_PAIRS = 4_000_000, 600_000_000
_MOST_CUTS, _MOST_STEPS = 6, 3  # folds of each kind
_EVENTS_FOR_FOLDS, _PAIRS_FOR_FOLDS = 900_000, 150_000_000
_NEW_ITEMS = 0.05  # the share that is made to look new
AMPLE_USERS = 600  # who return after the cuts; with fewer, next steps are learned from as well


@dataclass(frozen=True, eq=False)
class Fold:
    name: str  # future, latest or random
    split: Split
    new_items: Mask | None = None  # taken out of the training part and the histories
    whole: Events | None = None  # with `new_items`: the events that they were taken from


def folds(events: Events, catalogue: Catalogue) -> list[Fold]:
    """The weeks after a few dates, if there is a calendar; then each user's next step.

    In large data where many return, that is their first step after the date, which spares a fit.
    Without an order of events, a random share stands for the next step. Too little data gives none.
    """
    rng = np.random.default_rng(_SEED)
    events = _affordable(events, rng)
    sizes = events.newest.rows.sizes
    affordable = min(
        _EVENTS_FOR_FOLDS // (sizes.sum() + 1), _PAIRS_FOR_FOLDS // ((sizes**2).sum() + 1)
    )
    count = int(np.clip(affordable, 1, _MOST_CUTS))
    found = _future(events, count)
    if count == 1 and returning_users(found) >= AMPLE_USERS:
        only = _with_new_items(found[0], found[0].split.train, catalogue, rng)
        return [only, Fold("latest", _first_steps(only.split))]
    wanted = 1 if found else min(count, _MOST_STEPS)
    rest = events
    for _ in range(wanted):
        fold = _next_step(rest, catalogue, rng)
        if fold is None and rest is events and events.orders is not None:  # too few order twice
            fold = _next_step(replace(events, orders=None), catalogue, rng, timed=False)
        if fold is None:
            break
        found.append(fold)
        if len(fold.split.held_out.rows.indices) >= _WANTED_TARGETS:
            break
        rest = fold.split.train if fold.name == "latest" else events  # look further back
    return found


def returning_users(found: Sequence[Fold]) -> int:
    future = (fold.split for fold in found if fold.name == "future")
    return sum(int(np.count_nonzero(split.histories.rows.sizes)) for split in future)


def _first_steps(split: Split) -> Split:
    times, rows = moments(split.held_out), split.held_out.rows
    firsts = np.minimum.reduceat(times, rows.indptr[:-1]).repeat(rows.sizes)
    return replace(split, held_out=split.held_out.keep(times == firsts), cut=None)


def _future(events: Events, count: int) -> list[Fold]:
    found = []
    for back in range(count if splits.has_dates(events) else 0):
        start = splits.date_at(events, 1 - _WINDOW - back * _STRIDE)
        end = splits.date_at(events, 1 - back * _STRIDE) if back else np.inf
        split = splits.future(events, start, end)
        if len(split.train.rows.indices) >= _FEWEST_TARGETS and _is_enough(split):
            found.append(Fold("future", split))
    return found


def _next_step(
    events: Events, catalogue: Catalogue, rng: Generator, timed: bool = True
) -> Fold | None:
    """Hold out the last events of a sample of the users, or random ones without times."""
    sizes, timed = events.rows.sizes, timed and splits.has_times(events)
    quotas = _quotas(sizes, timed, rng)
    quotas[rng.permutation(np.flatnonzero(quotas))[_MOST_QUERIES:]] = 0
    if timed:
        split = splits.latest(events, quotas, rng)
    else:
        split = splits.holding(events, splits.some_events(events, quotas, rng), timed=False)
    if not _is_enough(split):
        return None
    return _with_new_items(Fold("latest" if timed else "random", split), events, catalogue, rng)


def _with_new_items(fold: Fold, whole: Events, catalogue: Catalogue, rng: Generator) -> Fold:
    """Hide the sales of a few items, but no bestseller, to learn how new items are ranked."""
    if not len(catalogue.concepts.extents):
        return fold
    split, counts = fold.split, whole.newest.rows.column_counts()
    is_new = (rng.random(len(counts)) < _NEW_ITEMS) & (counts > 0)
    is_new &= counts < np.quantile(counts, 0.95)
    train, histories = (
        part.keep(~is_new[part.rows.indices]) for part in (split.train, split.histories)
    )
    return Fold(fold.name, replace(split, train=train, histories=histories), is_new, whole)


def _quotas(sizes: Offsets, timed: bool, rng: Generator) -> Offsets:
    users = max(int(np.count_nonzero(sizes > 1)), 1)
    if timed:
        most = int(np.clip(_WANTED_TARGETS // users, 1, 5))
        return np.clip(splits.shares_of(sizes, 0.2, rng), 1, most) * (sizes > 1)
    share = float(np.clip(5 * _WANTED_TARGETS / (sizes.sum() + 1), 0.1, 0.2))
    return splits.shares_of(sizes, share, rng) * (sizes > 1)


def _is_enough(split: Split) -> bool:
    targets = split.targets(liked=False, include_seen=True).sizes
    return bool(np.count_nonzero(targets) >= _FEWEST_QUERIES and targets.sum() >= _FEWEST_TARGETS)


def _affordable(events: Events, rng: Generator) -> Events:
    """A sample of the users, so that the cost of validating stops growing with the data."""
    users, sizes = rng.permutation(len(events)), events.newest.rows.sizes
    fits = np.cumsum(sizes[users]) <= _MOST_EVENTS
    fits &= np.cumsum(sizes[users] ** 2) <= _MOST_PAIRS
    if fits.all():
        return events
    is_kept = np.zeros(len(events), np.bool_)
    is_kept[users[fits]] = True
    return replace(events.keep(is_kept.repeat(events.rows.sizes)), counted=is_kept)
