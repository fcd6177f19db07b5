"""The verbs on attributes: their themes in a concept, across the lattice, and with each other."""

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.queries import window
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes
from fcarec.arrays.attributes import Attributes
from fcarec.lattice import themes
from fcarec.model.concepts import Theme, ThemePair, ThemePath
from fcarec.model.listing import Page

_THEMES = 8


def item_themes(snapshot: Snapshot, intent: Codes) -> tuple[Theme, ...]:
    attributes = snapshot.item_attributes
    return _themes(attributes, themes.of_items(attributes.rows, intent), len(intent))


def user_themes(snapshot: Snapshot, users: Codes) -> tuple[Theme, ...]:
    """Against the users of the context, which leaves out the idle."""
    attributes = snapshot.user_attributes
    if not attributes.labels:
        return ()
    active = snapshot.crosses.users
    labels = snapshot.once("active users' labels", lambda: attributes.rows.take(active))
    rows = np.flatnonzero(np.isin(active, users, kind="table")).astype(np.int32)
    return _themes(attributes, themes.of_users(labels, rows), len(rows))


def _themes(attributes: Attributes, found: themes.Enrichment, size: int) -> tuple[Theme, ...]:
    return tuple(
        Theme(*attributes.labels[int(label)], int(count), size, float(lift))
        for label, count, lift in zip(
            found.labels[:_THEMES], found.counts, found.lifts, strict=False
        )
    )


def theme_paths(db: Handle, n: int = 20, *, attribute: str | None = None) -> Page[ThemePath]:
    """Which item attributes gather along which paths of the stored lattice."""
    snapshot = db.snapshot()
    lattice, attributes = snapshot.lattice, _only(snapshot.item_attributes, attribute)
    labels = attributes.rows.take(np.arange(lattice.intents.width))
    holders, found = themes.gathered(lattice.intents, labels)

    def described(label: int, lift: float) -> ThemePath:
        path = themes.longest_path(lattice.narrower, concepts := holders.row(label))
        intents = tuple(snapshot.items.of(lattice.intents.row(concept)) for concept in path)
        return ThemePath(*attributes.labels[label], len(concepts), lift, intents)

    page = window(n, 0, len(found.labels))
    rows = map(described, found.labels[page].tolist(), found.lifts[page].tolist())
    return Page(rows, len(found.labels))


def theme_pairs(db: Handle, n: int = 20, *, attribute: str | None = None) -> Page[ThemePair]:
    """Which attributes go together: genre with genre, or genre with age band.

    A user goes for a genre when it has a larger share of their liked items than of everyone's.
    """
    snapshot = db.snapshot()
    goes_for, traits = tastes(snapshot, attribute), snapshot.user_attributes
    names = goes_for.labels + traits.labels
    found = themes.paired(goes_for.rows, traits.rows)

    def described(pair: int, count: int, lift: float) -> ThemePair:
        first, second = divmod(pair, len(names))
        return ThemePair(*names[first], *names[second], count, lift)

    page = window(n, 0, len(found.labels))
    columns = (column[page].tolist() for column in (found.labels, found.counts, found.lifts))
    return Page(map(described, *columns), len(found.labels))


def tastes(snapshot: Snapshot, attribute: str | None) -> Attributes:
    """The item attributes that each user goes for."""
    attributes, ratings = _only(snapshot.item_attributes, attribute), snapshot.recent.newest
    liked = ratings.rows.keep(ratings.liked)
    return Attributes(
        attributes.labels, themes.reached_labels(liked, attributes.rows, unusually=True)
    )


def _only(attributes: Attributes, name: str | None) -> Attributes:
    return attributes if name is None else attributes.only(name)
