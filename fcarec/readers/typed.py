"""Tables with typed columns, which DuckDB reads in place: Parquet files and data frames."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb

from fcarec.errors import DatabaseError, InputError
from fcarec.readers.table import SAMPLE, Row, Scan, Table, pattern, scratch_name
from fcarec.store.draft import Draft
from fcarec.store.statements import identifier

_PAGE_CELLS = 4_000_000


class TypedTable(Table):
    named = True

    def __init__(self, draft: Draft, name: str, format: str, source: str) -> None:
        super().__init__(draft, name, format)
        described = self._query("read/describe", {"source": source})
        columns = [
            flat for name, kind, *_ in described for flat in self._flat(source, [name], kind)
        ]
        self._headings = [".".join(path) for path, _ in columns]
        cells = (f"{identifier('source', *path)} AS c{at}" for at, (path, _) in enumerate(columns))
        self._scan = Scan(
            f"(SELECT {', '.join(cells)} FROM {source} AS source)",
            [_as_text(f"c{at}", kind) for at, (_, kind) in enumerate(columns)],
            types={at: kind for at, (_, kind) in enumerate(columns) if kind != "VARCHAR"},
        )

    def rows(self) -> Iterator[Row]:
        yield Row(0, self._headings)
        fill = {"source": self._scan.source, "cells": ", ".join(self._scan.texts)}
        start, size = 0, SAMPLE + 1
        while page := self._query("read/page", fill, start=start, size=size):
            for number, cells in enumerate(page, start + 1):
                yield Row(number, [cell or "" for cell in cells])
            start, size = start + size, min(8 * size, _PAGE_CELLS // len(self._headings) + 1)

    def scan(self, header: Row | None, width: int) -> Scan:
        return self._scan

    def _flat(self, source: str, path: list[str], kind: str) -> Iterator[tuple[list[str], str]]:
        """The fields of a struct are columns of their own."""
        if not kind.startswith("STRUCT(") or kind.endswith("]"):
            yield path, kind
            return
        fields = f"(SELECT unnest({identifier('source', *path)}) FROM {source} AS source)"
        for name, inner, *_ in self._query("read/describe", {"source": fields}):
            yield from self._flat(source, [*path, name], inner)

    def _query(self, sql: str, fill: dict[str, str], **values: int) -> list[Any]:
        try:
            return self.draft.rows(sql, fill, **values)
        except DatabaseError as error:
            cause = f"Cannot read {self.name}, which may be damaged."
            raise InputError(cause, root_cause(error)) from None


def root_cause(error: Exception) -> str:
    """DuckDB's own words, without those that would blame fcarec's database."""
    return str(error.__cause__ or error).partition("\n")[0]


def is_number_type(kind: str) -> bool:
    return bool(
        re.fullmatch(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL.*\)", kind)
    )


def is_time_type(kind: str) -> bool:
    return bool(re.fullmatch(r"DATE|TIMESTAMP[\w ]*", kind))


def parquet_table(draft: Draft, name: str, path: Path) -> Table:
    source = f"read_parquet({pattern(path)}, hive_partitioning = false)"
    return TypedTable(draft, name, "Parquet", source)


def frame_table(draft: Draft, name: str, frame: Any, format: str = "data frame") -> Table:
    """Copy it once, since an Arrow stream may not be read twice."""
    view, table = scratch_name(), scratch_name()
    try:
        draft.duck.register(view, _scannable(frame))
        draft.execute(f"CREATE TEMP TABLE {table} AS FROM {view}")
        draft.duck.unregister(view)
    except (duckdb.Error, DatabaseError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(f"Cannot read {name}: {root_cause(error)}") from None
    return TypedTable(draft, name, format, table)


def _scannable(frame: Any) -> Any:
    """DuckDB reads pandas itself. Others go as a bare stream, for which it needs no pyarrow."""
    import nanoarrow

    if not hasattr(frame, "reset_index"):
        return nanoarrow.ArrayStream(frame)
    if any(frame.index.names):  # DuckDB sees no index
        return frame.reset_index(drop=set(frame.index.names) <= set(frame.columns))
    if frame.index.dtype.kind == "O":  # labels, as a matrix has
        return frame.reset_index(names="index", allow_duplicates=True)
    return frame


def _as_text(cell: str, kind: str) -> str:
    if kind.endswith("]"):
        return f"nullif(array_to_string({cell}::VARCHAR[], '|'), '')"
    if kind in ("FLOAT", "DOUBLE"):  # as whole-number ids become where one is missing
        return f"float_text({cell})"
    return f"nullif({cell}, '')" if kind == "VARCHAR" else f"{cell}::VARCHAR"
