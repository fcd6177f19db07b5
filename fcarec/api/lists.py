"""The verbs that list what was imported."""

import math
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.handle import Handle
from fcarec.api.names import Id, Names, marks
from fcarec.api.queries import Ids, window
from fcarec.api.snapshot import Snapshot
from fcarec.model.listing import Item, Page, Rating, User
from fcarec.model.search import Texts, folded, matching

_EPOCH = datetime(1970, 1, 1)


def users(
    db: Handle, n: int = 20, *, search: str = "", among: Ids | None = None, offset: int = 0
) -> Page[User]:
    """Users in the natural order of their ids (2 before 10), or in a context's own order;
    `among` keeps only those named.

    `search` looks at ids and at attributes: `"germany"`, `"country=germany"`.
    """
    snapshot = db.snapshot()
    names, attributes = snapshot.users, snapshot.user_attributes
    order = snapshot.once("users in order", lambda: _natural_order(snapshot))
    if among is not None:
        order = order[np.isin(order, names.codes(among))]
    found = _users_matching(snapshot, order, search) if search.strip() else order
    counts = snapshot.user_counts
    page = found[window(n, offset, len(found))].tolist()
    return Page((User(names.ids[u], int(counts[u]), attributes.of(u)) for u in page), len(found))


def items(db: Handle, n: int = 20, *, search: str = "", offset: int = 0) -> Page[Item]:
    """Items, the most popular first or in a context's order. `search` looks at ids and titles."""
    snapshot = db.snapshot()
    names, counts, attributes = snapshot.items, snapshot.item_counts, snapshot.item_attributes
    rank = np.zeros_like(counts) if snapshot.kind == "context" else counts
    order = snapshot.once("items in order", lambda: np.argsort(-rank, kind="stable"))
    found = order
    if search.strip():
        found = _exact_first(names, order[names.search(search)[order]], search)
    rows = (
        Item(names.ids[item], names.titles[item], int(counts[item]), attributes.of(item))
        for item in found[window(n, offset, len(found))].tolist()
    )
    return Page(rows, len(found))


def history(db: Handle, user: Id, n: int = 0) -> Page[Rating]:
    """A user's ratings: the newest first, then the highest."""
    snapshot = db.snapshot()
    own, names = snapshot.history(snapshot.users.code(user)).newest, snapshot.items
    unknown = np.full(len(own.rows.indices), np.nan)
    ratings = unknown if own.ratings is None else own.ratings
    times = unknown if own.times is None else own.times
    order = np.lexsort((-ratings, -times))[window(n, 0, len(unknown))]
    columns = (column[order].tolist() for column in (own.rows.indices, ratings, times, own.liked))
    rows = (
        Rating(
            item=names.ids[item],
            title=names.titles[item],
            rating=None if math.isnan(rating) else rating,
            time=_moment(time) if own.calendar else None,
            liked=liked,
        )
        for item, rating, time, liked in zip(*columns, strict=True)
    )
    return Page(rows, len(unknown))


def title(db: Handle, item: str) -> str:
    """An item's title; its id where it has none."""
    return db.snapshot().items.title(item)


def attributes(db: Handle) -> dict[str, dict[str, int]]:
    """Each item attribute's values, the most common first, with how many items have each."""
    known = db.snapshot().item_attributes
    counts = known.rows.column_counts()
    found: dict[str, dict[str, int]] = {name: {} for name in known.names}
    for label in np.argsort(-counts, kind="stable").tolist():
        name, value = known.labels[label]
        found[name][value] = int(counts[label])
    return found


def _moment(seconds: float) -> str | None:
    return None if math.isnan(seconds) else (_EPOCH + timedelta(seconds=seconds)).isoformat()


def _natural_order(snapshot: Snapshot) -> NDArray[Any]:
    """Sorting text by length puts u2 before u10. A context's codes are in its own order already."""
    ids = snapshot.users.ids
    numbered = snapshot.kind != "context" and all(name[-1:].isdecimal() for name in ids)
    lengths = np.fromiter(map(len, ids), np.int64) if numbered else np.zeros(len(ids))
    return np.argsort(lengths, kind="stable")


def _users_matching(snapshot: Snapshot, order: NDArray[Any], search: str) -> NDArray[Any]:
    """Those found by their id come before those found by an attribute."""
    ids, known = snapshot.users.texts, snapshot.user_attributes
    labels = snapshot.once("user labels", lambda: Texts(map("=".join, known.labels)))

    def having(found: set[int]) -> set[int]:
        return set(known.rows.transposed.take(np.array(list(found), np.int64)).indices.tolist())

    matches = matching(
        search,
        lambda word: ids.holding(word) | having(labels.starting(word)),
        lambda word: ids.near(word) | having(labels.near(word)),
    )
    found = order[marks(matches, len(snapshot.users))[order]]
    by_id = marks(ids.holding(folded(search).strip()), len(snapshot.users))[found]
    return _exact_first(snapshot.users, np.append(found[by_id], found[~by_id]), search)


def _exact_first(names: Names, found: NDArray[Any], search: str) -> NDArray[Any]:
    exact = names.exactly(search.strip())
    return np.append(found[found == exact], found[found != exact])
