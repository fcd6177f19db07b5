"""How many items users have, and how they rate, as the columns of a chart."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from fcarec.arrays import Events, Mask, Offsets
from fcarec.model.recommendations import MIN_USERS

_SIZE_EDGES = (1, 2, 3, 6, 11, 21, 51, 101, 251)
_MOST_RATINGS = 11  # a scale with more values is cut into ranges
_RATING_RANGES = 8


@dataclass(frozen=True)
class Column:
    label: str
    value: int
    part: int = 0  # how much of the value is drawn in a second colour
    is_partial: bool = False  # a period that the data covers only in part


def presence(events: Events, classes: Offsets, count: int) -> Mask:
    """By user and class, whether the user has an event there. Class -1 is none."""
    present = np.zeros((len(events), count + 1), np.bool_)
    present[events.rows.owners(), classes] = True
    return present[:, :count]


def sizes(events: Events) -> list[Column]:
    """Users by their number of different items."""
    classes = np.searchsorted(_SIZE_EDGES, events.newest.rows.sizes, side="right")
    users = np.bincount(classes, minlength=len(_SIZE_EDGES) + 1)[1:]
    labels = [
        f"{low}–{high - 1}" if high > low + 1 else str(low) for low, high in pairwise(_SIZE_EDGES)
    ]
    return _columns([*labels, f"{_SIZE_EDGES[-1]}+"], users, users)


def ratings(events: Events) -> list[Column]:
    """Ratings by their value."""
    newest = events.newest
    if newest.ratings is None or not (is_rated := ~np.isnan(newest.ratings)).any():
        return []
    edges = np.unique(newest.ratings[is_rated])
    labels = [f"{value:g}" for value in edges[: _MOST_RATINGS + 1]]
    if len(edges) > _MOST_RATINGS:
        edges = np.linspace(edges[0], edges[-1], _RATING_RANGES + 1)
        edges, labels = edges[:-1], [f"{a:.3g} to {b:.3g}" for a, b in pairwise(edges)]
    classes = np.where(is_rated, np.searchsorted(edges, newest.ratings, side="right") - 1, -1)
    users = presence(newest, classes, len(edges)).sum(axis=0)
    return _columns(labels, np.bincount(classes[is_rated], minlength=len(edges)), users)


def _columns(labels: list[str], values: Offsets, users: Offsets) -> list[Column]:
    """From the first column with enough users to the last. One with too few is left empty."""
    shown = np.flatnonzero(users >= MIN_USERS)
    places = range(shown[0], shown[-1] + 1) if len(shown) else ()
    return [Column(labels[place], int(values[place]) * (place in shown)) for place in places]
