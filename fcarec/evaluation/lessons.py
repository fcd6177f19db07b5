"""What `weighted` is to learn from each fold: which queries, and how much each target matters."""

from collections.abc import Iterator, Sequence

import numpy as np

from fcarec.arrays import Mask
from fcarec.evaluation import splits
from fcarec.evaluation.folds import AMPLE_USERS, Fold, returning_users
from fcarec.evaluation.splits import Split
from fcarec.methods.weighted.examples import Lesson
from fcarec.methods.weighted.fitting import Fitter

_NEW = 3.0  # what a target counts that was made to look new, where many items really are
_FEWEST_LAUNCHES = 10  # after a cut; one hit would teach that every item with no sales is hot
_UNLIKED = 0.1  # what a target counts that was rated under its user's mean
_CROWDED = 0.02  # an item with more than this share of a lesson's targets counts less for each
_MOST_EVENTS = 300_000  # in the histories of one lesson
_QUERIES, _REORDER_QUERIES = 5_000, 2_500


def lessons(folds: Sequence[Fold], fitters: Sequence[Fitter]) -> list[Lesson]:
    found: list[Lesson] = []
    of_next_steps = 1 - returning_users(folds) / AMPLE_USERS
    for fold, fitter in zip(folds, fitters, strict=True):
        found += _lessons(fold, fitter, 1.0 if fold.name == "future" else of_next_steps)
    return [lesson for lesson in found if len(lesson.users)]


def _lessons(fold: Fold, fitter: Fitter, weight: float) -> Iterator[Lesson]:
    """A fold's lessons: on items new to the user, on reorders, and on items with no sales."""
    split, allowed = fold.split, np.ones(fold.split.train.rows.width, np.bool_)
    if fold.new_items is not None and fold.whole is not None:
        held = fold.new_items[fold.whole.rows.indices]
        side = splits.against(fold.whole.keep(~held), fold.whole.keep(held))
        are_many = np.count_nonzero(fold.whole.rows.column_counts() == 0) > fold.new_items.sum()
        share = _NEW if are_many else 1.0
        yield _lesson(fitter, side, fold.new_items, False, share, _QUERIES)
        if are_many or fold.name == "future":  # pretended items would overrate the real ones
            allowed = ~fold.new_items
    if weight > 0:
        most = _QUERIES if fold.name == "future" else len(split)
        yield _lesson(fitter, split, allowed, False, weight, most)
    new, every = (len(split.targets(False, seen).indices) for seen in (False, True))
    if every > 1.1 * new:
        yield _lesson(fitter, split, allowed, True, 1.0, _REORDER_QUERIES)


def _lesson(
    fitter: Fitter, split: Split, allowed: Mask, include_seen: bool, weight: float, most: int
) -> Lesson:
    targets, held_out = split.targets(False, include_seen), split.held_out.newest
    entries = held_out.rows.find(targets.owners(), targets.indices)
    gains = np.where(split.liked[entries], 1.0, _UNLIKED) * allowed[targets.indices]
    if held_out.ratings is not None:
        gains[held_out.ratings[entries] <= fitter.guessed.strengths.disliked] = 0
    fewest_launches = _FEWEST_LAUNCHES if split.cut is not None else 0
    is_launch = fitter.items.counts[targets.indices] == 0
    if len(np.unique(targets.indices[is_launch & (gains > 0)])) < fewest_launches:
        gains[is_launch] = 0
    targets, gains = targets.keep(gains > 0), gains[gains > 0]
    # Neither one busy user nor one sudden hit may decide what is learned.
    gains /= np.maximum(targets.row_sums(gains), 1).repeat(targets.sizes) ** 0.6
    crowds = np.bincount(targets.indices, gains)[targets.indices]
    gains *= weight * np.sqrt(np.minimum(_CROWDED * gains.sum() / crowds, 1))

    queries = np.random.default_rng(0).permutation(np.flatnonzero(targets.sizes))[:most]
    queries = queries[np.cumsum(split.histories.rows.sizes[queries]) <= _MOST_EVENTS]
    whole = Lesson(fitter, split.histories, split.users, targets, gains, allowed, include_seen)
    return whole.take(np.sort(queries))
