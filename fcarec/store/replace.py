"""Starting the events afresh, and counting what that loses."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from fcarec.store import codes
from fcarec.store.draft import Draft


@dataclass
class Removal:
    before: int = 0  # pairs of user and item that had an event of any kind
    events: int = 0  # those of them that have none now
    users: int = 0  # who had an event and have none now
    items: int = 0


@contextmanager
def replacing(draft: Draft) -> Iterator[Removal]:
    """Remove all events. Once the block has merged new ones, the result says what they lack."""
    draft.rows("merge/old_pairs")
    _clear(draft)
    yield (removal := Removal())
    (counts,) = draft.rows("merge/removed_pairs")
    removal.before, removal.events, removal.users, removal.items = counts
    draft.drop("old_pairs", "old_users", "old_items")


def _clear(draft: Draft) -> None:
    """Remove all events. The catalogue, titles, attributes, the hidden and the forgotten stay."""
    for table in (*codes.EVENT_TABLES, "returned_lines", "numbered_files"):
        draft.empty(table)
    for table in codes.SIDES:
        draft.rows("codes/only_listed", {"table": table})
    codes.recount(draft)
