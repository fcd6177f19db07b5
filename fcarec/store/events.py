"""Events out of the file, as arrays."""

import numpy as np

from fcarec.arrays import Csr, Events
from fcarec.store.file import Store

_EVERY_BATCH = 2**31 - 1


def load(store: Store, users: range, items: int, batch: int = _EVERY_BATCH) -> Events:
    """A row for each of these users, from the imports up to `batch`."""
    columns = store.arrays("load/events", first=users.start, last=users.stop - 1, batch=batch)
    indptr = columns["user_code"].searchsorted(np.arange(users.start, users.stop + 1, dtype="i4"))
    ratings, times, orders = columns["rating"], columns["time"], columns["order_key"]
    return Events(
        Csr(indptr, columns["item_code"], items),
        None if np.isnan(ratings).all() else ratings,
        None if np.isnan(times).all() else times,
        orders if orders.any() else None,
    )


def shape(store: Store) -> tuple[int, int]:
    """How many users and items have a code."""
    ((users, items),) = store.rows("load/shape")
    return users, items
