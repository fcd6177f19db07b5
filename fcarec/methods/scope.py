"""Which events a model is built from: `--since` picks the recent, `--min-rating` the crosses."""

import math
import time
from dataclasses import dataclass, replace

import numpy as np

from fcarec.arrays import Codes, Events
from fcarec.arrays.events import DAY
from fcarec.errors import Option, UsageError
from fcarec.lattice.context import Context
from fcarec.model.settings import BuildSettings

_BUILD_WITHOUT = "Run `fcarec build` without it."


@dataclass(frozen=True)
class Crosses:
    context: Context
    users: Codes  # the user behind each of its rows


def recent(events: Events, settings: BuildSettings) -> Events:
    """The same users, without their events from before `since` or without a time."""
    if settings.since is None:
        return events
    if events.times is None or not events.calendar:
        raise UsageError([Option("since"), " needs times, and there are none."], _BUILD_WITHOUT)
    start = settings.cutoff(newest_time(events)) or 0.0
    kept, interest = events.keep(events.times >= start), events.interest
    if interest is None or interest.times is None:
        return kept
    return replace(kept, interest=interest.keep(interest.times >= start))


def newest_time(events: Events) -> float:
    """When the newest event was, not counting a mistyped year in the future. NaN without times."""
    if events.times is None:
        return math.nan
    past = events.times[events.times <= time.time() + DAY]
    return float(past.max() if len(past) else np.fmax.reduce(events.times, initial=math.nan))


def crosses(recent_events: Events, settings: BuildSettings) -> Crosses:
    """Users who have nothing are left out, and under `since` those who have nothing recent."""
    rows = recent_events.crosses(settings.min_rating)
    counted = recent_events.counted if settings.since is None else recent_events.rows.sizes > 0
    if counted is None:
        return Crosses(
            Context(rows, recent_events.counted_items), np.arange(len(rows), dtype=np.int32)
        )
    users = np.flatnonzero(counted).astype(np.int32)
    return Crosses(Context(rows.take(users), recent_events.counted_items), users)
