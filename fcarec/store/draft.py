"""The next version of the file, while it is being made."""

import json
from pathlib import Path
from typing import Any

import duckdb

from fcarec.errors import DatabaseError, FcarecError
from fcarec.store.arrow import ArrowTable, Column
from fcarec.store.connection import Connection, first_line, system_cause
from fcarec.store.file import FORMAT, Store
from fcarec.store.statements import identifier, literal, statements


class Draft(Store):
    """The stored file with pending changes laid over it.

    A temporary table or view hides the stored table of its name, so a statement changes a table
    with `CREATE OR REPLACE TEMP TABLE name AS ...`, and later statements see the change. The
    file's own views still show what is stored. Scratch tables need names that the file lacks.
    """

    def __init__(self, path: Path, folder: Path) -> None:
        self.folder = folder  # private scratch space, removed when the write ends
        self.is_new = not path.exists()
        super().__init__(path, str(folder / "spill"))

    def _attach(self) -> None:
        if not self.is_new:
            super()._attach()
            return
        self.execute("ATTACH ':memory:' AS stored; USE stored")
        self.execute(";\n".join(statements("tables") + statements("views")))
        self.record("fcarec_format", FORMAT)

    def record(self, name: str, value: Any) -> None:
        """Set one of the file's settings."""
        self.settings[name] = value
        self.rows("file/set_setting", name=name, value=json.dumps(value))

    def empty(self, table: str) -> None:
        self.rows("file/empty_table", {"table": identifier(table)})

    def lay(self, table: str, /, **columns: Column) -> None:
        """Replace a table's rows with arrays, which are not copied until the draft is saved."""
        self.execute(f"DROP TABLE IF EXISTS {identifier('temp', 'main', table)}")
        self.duck.register(table, ArrowTable(columns))

    def has_changes(self) -> bool:
        return bool(self.rows("file/changed"))

    def save(self, target: Path) -> None:
        """Write everything to a new file.

        Copying, unlike editing in place, leaves no dropped row in the file's bytes or its size.
        Tables, views and macros that the owner added come along.
        """
        changed = self.rows("file/changed")
        columns = {(row[0], row[1]): row[2] for row in self.rows("file/stored_columns")}
        self.rows("file/attach_fresh", {"path": literal(target)})
        self.execute("BEGIN; COPY FROM DATABASE stored TO fresh (SCHEMA)")
        for schema, table in self.rows("file/stored_tables"):
            catalog = "temp" if (schema, table) in changed else "stored"
            names = {
                "table": identifier(schema, table),
                "columns": ", ".join(map(identifier, columns[schema, table])),
                "source": identifier(catalog, schema, table),
            }
            self.rows("file/copy_table", names)
        self.execute("COMMIT")
        self.execute("CHECKPOINT fresh")
        self.execute("DETACH fresh")

    def _failure(self, error: duckdb.Error) -> FcarecError:
        message = first_line(error)
        if str(self.folder) in message:
            return unwritable(self.path, system_cause(message))
        if self.settings and not isinstance(error, duckdb.IOException):
            return Connection._failure(self, error)
        return super()._failure(error)


def unwritable(path: Path, why: str | None) -> DatabaseError:
    return DatabaseError(
        f"Cannot write {path}: {why}.",
        "Nothing was changed. A write needs room for a second copy of the file in its folder.",
    )
