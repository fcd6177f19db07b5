"""Each user's events in time. The lines of one order are one step."""

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Offsets


def steps_ago(events: Events) -> Codes:
    """For each event, how many later moments its user has.

    Events at one moment are one step, so equal times need no order.
    """
    rows = events.rows
    if events.times is None or not len(rows.indices):
        return np.zeros(len(rows.indices), np.int32)
    times = moments(events)
    order = by_user(rows, np.argsort(-times))
    times = times[order]
    changes = np.zeros(len(order) + 1, np.int32)
    np.cumsum(times[1:] != times[:-1], out=changes[1:-1])
    steps = np.empty(len(order), np.int32)
    steps[order] = changes[:-1] - changes[rows.indptr[:-1]].repeat(rows.sizes)
    return steps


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
    return latest[groups]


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
