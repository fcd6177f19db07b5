"""Adds arriving events to the histories of their users and items.

Events are a multiset: a file adds only the copies of an event that are not there yet.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fcarec.store.draft import Draft
from fcarec.store.statements import statement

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
    fill = {
        "columns": ", ".join([*present, "file", "position"]),
        "order": ", ".join([*(name for name in ("time", "step") if name in staged), "position"]),
        "is_interest": str(interest),
    }
    ((count,),) = draft.rows("merge/arrivals", fill)
    draft.rows("merge/arriving", _cells(draft))
    return bool(count)


def _cells(draft: Draft) -> dict[str, str]:
    present = draft.columns("arrivals")
    return {column: column if column in present else "NULL" for column in _COLUMNS.values()}


def add(draft: Draft, table: str, batch: int) -> Added:
    """Merge what has just arrived into a table of events."""
    if not draft.count(table) and draft.rows("merge/is_in_order", {"rows": "arriving"})[0][1]:
        return _add_first(draft, table, batch)
    fill = {"events": table}
    draft.rows("merge/contested", fill)
    draft.rows("merge/settled", fill, batch=batch)
    ((arrived, events, pairs),) = draft.rows("merge/counts", batch=batch)
    if events:
        draft.rows("merge/events", fill, batch=batch)
    draft.drop("arrivals", "contested", "settled")
    return Added(events, pairs, arrived - events)


def _add_first(draft: Draft, table: str, batch: int) -> Added:
    """With nothing to compare them to, the sorted arrivals lack only their ages."""
    ages, source = ages_of(draft.arrays("merge/pairs")["pair"]), f"first_{table}"
    cells, repeats = _cells(draft), int(np.count_nonzero(ages))
    draft.execute(f"DROP TABLE IF EXISTS temp.main.{source}")
    if repeats:
        draft.scratch("ages", age=ages)
        draft.execute(f"CREATE TEMP TABLE {source} AS FROM arrivals POSITIONAL JOIN ages")
        draft.drop("arrivals")
    else:
        draft.execute(f"ALTER TABLE arrivals RENAME TO {source}")
    define_first(draft, table, source, cells | {"age": "age" if repeats else "0"}, batch)
    return Added(len(ages), len(ages) - repeats)


def ages_of(pairs: NDArray[np.int64]) -> NDArray[np.int32]:
    """For each of the sorted pairs, how many equal ones follow it."""
    ages = np.zeros(len(pairs), np.int32)
    older = np.flatnonzero(pairs[1:] == pairs[:-1])
    last = older[np.diff(older, append=-1) != 1]  # of each run
    ages[older] = last[last.searchsorted(older)] + 1 - older
    return ages


def define_first(draft: Draft, table: str, source: str, cells: dict[str, str], batch: int) -> None:
    """Let sorted rows stand for an empty table of events. `cells` is SQL for the columns."""
    fill = dict.fromkeys(_COLUMNS.values(), "NULL") | cells
    draft.define(table, statement("merge/first_events").format(source=source, batch=batch, **fill))
