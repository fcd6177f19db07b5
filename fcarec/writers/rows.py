"""Dataclass rows as JSON or CSV text, streamed.

Rows are written a block at a time and column by column. Most cells of a long result recur, such
as titles and reasons, so each distinct value is formatted once.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, TextIO, get_type_hints

from fcarec.model.rows import Block, Rows, blocks_of
from fcarec.model.text import FORMULA, printable

Types = dict[str, Any]
"""Each column's name and type."""

_RECURRING = (str, int, str | None, int | None)
_REMEMBERED = 100_000  # formatted values of a column
_is_formula = re.compile(FORMULA).match
_needs_quotes = re.compile('[",\r\n]').search
_LEFT_BY_JSON = {code: f"\\u{code:04x}" for code in range(127, 160)}  # control characters
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=vars).encode


def as_json(value: object) -> str:
    return _encode(value)


def write_json(rows: Iterable[object], stream: TextIO) -> int:
    """One array, with a row on each line. Returns the number of rows."""
    if isinstance(rows, Rows):
        return write_json_blocks(get_type_hints(rows.kind), rows.blocks(), stream)
    return _write_array(([_encode(row)] for row in rows), stream)


def write_json_blocks(types: Types, blocks: Iterable[Block], stream: TextIO) -> int:
    members = ", ".join(_encode(name).replace("%", "%%") + ": %s" for name in types)
    line = f"{{{members}}}".__mod__
    rows = _formatted(types, blocks, _json_cell)
    return _write_array((list(map(line, cells)) for cells in rows), stream)


def write_csv(rows: Iterable[object], kind: type[Any], stream: TextIO) -> int:
    """Write a header and the rows, and return their number. A nested value becomes JSON."""
    types, blocks = flattened(rows, kind)
    cell = _terminal_cell if stream.isatty() else _csv_cell
    stream.write(",".join(map(cell, types)) + "\n")
    count = 0
    for cells in _formatted(types, blocks, cell):
        if lines := list(map(",".join, cells)):
            stream.write("\n".join(lines) + "\n")
            count += len(lines)
    return count


def flattened(rows: Iterable[object], kind: type[Any]) -> tuple[Types, Iterator[Block]]:
    """The columns of a table, in which each of the rows' `details` is a column of its own."""
    types, blocks = get_type_hints(kind), blocks_of(kind, rows)
    if types.pop("details", None) is None:
        return types, blocks
    shown = rows.shown if isinstance(rows, Rows) else ()
    if first := next(blocks, None):
        shown, blocks = shown or list(*first["details"][:1]), chain([first], blocks)
    headings = {f"details_{name}" if name.lower() in types else name: name for name in shown}

    def spread(block: Block) -> Block:
        details = block["details"]
        return block | {new: [row[name] for row in details] for new, name in headings.items()}

    return types | dict.fromkeys(headings, str | None), map(spread, blocks)


def _formatted(
    types: Types, blocks: Iterable[Block], cell: Callable[[object], str]
) -> Iterator[Iterator[tuple[str, ...]]]:
    """For each block, its rows of formatted cells."""
    formats: dict[str, Callable[[Any], str]] = {
        name: lru_cache(_REMEMBERED)(cell) if hint in _RECURRING else cell
        for name, hint in types.items()
    }
    for block in blocks:
        yield zip(*(map(formats[name], block[name]) for name in types), strict=True)


def _write_array(batches: Iterable[list[str]], stream: TextIO) -> int:
    count, is_terminal = 0, stream.isatty()
    for lines in filter(None, batches):
        text = (",\n" if count else "[\n") + ",\n".join(lines)
        stream.write(text.translate(_LEFT_BY_JSON) if is_terminal else text)
        count += len(lines)
    stream.write("\n]\n" if count else "[]\n")
    return count


def _json_cell(value: object) -> str:
    """Floats and empty dicts, which every recommendation has, skip the slow general encoder."""
    if type(value) is float:
        return repr(value)
    return "{}" if value == {} else _encode(value)


def _csv_cell(value: object) -> str:
    if isinstance(value, float | int):
        return str(value)
    if isinstance(value, str):
        text = f"'{value}" if _is_formula(value) else value
    else:
        text = "" if value is None else _encode(value)
    return '"' + text.replace('"', '""') + '"' if _needs_quotes(text) else text


def _terminal_cell(value: object) -> str:
    return printable(_csv_cell(value))
