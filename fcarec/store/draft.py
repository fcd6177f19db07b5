"""The next version of the file, while it is being made."""

import json
from pathlib import Path
from typing import Any

import duckdb

from fcarec.errors import DatabaseError, FcarecError
from fcarec.store import schema
from fcarec.store.arrow import ArrowTable, Column
from fcarec.store.connection import Connection, first_line, system_cause
from fcarec.store.file import Store
from fcarec.store.save import save
from fcarec.store.settings import FORMAT_VERSION, SCHEMA, STORED_NAMES
from fcarec.store.statements import identifier
from fcarec.store.withheld import WITHHELD, withheld


class Draft(Store):
    """The stored file with pending changes laid over it.

    A statement changes one of fcarec's tables with `CREATE OR REPLACE TEMP TABLE name AS ...`,
    and later statements see the change. A temporary table of any other name is scratch, and is
    not saved. The owner's tables are out of sight, so no name can meet theirs.
    """

    def __init__(self, path: Path, folder: Path) -> None:
        self.folder = folder  # private scratch space, removed when the write ends
        self.is_new = not path.exists()
        self._recorded: dict[str, str] = {}
        self._defined = set[str]()
        super().__init__(path, str(folder / "spill"))

    def _open(self) -> None:
        if self.is_new:
            self.execute("ATTACH ':memory:' AS stored")
        else:
            self._attach()
        schema.present_as_today(self, schema.stored_names(self))
        if self.is_new:
            FORMAT_VERSION.set(self, schema.FORMAT)

    def record(self, name: str, value: Any) -> None:
        """Set one of the file's settings. `Setting.set` is the typed way to call this."""
        self.settings[name] = value
        self._recorded[name] = json.dumps(value)

    def empty(self, table: str) -> None:
        """Remove a table's rows."""
        self._discard(table)
        self.rows("file/empty_table", {"table": identifier(table)})

    def lay(self, table: str, /, **columns: Column) -> None:
        """Replace a table's rows with arrays, which are not copied until the draft is saved."""
        self._discard(table)
        self.scratch(table, **columns)

    def scratch(self, name: str, /, **columns: Column) -> None:
        """Let statements read arrays as a table, which is not saved."""
        self.duck.register(name, ArrowTable(columns))

    def define(self, table: str, query: str) -> None:
        """Replace a table's rows with those of a query on scratch tables, without a copy."""
        self._discard(table)
        self.execute(f"CREATE OR REPLACE VIEW {identifier('memory', 'main', table)} AS {query}")
        self._defined.add(table)

    def adopt(self, table: str) -> bool:
        """Put the scratch table `next_<table>` in a table's place if they differ, and say if so."""
        ((differs,),) = self.rows("file/differs", {"table": table})
        if differs:
            self.execute(f"CREATE OR REPLACE TEMP TABLE {table} AS FROM next_{table}")
        return bool(differs)

    def drop(self, *tables: str) -> None:
        """Free the memory of scratch tables."""
        self.execute(";".join(f"DROP TABLE temp.main.{table}" for table in tables))

    def _discard(self, table: str) -> None:
        if table not in schema.tables():
            raise LookupError(f"sql/tables does not define {table}, so it would not be saved.")
        for name, kind in self.rows("file/temporary"):
            if name == table:
                self.execute(f"DROP {kind} {identifier('temp', 'main', table)}")

    def changed(self) -> list[str]:
        """The tables that differ from those in the file."""
        laid = {name for name, _ in self.rows("file/temporary") if name in schema.tables()}
        return sorted(laid | self._defined | ({"settings"} if self._recorded else set()))

    def save(self, target: Path) -> None:
        """Write everything to a new file of today's format, with all that the owner added."""
        taken = [name for (name,) in self.rows("file/stored_names")]
        names = schema.free_names(schema.stored_names(self), taken)
        if personal := withheld(self):
            WITHHELD.set(self, personal)
        FORMAT_VERSION.set(self, schema.FORMAT)
        SCHEMA.set(self, schema.checksum())
        STORED_NAMES.set(self, names)
        recorded = self._recorded
        self.rows("file/set_settings", names=list(recorded), values=list(recorded.values()))
        self._refuse_undefined(changed := self.changed())
        save(self, target, names, changed)

    def _refuse_undefined(self, changed: list[str]) -> None:
        """Anything that the schema has no place for would be lost without a word."""
        for _, table in schema.columns(self, "memory"):
            raise LookupError(f"sql/tables does not define {table}, so it would not be saved.")
        for table in changed:
            if odd := set(self.columns(table)) ^ schema.tables()[table].keys():
                raise LookupError(f"The draft's {table} and sql/tables differ in {sorted(odd)}.")

    def _failure(self, error: duckdb.Error) -> FcarecError:
        message = first_line(error)
        if str(self.folder) in message:
            return unwritable(self.path, system_cause(message), is_full=True)
        if self.settings and not isinstance(error, duckdb.IOException):
            return Connection._failure(self, error)
        return super()._failure(error)


def unwritable(path: Path, why: str | None, *, is_full: bool) -> DatabaseError:
    need = (
        "room for a second copy of the file in" if is_full else "permission to change the file and"
    )
    hint = f"Nothing was changed. A write needs {need} its folder."
    return DatabaseError(f"Cannot write {path}: {why}.", hint)
