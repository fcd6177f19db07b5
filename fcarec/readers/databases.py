"""A table or a query of a SQLite or DuckDB file. The file is only ever opened for reading."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import duckdb

from fcarec.errors import DatabaseError, InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.readers.cells import CellTable, cells_of, line_of
from fcarec.readers.sources import Input
from fcarec.readers.table import Row, Table, scratch_file
from fcarec.readers.typed import frame_table
from fcarec.store.connection import Connection, first_line
from fcarec.store.draft import Draft
from fcarec.store.statements import identifier, literal

_SQLITE = b"SQLite format 3\0"
_USUAL_TABLES = {
    "items": {"items", "products", "movies", "books"},
    "users": {"users", "customers"},
    "orders": {"orders", "invoices"},
}


def is_database(start: bytes) -> bool:
    return start.startswith(_SQLITE) or (start[8:12] == b"DUCK" and b"\0" in start)


def database_table(draft: Draft, source: Input, options: ImportOptions) -> Table:
    """A plain file is opened in place, so that changes in its write-ahead log count."""
    path = source.path or source.copy_in(draft.folder)
    try:
        read = _sqlite if source.start().startswith(_SQLITE) else _duckdb
        return read(draft, source, path, options)
    except (sqlite3.Error, duckdb.Error, DatabaseError) as error:
        raise InputError(f"Cannot read {source.name}: {first_line(error)}") from None


def _sqlite(draft: Draft, source: Input, path: Path, options: ImportOptions) -> Table:
    copy = scratch_file(draft)
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("PRAGMA query_only = true")
        listed = connection.execute(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')"
        )
        tables = {name: identifier(name) for (name,) in listed if not name.startswith("sqlite_")}
        query, what = _query(source, tables, options)
        cursor = connection.execute(query)
        if cursor.description is None:
            raise _no_select()
        headings = [column[0] for column in cursor.description]
        with copy.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(line_of(list(map(_text, row))) + "\n" for row in cursor)

    def rows() -> Iterator[Row]:
        yield Row(0, headings)
        with copy.open(encoding="utf-8", newline="\n") as file:
            yield from (Row(at, cells_of(line[:-1])) for at, line in enumerate(file, 1))

    return CellTable(draft, source.name, f"SQLite, {what}", rows, named=True)


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else value.hex() if isinstance(value, bytes) else str(value)


def _duckdb(draft: Draft, source: Input, path: Path, options: ImportOptions) -> Table:
    if not str(path).isprintable() or {"?", "\\"} & set(str(path)):  # which DuckDB cannot open
        path = source.copy_in(draft.folder)
    with closing(Connection(str(scratch_file(draft)))) as connection:
        connection.execute(f"ATTACH {literal(path)} AS source (READ_ONLY, TYPE duckdb); USE source")
        tables = {
            name if schema == "main" else f"{schema}.{name}": identifier(schema, name)
            for schema, name in connection.rows("read/tables")
        }
        query, what = _query(source, tables, options)
        kinds = [each.type for each in connection.duck.extract_statements(query)]
        if kinds != [duckdb.StatementType.SELECT]:
            raise _no_select()
        return frame_table(draft, source.name, connection.duck.sql(query), f"DuckDB, {what}")


def _query(source: Input, tables: dict[str, str], options: ImportOptions) -> tuple[str, str]:
    """The SQL for the rows, and the words for where they come from."""
    if options.query is not None:
        return options.query, "a query"
    wanted = {options.table.lower()} if options.table else _USUAL_TABLES.get(source.role, set())
    found = [name for name in tables if name.lower() in wanted]
    if not found and not options.table:
        found = list(tables)
    if len(found) != 1:
        listed = ", ".join(map(repr, sorted(tables)[:30]))
        alone = "" if source.role == "events" else f", in an import of only {option(source.role)}"
        raise InputError(
            f"{source.name} has the tables {listed}." if tables else f"{source.name} is empty.",
            f"Choose one with {option('table')}, or give the rows with {option('query')}{alone}.",
        )
    return f"SELECT * FROM {tables[found[0]]}", f"table {found[0]!r}"


def _no_select() -> InputError:
    return InputError(
        f"{option('query')} gives no rows to import.", "It must be one SELECT statement."
    )
