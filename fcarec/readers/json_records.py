"""JSON as a table: one object a line, or one array of objects."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from fcarec.errors import InputError
from fcarec.readers import names
from fcarec.readers.cells import CellTable
from fcarec.readers.split import blocks_in
from fcarec.readers.table import Row, Table
from fcarec.store.draft import Draft

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str)  # so long ids keep every digit
_ROW_LISTS = ("items", "lines", "products", "data", "results", "records", "orders", "events")
_HINT = 'Each object should be one row, such as {"user": "ana", "item": "tea"}.'


def json_table(draft: Draft, name: str, text: str, *, is_array: bool) -> Table:
    is_document = is_array or bool(re.match(r"\s*\{[ \t]*[\r\n]", text))

    def records() -> Iterator[tuple[int, dict[str, str] | None]]:
        for number, value in _document(name, text) if is_document else _lines(text):
            for record in _flat(value, "") if isinstance(value, dict) else [None]:
                yield number, record

    keys = list({key: 0 for _, record in records() for key in record or ()})
    is_one_row = len(list(islice(records(), 2))) == 1 and not names.has(keys, "item")
    if not keys or is_one_row:  # such as an object with a key for each user
        cause = f"{name} is neither one JSON object a line nor an array of objects."
        raise InputError(cause, _HINT)

    def rows() -> Iterator[Row]:
        yield Row(0, keys)
        for number, record in records():
            if record is None:
                yield Row(number, [], "it is not a JSON object")
            else:
                yield Row(number, [record.get(key, "") for key in keys])

    described, unit = ("JSON", "record") if is_document else ("JSON Lines", "line")
    return CellTable(draft, name, described, rows, named=True, unit=unit)


def _document(name: str, text: str) -> Iterator[tuple[int, Any]]:
    try:
        value = _DECODER.decode(text)
        return enumerate(value if isinstance(value, list) else [value], 1)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not one JSON array of objects: {error}.", _HINT) from None


def _lines(text: str) -> Iterator[tuple[int, Any]]:
    blocks = (block.replace("\r\n", "\n").replace("\r", "\n") for block in blocks_in(text))
    for number, line in enumerate((line for block in blocks for line in block[:-1].split("\n")), 1):
        try:
            yield from [(number, _DECODER.decode(line))] if line.strip() else []
        except (ValueError, RecursionError):
            yield number, None


def _flat(record: dict[str, Any], prefix: str) -> list[dict[str, str]]:
    """Nested keys become `user.id`. A list of goods, as in an order, gives a row for each."""
    rows: list[dict[str, str]] = [{}]
    for key, value in record.items():
        if isinstance(value, dict):
            parts = _flat(value, f"{prefix}{key}.")
        elif _is_rows(key, value):
            parts = [row for line in value for row in _flat(_with_named_ids(key, line), "")]
        else:
            for row in rows:
                row[prefix + key] = _text(value)
            continue
        rows = [row | part for row in rows for part in parts or [{}]]
    return rows


def _is_rows(key: str, value: Any) -> bool:
    is_objects = isinstance(value, list) and all(isinstance(each, dict) for each in value)
    return is_objects and bool(value) and key.lower().endswith(_ROW_LISTS)


def _with_named_ids(listed: str, line: dict[str, Any]) -> dict[str, Any]:
    """A line's plain `id` or `name` is not the order's. Nor is its id sure to be the item's."""
    renamed = {"id": "line.id", "name": "item.name"}
    if not listed.lower().endswith(_ROW_LISTS[:3]):
        renamed = {"id": "order.id"} if listed.lower().endswith("orders") else {}
    return {renamed.get(key, key): value for key, value in line.items()}


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "|".join(map(_text, value))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)
