"""One version of the database file, open for reading."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from fcarec.errors import DatabaseError, FcarecError
from fcarec.store import schema
from fcarec.store.connection import Connection, first_line, system_cause
from fcarec.store.schema import FORMAT
from fcarec.store.settings import FORMAT_VERSION
from fcarec.store.statements import identifier, literal

# These say nothing about the file's health.
_OUR_OWN = (duckdb.ConnectionException, duckdb.ResourceInUseException, duckdb.InterruptException)


class Store(Connection):
    """The file's tables under their plain names. A later write does not change what it sees."""

    def __init__(self, path: Path, spill: str = "") -> None:
        super().__init__(spill)
        self.path = path
        self.settings: dict[str, Any] = {}
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def reopen(self) -> None:
        """After a fork. The caller must then check that the file is still the same version."""
        self._connect()
        self._open()

    def _open(self) -> None:
        self._attach()
        if not schema.is_current(self):
            schema.present_as_today(self, schema.stored_names(self))

    def _attach(self) -> None:
        with _spelled(self.path) as path:
            self.rows("file/attach_stored", {"path": literal(path)})
        self.execute("USE stored.main")
        try:
            self.settings = {name: json.loads(value) for name, value in self.rows("file/settings")}
            found = int(self.settings[FORMAT_VERSION.name])
        except (KeyError, ValueError, TypeError):
            raise self._foreign() from None
        if found > FORMAT:
            raise DatabaseError(
                f"{self.path} has format {found}, and this fcarec reads up to format {FORMAT}.",
                "Upgrade fcarec. The file was left untouched.",
            )

    def count(self, table: str) -> int:
        return int(self.rows("file/count", {"table": identifier(table)})[0][0])

    def columns(self, table: str) -> list[str]:
        return [row[0] for row in self.rows("file/describe", {"table": identifier(table)})]

    def _foreign(self) -> DatabaseError:
        return DatabaseError(
            f"{self.path} is not an fcarec database.",
            "It was left untouched. Choose another path with --db.",
        )

    def _failure(self, error: duckdb.Error) -> FcarecError:
        message = first_line(error)
        unknown_tables = isinstance(error, duckdb.CatalogException | duckdb.BinderException)
        if "not a valid DuckDB database" in message or (unknown_tables and not self.settings):
            return self._foreign()
        if "lock on file" in message:
            return DatabaseError(
                f"Another program has {self.path} open for writing.",
                "Close it there, or open it read-only (duckdb -readonly).",
            )
        if "already attached" in message:
            return DatabaseError(
                f"This program has {self.path} open for writing, through another connection.",
                "Close that one, or open it with duckdb.connect(path, read_only=True).",
            )
        if "Permission denied" in message or "Is a directory" in message:
            return DatabaseError(f"Cannot read {self.path}: {system_cause(message)}.")
        if "version" in message and not self.settings:
            return DatabaseError(
                f"{self.path} was written by a newer DuckDB: {message}",
                "Upgrade fcarec and duckdb. The file was left untouched.",
            )
        if isinstance(error, _OUR_OWN):
            return super()._failure(error)
        return DatabaseError(
            f"{self.path} is damaged: {message}",
            "It was left untouched. Restore a copy, or import again into a new file.",
        )


def is_plain(path: Path) -> bool:
    """Whether DuckDB can take this path. It reads ? and a backslash as syntax, and needs UTF-8."""
    return os.name == "nt" or not re.search(r"[?\\\ud800-\udfff]", str(path))


@contextmanager
def _spelled(path: Path) -> Iterator[str]:
    """A name by which DuckDB can open the file."""
    if is_plain(real := Path(os.path.realpath(path))):
        yield str(real)
        return
    try:
        file = real.open("rb")
    except OSError as error:
        raise DatabaseError(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        yield f"/dev/fd/{file.fileno()}"


def version_of(path: Path) -> tuple[int, int, int]:
    """What changes whenever a writer replaces the file."""
    try:
        status = path.stat()
    except FileNotFoundError:
        raise DatabaseError(
            f"There is no database at {path}.",
            "Create one with `fcarec import FILE`, point to one with --db, or try `fcarec demo`.",
        ) from None
    except OSError as error:
        raise DatabaseError(f"Cannot read {path}: {error.strerror}.") from None
    return status.st_ino, status.st_mtime_ns, status.st_size
