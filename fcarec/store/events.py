"""Events out of the file, as arrays. A slice of the file means what the whole does."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from fcarec.arrays import Csr, Events, Mask
from fcarec.arrays.events import INTERESTS
from fcarec.errors import LimitError, option
from fcarec.machine import memory_limit
from fcarec.store.file import Store

_EVERY_BATCH = 2**31 - 1
_BYTES_AN_EVENT = 200  # at the peak of a build
_BYTES_A_LOOK = 60  # for a view, cart or wish, which no lattice is mined from

_RATING = "coalesce(rating, 'nan'::DOUBLE) AS rating"
_TIME = "coalesce(epoch(time), 'nan'::DOUBLE) AS time"
_STEP = "coalesce(step::DOUBLE, 'nan'::DOUBLE) AS time"
_ORDER = "if(order_id IS NULL, 0, (hash(order_id) >> 1)::BIGINT | 1) AS order_key"
_KIND = f"(list_position({list(INTERESTS)}, kind) - 1)::TINYINT AS kind"


class _Filled(NamedTuple):
    """What a whole table has, which decides the arrays of any part of it."""

    events: bool
    ratings: bool
    times: bool
    steps: bool
    orders: bool


def load(store: Store, users: range, items: int, batch: int = _EVERY_BATCH) -> Events:
    """A row for each of these users, from the imports up to `batch`."""
    if len(users) > 1:
        _check_room(store)
    own, looks = (_filled(store, table, batch) for table in ("coded_events", "coded_interest"))
    calendar = _timing(own, looks) != "step"

    def read(table: str, filled: _Filled, *more: str) -> Events:
        wanted = {_RATING: filled.ratings, _ORDER: filled.orders}
        wanted |= {_TIME: filled.times} if calendar else {_STEP: filled.steps}
        cells = ["user_code", "item_code", *filter(wanted.get, wanted), *more]
        fill = {"events": table, "columns": ", ".join(cells)}
        found = store.arrays(
            "load/events", fill, first=users.start, last=users.stop - 1, batch=batch
        )
        indptr = found["user_code"].searchsorted(np.arange(users.start, users.stop + 1, dtype="i4"))
        rows = Csr(indptr, found["item_code"], items)
        ratings, times, orders, kinds = map(found.get, ("rating", "time", "order_key", "kind"))
        return Events(rows, ratings, times, orders, kinds, calendar=calendar)

    events = read("coded_events", own)
    interest = read("coded_interest", looks, _KIND) if looks.events else None
    counted = events.rows.sizes > 0
    counted[store.arrays("load/declared_users", first=users.start, stop=users.stop)["place"]] = True
    return replace(
        events,
        interest=interest,
        counted=None if counted.all() else counted,
        counted_items=_counted_items(store, items, None if batch == _EVERY_BATCH else events),
    )


def _counted_items(store: Store, items: int, earlier: Events | None) -> Mask | None:
    """The stored counts are today's, so an earlier state is counted from its events."""
    counted = np.ones(items, np.bool_)
    found = store.arrays("load/uncounted_items", items=items, ignore_counts=earlier is not None)
    counted[found["code"]] = False
    if earlier is not None:
        counted[earlier.rows.indices] = True
    return None if counted.all() else counted


def _filled(store: Store, table: str, batch: int) -> _Filled:
    return _Filled(*store.rows("load/filled", {"events": table}, batch=batch)[0])


def timing(store: Store) -> Literal["time", "step"] | None:
    """What orders the stored events, if anything does."""
    return _timing(*(_filled(store, t, _EVERY_BATCH) for t in ("coded_events", "coded_interest")))


def _timing(*tables: _Filled) -> Literal["time", "step"] | None:
    if any(table.times for table in tables):
        return "time"
    return "step" if any(table.steps for table in tables) else None


def _check_room(store: Store) -> None:
    count, looks = store.count("coded_events"), store.count("coded_interest")
    needed, room = count * _BYTES_AN_EVENT + looks * _BYTES_A_LOOK, memory_limit()
    if room and needed > room:
        raise LimitError(
            f"{count + looks:,} events need about {needed / 1e9:.1f} GB of memory,"
            f" and {room / 1e9:.1f} GB may be used here.",
            f"Use a larger machine, or import only the recent ones with {option('replace', True)}.",
        )


def shape(store: Store) -> tuple[int, int]:
    """How many users and items have a code."""
    return store.count("users"), store.count("items")
