"""Removes users and items from every table that names them."""

from fcarec.store import merge
from fcarec.store.draft import Draft


def remove(draft: Draft, users: list[str], items: list[str]) -> int:
    """Returns how many events went. The codes change, so the model must be rebuilt or dropped."""
    before = _events(draft)
    draft.rows("upkeep/forget_events", users=users, items=items)
    for table, column, scope, ids in (
        ("users", "id", "true", users),
        ("items", "id", "true", items),
        ("titles", "item", "true", items),
        ("hidden", "item", "true", items),
        ("attributes", "id", "kind = 'user'", users),
        ("attributes", "id", "kind = 'item'", items),
    ):
        draft.rows("upkeep/forget_ids", {"table": table, "column": column, "scope": scope}, ids=ids)
    merge.renumber(draft)
    return before - _events(draft)


def _events(draft: Draft) -> int:
    ((count,),) = draft.rows("upkeep/count_events")
    return int(count)
