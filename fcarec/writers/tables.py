"""Tables as CSV, JSON or Parquet files: dataclass rows, or the result of a statement."""

import errno
from collections.abc import Iterable
from contextlib import closing
from dataclasses import is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from fcarec.errors import DatabaseError
from fcarec.model.text import FORMULA
from fcarec.store.connection import Connection, system_cause
from fcarec.store.statements import identifier, literal, statement
from fcarec.writers.files import Target, delivered, format_of
from fcarec.writers.rows import flattened, write_csv, write_json, write_json_blocks

FORMATS = ("csv", "json", "parquet")

_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}


def write_rows(
    rows: Iterable[object], kind: type[Any], path: Target, format: str | None = None
) -> int:
    """Stream rows of the dataclass `kind` into a file, and count them."""
    format = format_of(path, FORMATS, format)
    with delivered(path) as fresh:
        if format == "parquet":
            return _write_parquet(rows, kind, fresh)
        with fresh.open("w", encoding="utf-8", newline="") as stream:
            return write_csv(rows, kind, stream) if format == "csv" else write_json(rows, stream)


def write_query(connection: Connection, query: str, path: Target, format: str) -> int:
    """Have DuckDB write a query's rows, in the same forms as `write_rows` gives."""
    if format == "csv":
        connection.rows("export/cell", {"formula": literal(f"^(?:{FORMULA})")})
    with delivered(path) as fresh:
        return _copy(connection, query, fresh, format)


def _copy(connection: Connection, query: str, path: Path, format: str) -> int:
    try:
        ((count,),) = connection.rows(f"export/as_{format}", {"query": query, "to": literal(path)})
    except DatabaseError as error:
        if str(path) not in error.cause:
            raise
        # The fault is the new file's, such as a full disk, and not the database's.
        raise OSError(errno.EIO, system_cause(error.cause)) from error
    return int(count)


def _write_parquet(rows: Iterable[object], kind: type[Any], path: Path) -> int:
    """Write the rows as JSON and have DuckDB convert that, so that they need not fit in memory."""
    types, blocks = flattened(rows, kind)
    columns = ", ".join(f"{identifier(n)}: {literal(_sql_type(each))}" for n, each in types.items())
    with TemporaryDirectory(prefix="fcarec-") as folder, closing(Connection()) as connection:
        with (text := Path(folder, "rows.json")).open("w", encoding="utf-8") as stream:
            write_json_blocks(types, blocks, stream)
        query = statement("export/json_rows").format(path=literal(text), columns=columns)
        return _copy(connection, query, path, "parquet")


def _sql_type(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is UnionType:
        return _sql_type(next(part for part in parts if part is not NoneType))
    if origin is tuple:
        return f"{_sql_type(parts[0])}[]"
    if origin is dict:
        return f"MAP({_sql_type(parts[0])}, {_sql_type(parts[1])})"
    if is_dataclass(hint):
        types = get_type_hints(hint).items()
        return f"STRUCT({', '.join(f'{identifier(n)} {_sql_type(each)}' for n, each in types)})"
    return _SQL_TYPES[hint]
