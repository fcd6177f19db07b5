"""Which events a model is built from: `--since` picks the recent, `--min-rating` the crosses."""

import time
from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Events
from fcarec.errors import UsageError
from fcarec.lattice.context import Context
from fcarec.model.settings import BuildSettings

_DAY = 86_400


@dataclass(frozen=True)
class Crosses:
    context: Context
    users: Codes  # the user behind each of its rows


def recent(events: Events, settings: BuildSettings) -> Events:
    """The same users, without their events from before `since` or without a time."""
    if settings.since is None:
        return events
    if events.times is None:
        raise UsageError(
            "--since needs times, and there are none.", "Run `fcarec build` without it."
        )
    # A span counts back from the newest event, but not from a mistyped year in the future.
    past = events.times[events.times <= time.time() + _DAY]
    newest = past.max() if len(past) else np.nanmax(events.times)
    return events.keep(events.times >= (settings.cutoff(float(newest)) or 0.0))


def crosses(recent_events: Events, settings: BuildSettings) -> Crosses:
    """Under `since`, idle users are left out, so that a share is a share of the active ones."""
    rows = recent_events.crosses(settings.min_rating)
    if settings.since is None:
        return Crosses(Context(rows), np.arange(len(rows), dtype=np.int32))
    active = np.flatnonzero(recent_events.rows.sizes).astype(np.int32)
    return Crosses(Context(rows.take(active)), active)
