"""Today's tables and views, and how a file that was written with others is read as today's.

`sql/tables` and `sql/views` define one object a file. A file that lacks a table or a column is read
as if it were there and empty, and its next write adds it. So a format grows by new definitions.
"""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache

from fcarec.store.connection import Connection
from fcarec.store.settings import SCHEMA, STORED_NAMES, HasSettings
from fcarec.store.statements import identifier, statements

FORMAT = 2

Columns = dict[str, str]
"""A table's column names and their types, in order."""

# Format 1 did not list which tables and views were its own.
_FORMAT_1 = (
    *("attributes", "coded_concepts", "coded_crosses", "coded_events", "coded_rules"),
    *("coded_weights", "hidden", "items", "numbered_files", "settings", "titles", "users"),
    *("concepts", "edges", "events", "ratings", "rules", "weights"),
)
_HEAD = re.compile(r"^CREATE (?:TABLE|VIEW) \w+(?: AS\b)?", re.MULTILINE)


@cache
def tables() -> dict[str, Columns]:
    """Today's tables."""
    blank = Connection()
    try:
        blank.execute(";\n".join(statements("tables").values()))
        return {table: found for (_, table), found in columns(blank, "memory").items()}
    finally:
        blank.close()


@cache
def checksum() -> int:
    return zlib.crc32("".join((statements("tables") | statements("views")).values()).encode())


def is_current(store: HasSettings) -> bool:
    """Whether the file has today's tables and views, under their usual names."""
    is_renamed = any(name != stored for name, stored in stored_names(store).items())
    return SCHEMA.get(store) == checksum() and not is_renamed


def stored_names(store: HasSettings) -> dict[str, str]:
    return STORED_NAMES.get(store) or {name: name for name in _FORMAT_1}


def columns(connection: Connection, database: str) -> dict[tuple[str, str], Columns]:
    """The stored columns of each table in a database, under its schema and name."""
    found: dict[tuple[str, str], Columns] = defaultdict(dict)
    for schema, table, column, kind in connection.rows("file/columns", database=database):
        found[schema, table][column] = kind
    return dict(found)


def present_as_today(connection: Connection, names: Mapping[str, str]) -> None:
    """Make today's names lead to the stored tables, through views that add what those lack."""
    stored, views = columns(connection, "stored"), []
    for table, wanted in tables().items():
        found = stored.get(("main", names.get(table, "")), {})
        cells = ", ".join(
            f"{identifier(column) if column in found else 'NULL'}::{kind} AS {identifier(column)}"
            for column, kind in wanted.items()
        )
        source = f"FROM {identifier('stored', 'main', names[table])}" if found else "WHERE false"
        views.append(f"CREATE VIEW {identifier(table)} AS SELECT {cells} {source}")
    connection.execute(";\n".join(["USE memory.main", *views, *statements("views").values()]))


def free_names(names: Mapping[str, str], taken: Collection[str]) -> dict[str, str]:
    """A name in the file for each of today's tables and views. The owner's keep theirs."""
    owners = {name.casefold() for name in taken} - set(names.values())
    chosen = {}
    for name in statements("tables") | statements("views"):
        chosen[name] = names.get(name, name)
        while chosen[name] in owners:
            chosen[name] = f"fcarec_{chosen[name]}"
    return chosen


def create_table(table: str, names: Mapping[str, str]) -> str:
    return f"CREATE OR REPLACE TABLE {identifier(names[table])} {_body('tables', table)}"


def create_view(view: str, names: Mapping[str, str]) -> str:
    query = _body("views", view)
    moved = [table for table in tables() if names[table] != table]
    if moved:
        aliases = ", ".join(f"{identifier(t)} AS (FROM {identifier(names[t])})" for t in moved)
        query = f"WITH {aliases} FROM ({query}\n)"
    return f"CREATE OR REPLACE VIEW {identifier(names[view])} AS {query}"


def _body(folder: str, name: str) -> str:
    return _HEAD.split(statements(folder)[name], maxsplit=1)[1]
