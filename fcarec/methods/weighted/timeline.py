"""Each user's events in time. The lines of one order are one step."""

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Offsets
from fcarec.arrays.events import BASKET


def moments(events: Events) -> Floats:
    """Each event's time: for an order's lines that of the latest, and if unknown, long ago."""
    if events.times is None:
        return np.zeros(len(events.rows.indices))
    times: Floats = np.fmax(events.times, -np.inf)
    if events.orders is None:
        return times
    groups = order_groups(events)
    latest = np.full(len(times), -np.inf)
    np.maximum.at(latest, groups, times)
    return np.where(events.orders == BASKET, np.inf, latest[groups])


def order_groups(events: Events) -> Codes:
    """Numbers that are equal for the lines of one user's order, and differ otherwise."""
    size = len(events.rows.indices)
    if events.orders is None:
        return np.arange(size, dtype=np.int32)
    order = by_user(events.rows, np.argsort(events.orders))
    orders = events.orders[order]
    starts = np.ones(size + 1, np.bool_)
    starts[1:-1] = (orders[1:] != orders[:-1]) | (orders[1:] == 0)
    starts[events.rows.indptr] = True
    groups = np.empty(size, np.int32)
    groups[order] = np.cumsum(starts[:-1]) - 1
    return groups


def by_user(rows: Csr, entries: Offsets) -> Offsets:
    """Regroup an ordering of all the entries by user, keeping each user's in that order."""
    if len(rows) == 1:
        return entries
    owners = Csr(rows.indptr, rows.owners()[entries], len(rows))
    return entries[owners.column_order]
