"""Events out of the file, as arrays."""

import numpy as np

from fcarec.arrays import Csr, Events
from fcarec.errors import LimitError
from fcarec.store.file import Store

_EVERY_BATCH = 2**31 - 1
_BYTES_AN_EVENT = 200  # at the peak of a build


def load(store: Store, users: range, items: int, batch: int = _EVERY_BATCH) -> Events:
    """A row for each of these users, from the imports up to `batch`."""
    if len(users) > 1:
        _check_room(store)
    columns = store.arrays("load/events", first=users.start, last=users.stop - 1, batch=batch)
    indptr = columns["user_code"].searchsorted(np.arange(users.start, users.stop + 1, dtype="i4"))
    ratings, times, orders = columns["rating"], columns["time"], columns["order_key"]
    return Events(
        Csr(indptr, columns["item_code"], items),
        None if np.isnan(ratings).all() else ratings,
        None if np.isnan(times).all() else times,
        orders if orders.any() else None,
    )


def _check_room(store: Store) -> None:
    ((count, room),) = store.rows("load/room")
    if count * _BYTES_AN_EVENT > room:
        raise LimitError(
            f"{count:,} events need about {count * _BYTES_AN_EVENT / 1e9:.1f} GB of memory,"
            f" and {room / 1e9:.1f} GB may be used here.",
            "Use a larger machine, or import fewer with --replace, such as only the recent ones.",
        )


def shape(store: Store) -> tuple[int, int]:
    """How many users and items have a code."""
    ((users, items),) = store.rows("load/shape")
    return users, items
