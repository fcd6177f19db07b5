"""Merges files about items and users into the titles, the attributes and the catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass

from fcarec.store import catalogue, codes, forgotten, model, titles
from fcarec.store.draft import Draft
from fcarec.store.withheld import WITHHELD, withheld


@dataclass(frozen=True)
class Described:
    new_items: int = 0  # that no event names
    new_users: int = 0
    unlisted: int = 0  # items that a feed omits, whose stock is therefore cleared


def describe(
    draft: Draft,
    tables: Sequence[str],
    catalogues: Sequence[str] = (),
    derived: Sequence[str] = (),
) -> Described:
    """Each table has kind, id, name and value, and a later one replaces what earlier ones said.

    A title's name is NULL. The ids in `tables` and `catalogues` exist from now on, with or without
    events; `derived` tables, which come from files of events, only describe. `catalogues` have the
    id, name and value of every cell.
    """
    parts = [f"SELECT kind, id, name, value, false AS listed FROM {table}" for table in derived]
    parts += [f"SELECT kind, id, name, value, true AS listed FROM {table}" for table in tables]
    parts += [
        f"SELECT DISTINCT 'item' AS kind, id, NULL AS name, NULL AS value, true AS listed FROM {t}"
        for t in catalogues
    ]
    if not parts:
        return Described()
    rows = " UNION ALL ".join(f"SELECT *, {at} AS part FROM ({p})" for at, p in enumerate(parts))
    forgotten.find_kept_out(draft, rows)
    draft.rows("catalogue/described", {"parts": rows})
    new_users, new_items = (_admit(draft, table) for table in codes.SIDES)
    if new_items:  # the model has no place for them yet
        model.mark_stale(draft)
    titles.from_catalogue(draft)
    names = draft.rows("catalogue/described_names", stock_words=catalogue.STOCK_WORDS)
    offers = [name for name, is_stock in names if is_stock or catalogue.is_offer(name)]
    if personal := withheld(draft) if draft.rows("catalogue/lists_users") else []:
        WITHHELD.set(draft, [])
    fed = [name for t in catalogues for (name,) in draft.rows("catalogue/fed", {"table": t})]
    moved = list(filter(catalogue.is_offer, fed))
    draft.rows("catalogue/next_attributes", offers=offers, personal=personal, moved=moved)
    model.adopt_input(draft, "attributes", "kind, id")
    unlisted = sum(catalogue.take_feed(draft, table) for table in catalogues)
    return Described(new_items, new_users, unlisted)


def _admit(draft: Draft, table: str) -> int:
    before = draft.count(table)
    ids = "SELECT id, NULL::BIGINT AS place, listed FROM described WHERE listed"
    if codes.admit(draft, table, f"{ids} AND kind = '{codes.SIDES[table]}'"):
        codes.recount(draft)
    return draft.count(table) - before
