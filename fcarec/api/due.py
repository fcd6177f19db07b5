"""The verbs for reminders. Their `options` are fields of `RecommendOptions`."""

from typing import Any

import numpy as np

from fcarec.api.allowed import allowed_items, excluded_items
from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import at_most, checked_options, visitor_of
from fcarec.api.rows import at, details_of
from fcarec.api.snapshot import Snapshot
from fcarec.arrays.events import DAY
from fcarec.errors import UsageError
from fcarec.jobs import Job, Progress, blocks
from fcarec.methods import scope
from fcarec.methods.habits import Habits, due_habits
from fcarec.methods.variety import is_excluded
from fcarec.model.options import RecommendOptions
from fcarec.model.recommendations import Reminder, UserList
from fcarec.model.rows import Block, Rows, rows_of
from fcarec.model.text import some

_BLOCK_USERS = 5_000


def due(db: Handle, user: Id, n: int = 0, **options: Any) -> UserList[Reminder]:
    """What a user buys regularly and is due to buy again, counted from the file's newest event."""
    checked, snapshot = checked_options("due", options), db.snapshot()
    reminders = _Reminders(snapshot, n, checked)
    visitor = visitor_of(snapshot, checked, user)
    rows: UserList[Reminder] = UserList()
    if visitor.code >= 0:
        rows += rows_of(Reminder, reminders.block((visitor.code, visitor.code + 1)))
    rows.unknown = visitor.unknown
    return rows


def due_all(
    db: Handle, n: int = 0, *, progress: Progress | None = None, **options: Any
) -> Rows[Reminder]:
    """Every user's reminders, streamed."""
    checked, snapshot = checked_options("due", options), db.snapshot()
    reminders, spans = _Reminders(snapshot, n, checked), blocks(len(snapshot.users), _BLOCK_USERS)
    return Rows(Reminder, Job(progress).map("Finding habits", reminders.block, spans), checked.show)


class _Reminders:
    def __init__(self, snapshot: Snapshot, n: int, options: RecommendOptions) -> None:
        events = snapshot.events
        if events.times is None or not events.calendar:
            hint = "Import purchases with a column of dates."
            raise UsageError("This data has no dates, so nothing can be due.", hint)
        self._snapshot = snapshot
        self._options = options
        self._most = at_most(n, len(snapshot.items))
        self._today = snapshot.once("today", lambda: int(scope.newest_time(events) // DAY))
        self._allowed = allowed_items(snapshot, options)
        self._excluded = excluded_items(snapshot, options)
        details_of(snapshot, options, [])  # an unknown column is an error before any row is made

    def block(self, span: tuple[int, int]) -> Block:
        snapshot, habits = self._snapshot, self._habits(*span)
        items, dates = habits.items.tolist(), habits.last + habits.interval
        facts = habits.purchases.tolist(), habits.interval.tolist(), habits.last.tolist()
        return {
            "user": at(snapshot.users.ids, habits.users.tolist()),
            "item": at(snapshot.items.ids, items),
            "title": at(snapshot.items.titles, items),
            "last": habits.last.astype("datetime64[D]").astype(str).tolist(),
            "interval_days": habits.interval.tolist(),
            "due": dates.astype("datetime64[D]").astype(str).tolist(),
            "count": habits.purchases.tolist(),
            "reason": list(map(self._reason, *facts)),
            "details": details_of(snapshot, self._options, items),
        }

    def _habits(self, start: int, stop: int) -> Habits:
        events = self._snapshot.events.block(start, stop)
        habits = due_habits(events, self._today, self._options.within)
        habits.users[:] += start
        wanted = self._allowed[habits.items]
        if self._excluded is not None:
            wanted &= ~is_excluded(self._excluded, habits.users, habits.items[:, None])[:, 0]
        kept = np.flatnonzero(wanted)
        users = habits.users[kept]
        kept = kept[np.arange(len(kept)) - users.searchsorted(users) < self._most]
        return habits.take(kept)

    def _reason(self, purchases: int, interval: int, last: int) -> str:
        verb, silence = self._snapshot.phrases.words.verb.capitalize(), self._today - last
        pace = "day" if interval == 1 else f"{interval:,} days"
        ago = f"{some(silence, 'day')} ago" if silence else "today"
        return f"{verb} on {purchases:,} dates, about every {pace}; last {ago}"
