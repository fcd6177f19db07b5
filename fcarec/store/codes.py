"""The integer codes of users and items."""

from collections.abc import Sequence

from fcarec.store import forgotten
from fcarec.store.draft import Draft
from fcarec.store.settings import Setting
from fcarec.store.statements import statement

SIDES = {"users": "user", "items": "item"}
EVENT_TABLES = ("coded_events", "coded_interest")

UNCOUNTED_USERS = Setting[int]("uncounted_users", 0)
"""How many users are no row of the context, because they are only listed or only looked."""


def admit(draft: Draft, table: str, ids: str) -> bool:
    """Code the new ones among a query's (id, place, listed), and say if it must be recounted."""
    fill = {"table": table, "ids": ids}
    ((count,),) = draft.rows("codes/newcomers", fill)
    if count:
        draft.rows("codes/admit", fill)
    return bool(count)


def admit_arrivals(draft: Draft, members: Sequence[str]) -> bool:
    """Code the incoming rows' ids, and the (kind, id) that tables of `members` declare."""
    parts = [
        f"SELECT kind, id, ({part}::BIGINT << 32) + rowid AS place FROM {table}"
        for part, table in enumerate(members)
    ]
    declared = " UNION ALL ".join(parts) or "SELECT '' AS kind, '' AS id, 0 AS place WHERE false"
    forgotten.find_kept_out(draft, declared)
    changed = False
    for table, side in SIDES.items():
        ids = statement("codes/arriving_ids").format(side=side, declared=declared)
        if side == "user":
            ids += f" UNION ALL ({statement('codes/returners')})"
        changed |= admit(draft, table, ids)
    return changed


def recount(draft: Draft) -> None:
    """Bring the stored counts in line with the events."""
    draft.rows("codes/item_counts")
    UNCOUNTED_USERS.set(draft, draft.rows("codes/uncounted_users")[0][0])


def renumber(draft: Draft) -> None:
    """Drop users and items that nothing names any more, and code the others in a fixed order.

    A model then depends on the data alone, not on the imports that brought it. The rows and
    columns of a matrix or a context keep the order of their file; all others are in text order.
    """
    moved = False
    for table, side in SIDES.items():
        is_kept = f"id IN (SELECT id FROM ({statement('codes/returners')}))"
        fill = {"table": table, "code": f"{side}_code"}
        draft.rows("codes/recoding", fill | {"is_kept": is_kept if side == "user" else "false"})
        if draft.rows("codes/is_recoded", {"table": table})[0][0]:
            draft.rows("codes/recode", {"table": table})
            moved = True
    if moved:
        for table in filter(draft.count, EVENT_TABLES):
            draft.rows("codes/recode_events", {"events": table})
        recount(draft)
    draft.drop(*(f"{table}_recoded" for table in SIDES))
