"""Adds arriving events to the histories of their users and items.

Events are a multiset: a file adds only the copies of an event that are not there yet.
"""

from collections.abc import Collection
from typing import NamedTuple

from fcarec.store.draft import Draft

# A staged column's name, and its name in the file.
_COLUMNS = {name: name for name in ("rating", "time", "step", "quantity", "kind")}
_COLUMNS["order"] = "order_id"


class Added(NamedTuple):
    events: int = 0
    pairs: int = 0  # of user and item, that had no event before
    known: int = 0  # arrivals that were there already


def arrive(draft: Draft, staged: Collection[str], *, interest: bool) -> bool:
    """Code the incoming interest, or else the other events, and say whether there are any."""
    present = [column for name, column in _COLUMNS.items() if name in staged]
    fill = {"columns": ", ".join([*present, "file", "position"]), "is_interest": str(interest)}
    ((count,),) = draft.rows("merge/arrivals", fill)
    absent = dict.fromkeys(_COLUMNS.values(), "NULL")
    draft.rows("merge/arriving", absent | {column: column for column in present})
    return bool(count)


def add(draft: Draft, table: str, batch: int) -> Added:
    """Merge what has just arrived into a table of events."""
    fill = {"events": table}
    ((contested,),) = draft.rows("merge/contested", fill)
    draft.rows("merge/settled", fill, batch=batch)
    ((arrived, events, pairs),) = draft.rows("merge/counts", batch=batch)
    if events:
        is_first = not contested and not draft.count(table)
        draft.rows("merge/first_events" if is_first else "merge/events", fill, batch=batch)
    draft.drop("arrivals", "contested", "settled")
    return Added(events, pairs, arrived - events)
