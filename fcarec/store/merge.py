"""Merges the rows that the readers have staged into the stored events.

A staged table has `user`, `item` and `row_status`, and any of `rating`, `time`, `step`, `order`,
`quantity`, `kind` and `title`. A stored table is replaced only if it changes, so that an import
of nothing new writes nothing.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from fcarec.jobs import Job
from fcarec.store import codes, first_ratings, forgotten, histories, interest, returns, titles
from fcarec.store.draft import Draft
from fcarec.store.events import timing
from fcarec.store.interest import only_interest
from fcarec.store.model import mark_stale
from fcarec.store.replace import replacing
from fcarec.store.settings import BATCH
from fcarec.store.statements import identifier, statement

__all__ = ["Merged", "merge", "only_interest", "replacing", "timing"]

_OPTIONAL = ("rating", "time", "step", "order", "quantity", "kind", "title")


@dataclass(frozen=True)
class Merged:
    added: int = 0  # new pairs of user and item
    replaced: int = 0  # the other new events
    already_present: int = 0
    overruled: int = 0  # arriving purchases that a return cancels
    removed: int = 0  # stored purchases that a return cancels
    interest: int = 0  # new views, carts and wishes, where they are kept beside purchases
    forgotten: int = 0  # rows of forgotten users and items, which stay out
    changed: bool = False


def merge(draft: Draft, events: Sequence[str], members: Sequence[str], job: Job) -> Merged:
    """Merge staged tables, oldest first, and drop them. `members` declare users and items.

    Codes that exist stay as they are, since a built model refers to them.
    """
    job.report("Merging")
    columns = _stage(draft, events)
    draft.execute("CREATE OR REPLACE TEMP TABLE left_out (file INTEGER, position INTEGER)")
    kept_out = forgotten.leave_out(draft)
    returned = returns.settle(draft)
    if returned.restored:
        columns = _stage(draft, events := [*events, "restored"])
    draft.rows("merge/incoming")
    admitted = codes.admit_arrivals(draft, members)
    if "title" in columns:
        titles.from_lines(draft)
    job.report("Merging")
    own, looks, moved = _add(draft, columns, BATCH.get(draft) + 1, job)
    draft.drop(*events)
    if changed := bool(own.events or looks.events or returned.removed or admitted or moved):
        codes.recount(draft)
        mark_stale(draft, removes=bool(returned.removed) or moved)
    return Merged(
        added=own.pairs,
        replaced=own.events - own.pairs,
        already_present=max(own.known + looks.known - returned.restored, 0),
        overruled=returned.overruled,
        removed=returned.removed,
        interest=looks.events,
        forgotten=kept_out,
        changed=changed,
    )


def _stage(draft: Draft, tables: Sequence[str]) -> set[str]:
    """Make `staged` a view of all the tables' rows, and return the columns that any has."""
    parts, every = [], set[str]()
    for number, table in enumerate(tables, 1):
        every |= (found := set(draft.columns(table)))
        fill = {name: identifier(name) if name in found else "NULL" for name in _OPTIONAL}
        parts.append(statement("merge/staged").format(table=table, number=number, **fill))
    draft.execute(f"CREATE OR REPLACE TEMP VIEW staged AS {' UNION ALL '.join(parts)}")
    return every


def _add(
    draft: Draft, columns: Collection[str], batch: int, job: Job
) -> tuple[histories.Added, histories.Added, bool]:
    """What `coded_events` and `coded_interest` gain, and whether interest moved between them."""
    if first := first_ratings.add(draft, columns, batch, job):
        return first, histories.Added(), False
    moved = interest.place(draft, has_arrivals=histories.arrive(draft, columns, interest=False))
    own = histories.add(draft, "coded_events", batch)
    if "kind" not in columns or not histories.arrive(draft, columns, interest=True):
        return own, histories.Added(), moved
    if interest.is_beside(draft):
        return own, histories.add(draft, "coded_interest", batch), moved
    return histories.add(draft, "coded_events", batch), histories.Added(), moved
