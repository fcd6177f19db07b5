"""Copies a draft into a new file with today's schema. This is also how an older file migrates.

Copying, unlike editing in place, leaves no dropped row in the file's bytes or its size.
"""

from collections.abc import Collection, Mapping
from pathlib import Path

from fcarec.errors import DatabaseError
from fcarec.store import schema
from fcarec.store.connection import Connection
from fcarec.store.statements import identifier, literal, statements

Table = tuple[str, str]  # its schema and name


def save(
    draft: Connection, target: Path, names: Mapping[str, str], changed: Collection[str]
) -> None:
    """`names` are what today's tables and views are called in the new file."""
    stored = schema.columns(draft, "stored")
    outdated = [
        table
        for table, columns in schema.tables().items()
        if not _begins_with(stored.get(("main", names[table]), {}), columns)
    ]
    rewritten = {names[table]: table for table in (*outdated, *changed)}
    for name, table in rewritten.items():
        _refuse_added_columns(name, stored.get(("main", name), {}), schema.tables()[table])
    draft.rows("file/attach_fresh", {"path": literal(target)})
    _create_schema(draft, names, outdated)
    draft.execute("BEGIN")
    for name, table in rewritten.items():
        _copy(draft, ("main", name), schema.tables()[table], identifier(table))
    for place, columns in stored.items():
        if place[0] != "main" or place[1] not in rewritten:
            _copy_stored(draft, place, columns)
    draft.execute("COMMIT")
    draft.execute("CHECKPOINT fresh")
    draft.execute("DETACH fresh")


def _begins_with(found: schema.Columns, wanted: schema.Columns) -> bool:
    return list(found.items())[: len(wanted)] == list(wanted.items())


def _refuse_added_columns(name: str, found: schema.Columns, wanted: schema.Columns) -> None:
    if added := [column for column in found if column not in wanted]:
        raise DatabaseError(
            f"The column {added[0]} was added to fcarec's table {name}, and would be lost.",
            "Nothing was changed. Move it to a table of your own.",
        )


def _create_schema(draft: Connection, names: Mapping[str, str], outdated: Collection[str]) -> None:
    """The stored schema, with all that the owner added, and then today's tables and views."""
    replaced = [names[table] for table in outdated]
    indexes = [sql for (sql,) in draft.rows("file/indexes", tables=replaced)]
    steps = [
        "BEGIN; COPY FROM DATABASE stored TO fresh (SCHEMA); USE fresh.main",
        *(schema.create_table(table, names) for table in outdated),
        *(schema.create_view(view, names) for view in statements("views")),
        *indexes,
        "COMMIT",
    ]
    with draft.without_temporary_tables():  # which would stand in for those that a view names
        draft.execute("\n;".join(steps))


def _copy(draft: Connection, place: Table, columns: schema.Columns, source: str) -> int:
    listed = ", ".join(map(identifier, columns))
    fill = {"table": identifier("fresh", *place), "columns": listed, "source": source}
    return int(draft.rows("file/copy_table", fill)[0][0])


def _copy_stored(draft: Connection, place: Table, columns: schema.Columns) -> None:
    """A table that refers to itself goes in rounds, since a row can only follow its parent."""
    source, copy = identifier("stored", *place), identifier("fresh", *place)
    references = draft.rows("file/self_references", schema=place[0], table=place[1])
    if not references:
        _copy(draft, place, columns, source)
        return
    listed = ", ".join(map(identifier, columns))
    is_ready = " AND ".join(_has_parent(copy, keys, targets) for keys, targets in references)
    waiting = f"(SELECT {listed} FROM {source} EXCEPT ALL SELECT {listed} FROM {copy}) AS child"
    while _copy(draft, place, columns, f"{waiting} WHERE {is_ready}"):
        pass
    _copy(draft, place, columns, waiting)  # rows in a cycle fail here, rather than vanish


def _has_parent(table: str, keys: list[str], targets: list[str]) -> str:
    is_root = " OR ".join(f"child.{identifier(key)} IS NULL" for key in keys)
    matches = " AND ".join(
        f"parent.{identifier(target)} = child.{identifier(key)}"
        for key, target in zip(keys, targets, strict=True)
    )
    return f"({is_root} OR EXISTS (FROM {table} AS parent WHERE {matches}))"
