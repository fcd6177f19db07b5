"""Merging titles and attributes into the stored ones."""

from collections.abc import Sequence

from fcarec.store.draft import Draft


def describe(draft: Draft, tables: Sequence[str]) -> None:
    """Each table has kind, id, name and value, and a later one replaces what earlier ones said."""
    if not tables:
        return
    parts = (f"SELECT *, {part} AS part FROM {table}" for part, table in enumerate(tables))
    draft.rows("merge/described", {"parts": " UNION ALL ".join(parts)})
    for table in ("titles", "attributes"):
        draft.rows(f"merge/next_{table}")
        if draft.rows("merge/differs", {"table": table})[0][0]:
            draft.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM next_{table}")
