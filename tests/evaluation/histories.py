"""Small event logs, drawn at random or generated."""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st

from fcarec.arrays import Csr, Events

WIDTH = 12


class Event(NamedTuple):
    item: int
    rating: float | None = None
    time: float | None = None
    order: int = 0


def histories(min_users=1, max_users=5):
    """A log for each user, with repeats, equal times, orders, and values partly missing."""
    event = st.builds(
        Event,
        st.integers(0, WIDTH - 1),
        st.sampled_from([None, 1.0, 2.5, 4.0, 5.0]),
        st.sampled_from([None, 1.0, 2.0, 3.0, 4.0, 9.0]),
        st.sampled_from([0, 0, 0, 1, 2]),
    )
    log = st.lists(event, max_size=9).map(in_order)
    return st.lists(log, min_size=min_users, max_size=max_users)


def in_order(log):
    return sorted((Event(*event) for event in log), key=lambda e: (e.item, e.time or 0))


def events_of(logs, width=WIDTH):
    logs = [in_order(log) for log in logs]
    flat = [event for log in logs for event in log]
    ratings, times = (np.array([event[field] for event in flat], float) for field in (1, 2))
    orders = np.array([event.order for event in flat], np.int64)
    return Events(
        Csr.from_rows([[event.item for event in log] for log in logs], width),
        None if np.isnan(ratings).all() else ratings,
        None if np.isnan(times).all() else times,
        orders if orders.any() else None,
    )


def moment(event, log):
    lines = [line for line in log if line.order == event.order] if event.order else [event]
    return max(line.time or 0 for line in lines)


def tastes(users=240, seed=0):
    """Generated logs: each user has six of one group's ten items, and one of any forty."""
    rng = np.random.default_rng(seed)
    items = [
        {*(rng.permutation(10)[:6] + user % 4 * 10), rng.integers(40)} for user in range(users)
    ]
    return [[Event(int(item)) for item in own] for own in items]


def serials(users=240, seed=0):
    """Generated logs: each user watches eight episodes of sixty in turn, under shuffled codes."""
    rng = np.random.default_rng(seed)
    codes = rng.permutation(60).tolist()
    starts = rng.integers(60, size=users)
    return [[Event(codes[(s + k) % 60], None, k + 1.0) for k in range(8)] for s in starts]


def fashions(users=400, seed=0):
    """Generated logs over 200 days. Two tastes each have thirty items, in fashion one by one."""
    rng = np.random.default_rng(seed)
    logs = []
    for user in range(users):
        days = rng.uniform(0, 200, 10)
        places = np.clip(days * 0.15 + rng.normal(size=10), 0, 29).astype(int)
        bought = dict(zip((2 * places + user % 2).tolist(), days.tolist(), strict=True))
        logs.append([Event(item, None, 1.6e9 + day * 86_400) for item, day in bought.items()])
    return logs
