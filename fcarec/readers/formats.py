"""Each file format as a `Table`: text, JSON, workbooks, Parquet and data frames."""

import codecs
import json
import re
import uuid
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from io import BytesIO
from pathlib import Path
from typing import Any

import duckdb

from fcarec.errors import FcarecError, InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers.sources import Input
from fcarec.readers.table import SAMPLE, Row, Table, pattern, scratch_file
from fcarec.readers.text import decode, delimited
from fcarec.store.connection import first_line
from fcarec.store.draft import Draft
from fcarec.store.statements import identifier


def open_table(draft: Draft, source: Input, options: ImportOptions) -> Table:
    """Tell the format by content, since standard input has no name to go by."""
    if not callable(source.content):
        return _frame(draft, source.name, source.content)
    data = source.read()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(source.name, data, options.sheet)
    if data.startswith(b"PAR1") and b"\0" in data:
        path = source.path or _saved(draft, data)
        scan = f"read_parquet({pattern(path)}, hive_partitioning = false)"
        return _relation(draft, source.name, "Parquet", scan)
    text, encoding = decode(source.name, data, options.encoding)
    if encoding == "UTF-8" and b"\0" not in data and not data.startswith(codecs.BOM_UTF8):
        path = source.path or _saved(draft, data)
    else:
        text = text.removeprefix("\ufeff").replace("\0", "")  # NULs pad some exports' fields
        path = _saved(draft, text.encode(errors="replace"))
    if re.match(r"\s*<(!doctype|html|\?xml)", text, re.IGNORECASE):
        hint = "If it was downloaded, this may be an error page. Otherwise save it as CSV."
        raise InputError(f"{source.name} is HTML or XML, which cannot be imported.", hint)
    if opening := re.match(r'\s*(?:\{|(\[)\s*[\[{]?)\s*"', text):
        return _json(source.name, path, is_array=bool(opening[1]))
    lacks = "".join(mark for mark in '"+' if mark not in text)
    return replace(delimited(source.name, path, encoding, options), lacks=lacks)


def _saved(draft: Draft, data: bytes) -> Path:
    path = scratch_file(draft)
    path.write_bytes(data)
    return path


def _json(name: str, path: Path, *, is_array: bool) -> Table:
    decoder = json.JSONDecoder(parse_int=str, parse_float=str)  # so long ids keep every digit

    def records() -> Iterator[tuple[int, Any]]:
        if is_array:
            try:
                yield from enumerate(decoder.decode(path.read_text(encoding="utf-8")), 1)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{name} is not one JSON array of objects: {error}.") from None
            return
        with path.open(encoding="utf-8") as file:
            for number, line in enumerate(file, 1):
                try:
                    yield from [(number, decoder.decode(line))] if line.strip() else []
                except (ValueError, RecursionError):
                    yield number, None

    keys = list({key: 0 for _, record in records() if isinstance(record, dict) for key in record})
    if not keys:
        raise InputError(f"{name} is neither one JSON object a line nor an array of objects.")

    def rows() -> Iterator[Row]:
        yield Row(0, keys)
        for number, record in records():
            if isinstance(record, dict):
                yield Row(number, [_text(record.get(key)) for key in keys])
            else:
                yield Row(number, [], "it is not a JSON object")

    described, unit = ("JSON", "record") if is_array else ("JSON Lines", "line")
    return Table(name, described, rows, named=True, unit=unit)


def _workbook(name: str, data: bytes, wanted: str | None) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False)
            for title in book.sheet_names
        }
    except CalamineError as error:
        hint = "If it is a zip of other files, give its path, or unpack it."
        raise InputError(f"Cannot read {name} as a workbook: {error}.", hint) from None
    tables = [title for title, sheet in sheets.items() if min(sheet.height, sheet.width) > 1]
    used = tables or [title for title, sheet in sheets.items() if sheet.height] or list(sheets)[:1]
    if (title := wanted or (used[0] if len(used) == 1 else "")) not in sheets:
        listed = ", ".join(map(repr, sheets))
        raise InputError(f"{name} has the sheets {listed}.", "Choose one with --sheet.")
    cells = sheets[title].to_python(skip_empty_area=False)

    def rows() -> Iterator[Row]:
        return (Row(number, list(map(_text, row))) for number, row in enumerate(cells, 1))

    return Table(name, f"workbook, sheet {title!r}", rows, unit="row")


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return "|".join(map(_text, value))
    if isinstance(value, float):  # a workbook has no other numbers, so id 12 comes as 12.0
        return repr(value).removesuffix(".0")
    if isinstance(value, date):
        return value.isoformat()
    return "" if value is None else str(value)


def _frame(draft: Draft, name: str, frame: Any) -> Table:
    if any(getattr(getattr(frame, "index", None), "names", ())):  # DuckDB sees no pandas index
        frame = frame.reset_index(drop=set(frame.index.names) <= set(frame.columns))
    view = f"frame_{uuid.uuid4().hex}"
    try:
        draft.duck.register(view, frame)
    except (duckdb.Error, ImportError) as error:
        raise InputError(f"Cannot read the {name}: {first_line(error)}") from None
    return _relation(draft, name, "data frame", view)


def _relation(draft: Draft, name: str, described: str, source: str) -> Table:
    """Typed columns as text, so that one set of rules reads every format."""
    try:
        columns = draft.rows("read/describe", {"source": source})
    except FcarecError as error:
        raise InputError(f"Cannot read {name}, which may be damaged. {error.cause}") from None
    texts = (f"{_as_text(*column[:2])} AS c{index}" for index, column in enumerate(columns))
    scan = f"(SELECT {', '.join(texts)} FROM {source})"

    def rows() -> Iterator[Row]:
        yield Row(0, [column[0] for column in columns])
        start, size = 0, SAMPLE + 1
        while page := draft.rows("read/page", {"source": scan}, start=start, size=size):
            for number, cells in enumerate(page, start + 1):
                yield Row(number, [cell or "" for cell in cells])
            start, size = start + size, min(8 * size, 4_000_000 // len(columns) + 1)

    return Table(name, described, rows, lambda first, width: scan, named=True, unit="row")


def _as_text(name: str, kind: str) -> str:
    if kind.endswith("[]"):
        return f"array_to_string({identifier(name)}, '|')"
    if kind in ("FLOAT", "DOUBLE"):  # as whole-number ids become where one is missing
        return f"float_text({identifier(name)})"
    return f"{identifier(name)}::VARCHAR"
