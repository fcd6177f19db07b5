"""Removes users and items from every table that names them. A hidden item stays hidden."""

from fcarec.store import codes, forgotten, interest, model, titles
from fcarec.store.draft import Draft

# Each table that holds ids, with the column and a condition on the rows.
_HOLDERS = {
    "user": [
        ("users", "id", "true"),
        ("attributes", "id", "kind = 'user'"),
        ("returned_lines", '"user"', "true"),
    ],
    "item": [
        ("items", "id", "true"),
        ("attributes", "id", "kind = 'item'"),
        *((table, "item", "true") for table in ("returned_lines", "catalogue")),
        *((table, "item", "true") for table in ("titles", "line_titles")),
    ],
}


def remove(draft: Draft, users: list[str], items: list[str]) -> int:
    """Returns how many events went. The codes change, so the model must be rebuilt or dropped."""
    before = sum(map(draft.count, codes.EVENT_TABLES))
    named = {"user": users, "item": items}
    for kind, ids in named.items():
        forgotten.remember(draft, kind, ids)
    if users:
        draft.rows("forget/titles", users=users)
        draft.rows("forget/line_titles", users=users)
        titles.choose(draft)
    for table in codes.EVENT_TABLES:
        draft.rows("forget/events", {"events": table}, users=users, items=items)
    for kind, ids in named.items():
        for table, column, scope in _HOLDERS[kind] if ids else ():
            draft.rows("forget/ids", {"table": table, "column": column, "scope": scope}, ids=ids)
    interest.place(draft)
    codes.renumber(draft)
    codes.recount(draft)
    model.mark_stale(draft, removes=True)
    return before - sum(map(draft.count, codes.EVENT_TABLES))
