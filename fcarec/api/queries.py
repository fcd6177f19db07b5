"""From a user, a basket and filters to the query that a method takes."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypedDict

import numpy as np

from fcarec.api.names import Id, several
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Events, Mask
from fcarec.errors import UsageError

log = logging.getLogger(__name__)

Ids = Id | Iterable[Id]
Where = str | Iterable[str] | Mapping[str, Ids]
"""`"genre=Comedy"`, several such, or `{"genre": ["Comedy", "Drama"]}`."""


class Filters(TypedDict, total=False):
    where: Where | None  # any of an attribute's values, and all of the attributes
    allow: Ids | None  # only these items
    deny: Ids | None


def history_of(
    snapshot: Snapshot, user: Id | None, items: Ids = (), without: Ids = ()
) -> tuple[Events, int]:
    """A user's events, less `without`, with `items` as a newest order; and the user's code."""
    if user is None:
        code, history = -1, Events(Csr.from_rows([[]], len(snapshot.items)))
    else:
        code = snapshot.users.code(user, also=snapshot.items)
        history = snapshot.history(code)
    if dropped := several(without):
        history = history.keep(~np.isin(history.rows.indices, snapshot.items.codes(dropped)))
    if basket := several(items):
        history = history.with_basket(snapshot.items.codes(basket))
    return history, code


def allowed_items(
    snapshot: Snapshot,
    where: Where | None = None,
    allow: Ids | None = None,
    deny: Ids | None = None,
) -> Mask:
    allowed = snapshot.visible
    for name, values in _conditions(where).items() if where else ():
        having = [snapshot.item_attributes.having(name, value) for value in values]
        allowed = allowed & np.any(having, axis=0)
    if allow is not None:
        allowed = allowed & _listed(snapshot, allow, "allow")
    if deny is not None:
        allowed = allowed & ~_listed(snapshot, deny, "deny")
    return allowed


def at_most(n: int, total: int) -> int:
    """How many rows a limit asks for; 0 is all."""
    if n < 0:
        raise UsageError(f"The limit is {n}.", "Give a number of rows, or 0 for all.")
    return min(n or total, total)


def window(n: int, offset: int, total: int) -> slice:
    if offset < 0:
        raise UsageError(f"The offset is {offset}.", "It must be 0 or more.")
    return slice(offset, offset + at_most(n, total))


def _conditions(where: Where) -> dict[str, list[str]]:
    if isinstance(where, Mapping):
        return {name: several(values) for name, values in where.items()}
    conditions = defaultdict(list)
    for condition in several(where):
        name, equals, value = condition.partition("=")
        if not equals:
            raise UsageError(f"The filter is {condition!r}.", "Write it like genre=Comedy.")
        conditions[name.strip().casefold()].append(value)
    return conditions


def _listed(snapshot: Snapshot, names: Ids, which: str) -> Mask:
    """A stock list may well hold items that nobody has bought yet, so those are no error."""
    marks = np.zeros(len(snapshot.items), np.bool_)
    unknown = []
    for name in several(names):
        marks[matches := snapshot.items.matches(name)] = True
        if not matches:
            unknown.append(name)
    if unknown:
        log.info(
            "Not in the ratings: %d on the %s list, such as %r.", len(unknown), which, unknown[0]
        )
    return marks
