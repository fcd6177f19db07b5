"""Merging new events into the stored ones, and keeping the codes of users and items.

Events are a multiset: a file adds only the copies of an event that are not there yet. A table is
laid over the stored one only if it changes, so that an import of nothing new writes nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from fcarec.jobs import Job
from fcarec.store.draft import Draft
from fcarec.store.statements import statement

_SIDES = {"users": "user", "items": "item"}
_NO_MEMBERS = "SELECT '' AS kind, '' AS id WHERE false"
_SCRATCH = ("newcomers", "arrivals", "contested", "settled")


@dataclass(frozen=True)
class Merged:
    added: int = 0  # new pairs of user and item
    replaced: int = 0  # the other new events
    already_present: int = 0
    overruled: int = 0  # rows that a later file of the same import cancels
    removed: int = 0  # stored events that are now cancelled
    changed: bool = False


def merge(
    draft: Draft, events: Sequence[str], members: Sequence[str], job: Job, *, cancelling: bool
) -> Merged:
    """Merge tables of events, oldest first, and drop them. `members` declare users and items.

    Codes that exist stay as they are, since a built model refers to them. `cancelling`
    says that some rows are cancelled, and may take earlier events back.
    """
    job.report("Merging")
    rows = " UNION ALL BY NAME ".join(
        statement("merge/file").format(table=table, number=number)
        for number, table in enumerate(events, 1)
    )
    overruled = removed = 0
    if cancelling:
        draft.rows("merge/lines", {"rows": rows})
        draft.rows("merge/cancelled")
        ((overruled, removed),) = draft.rows("merge/count_cancelled")
        if overruled:
            rows = (
                "FROM lines ANTI JOIN cancelled ON lines.line IS NOT DISTINCT FROM cancelled.line"
            )
        if removed:
            draft.rows("merge/remove_cancelled")
    draft.rows("merge/incoming", {"rows": rows})
    declared = " UNION ALL ".join(f"FROM {table}" for table in members) or _NO_MEMBERS
    admitted = [_admit(draft, table, declared) for table in _SIDES]
    _code_arrivals(draft)
    _drop(draft, events)
    job.report("Merging")
    batch = draft.settings.get("batch", 0) + 1
    ((contested,),) = draft.rows("merge/contested")
    draft.rows("merge/settled", batch=batch)
    ((arrived, new_events, new_pairs),) = draft.rows("merge/counts", batch=batch)
    job.report("Merging")
    if new_events:
        is_first = not contested and not draft.rows("merge/totals")[0][2]
        draft.rows("merge/first_events" if is_first else "merge/events", batch=batch)
    if changed := bool(new_events or removed) or any(admitted):
        draft.rows("merge/item_counts")
        draft.record("batch", batch)
    if removed:  # the events as of an earlier batch can no longer be told
        draft.record("removed_in", batch)
    _drop(draft, _SCRATCH)
    replaced, present = new_events - new_pairs, arrived - new_events
    return Merged(new_pairs, replaced, present, overruled, removed, changed)


def renumber(draft: Draft) -> None:
    """Drop users and items that have no event and are not declared, and code all in text order.

    A model then depends on the events alone, not on the imports that brought them.
    """
    moved = []
    for table, side in _SIDES.items():
        draft.rows("merge/recoding", {"table": table, "code": f"{side}_code"})
        if draft.rows("merge/is_recoded", {"table": table})[0][0]:
            draft.rows("merge/recode", {"table": table})
            moved.append(table)
    if moved:
        draft.rows("merge/recode_events")
    if draft.rows("merge/counts_are_stale")[0][0]:
        draft.rows("merge/item_counts")
    _drop(draft, [f"{table}_recoded" for table in _SIDES])


def clear(draft: Draft) -> None:
    """Remove all events. Titles and attributes stay."""
    for table in ("coded_events", "users", "items", "numbered_files"):
        draft.empty(table)


def _admit(draft: Draft, table: str, members: str) -> bool:
    side = _SIDES[table]
    fill = {"table": table, "id": f'"{side}"', "members": members}
    ((count,),) = draft.rows("merge/newcomers", fill, kind=side)
    if count:
        draft.rows("merge/admit", fill)
    return bool(count)


def _code_arrivals(draft: Draft) -> None:
    draft.rows("merge/arrivals")
    present = {column[0] for column in draft.rows("read/describe", {"source": "arrivals"})}
    optional = ("rating", "time", "order", "quantity")
    draft.rows(
        "merge/arriving", {name: f'"{name}"' if name in present else "NULL" for name in optional}
    )


def _drop(draft: Draft, tables: Sequence[str]) -> None:
    draft.execute(";".join(f"DROP TABLE temp.{table}" for table in tables))
