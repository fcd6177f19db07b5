"""The verbs on attributes: their themes in a concept, across the lattice, and with each other."""

import numpy as np

from fcarec.arrays import Codes, Csr
from fcarec.arrays.attributes import Attributes
from fcarec.lattice import themes
from fcarec.library.handle import Handle
from fcarec.library.queries import window
from fcarec.library.snapshot import Snapshot
from fcarec.model.concepts import Theme, ThemePair, ThemePath
from fcarec.model.listing import Page

_THEMES = 8
_PAIRED_LABELS = 200  # the most common on each side; pairs grow as their square


def themes_of(attributes: Attributes, group: Codes) -> tuple[Theme, ...]:
    found = themes.enriched(attributes.rows, group)
    top = (found.labels[:_THEMES].tolist(), found.counts.tolist(), found.lifts.tolist())
    return tuple(
        Theme(*attributes.labels[label], count, len(group), lift)
        for label, count, lift in zip(*top, strict=False)
    )


def theme_paths(db: Handle, n: int = 20, *, attribute: str | None = None) -> Page[ThemePath]:
    """Which item attributes gather along which paths of the stored lattice."""
    snapshot = db.snapshot()
    lattice, attributes = snapshot.lattice, _only(snapshot.item_attributes, attribute)
    labels = attributes.rows.take(np.arange(lattice.intents.width))
    holders = themes.shared_labels(lattice.intents, labels).transposed
    found = np.flatnonzero(holders.sizes)
    # By chance, a concept of k items shares a label with the k-th power of the label's share.
    in_use = np.flatnonzero(lattice.intents.column_counts())
    shares = labels.take(in_use).column_counts()[found] / max(len(in_use), 1)
    sizes, times = np.unique(lattice.intents.sizes[lattice.intents.sizes > 1], return_counts=True)
    lifts = holders.sizes[found] / np.maximum(shares[:, None] ** sizes @ times, 1e-9)
    order = np.argsort(
        -np.sign(lifts - 1) * themes.surprise(holders.sizes[found], lifts), kind="stable"
    )

    def described(place: int) -> ThemePath:
        concepts = holders.row(found[place])
        path = themes.longest_path(lattice.narrower, concepts)
        intents = tuple(snapshot.items.of(lattice.intents.row(concept)) for concept in path)
        return ThemePath(
            *attributes.labels[found[place]], len(concepts), float(lifts[place]), intents
        )

    return Page(map(described, order[window(n, 0, len(order))].tolist()), len(order))


def theme_pairs(db: Handle, n: int = 20, *, attribute: str | None = None) -> Page[ThemePair]:
    """Which attributes go together: genre with genre, or genre with age band.

    A user goes for a genre when it has a larger share of their liked items than of everyone's.
    """
    snapshot = db.snapshot()
    goes_for, traits = tastes(snapshot, attribute), snapshot.user_attributes
    found: list[tuple[float, ThemePair]] = []
    for others in (goes_for, traits):
        left, right = _commonest(goes_for.rows), _commonest(others.rows)
        both = (goes_for.rows.matrix()[:, left].T @ others.rows.matrix()[:, right]).toarray()
        expected = np.outer(
            goes_for.rows.transposed.sizes[left], others.rows.transposed.sizes[right]
        )
        lifts = both.astype(np.float64) * len(goes_for.rows) / expected
        wanted = (lifts > 1) & (both > 1) & ((others is traits) | (left[:, None] < right))
        surprises = themes.surprise(both[wanted], lifts[wanted])
        for surprise, (a, b) in zip(surprises.tolist(), np.argwhere(wanted), strict=True):
            names = (*goes_for.labels[left[a]], *others.labels[right[b]])
            found.append((-surprise, ThemePair(*names, int(both[a, b]), float(lifts[a, b]))))
    found.sort(key=lambda pair: pair[0])
    return Page((pair for _, pair in found[window(n, 0, len(found))]), len(found))


def tastes(snapshot: Snapshot, attribute: str | None) -> Attributes:
    """The item attributes that each user goes for."""
    attributes, ratings = _only(snapshot.item_attributes, attribute), snapshot.recent.newest
    liked = ratings.rows.keep(ratings.liked)
    return Attributes(
        attributes.labels, themes.reached_labels(liked, attributes.rows, unusually=True)
    )


def _only(attributes: Attributes, name: str | None) -> Attributes:
    return attributes if name is None else attributes.only(name)


def _commonest(labels: Csr) -> Codes:
    counts = labels.transposed.sizes
    commonest = np.argsort(-counts, kind="stable")[:_PAIRED_LABELS]
    return commonest[counts[commonest] > 0].astype(np.int32)
