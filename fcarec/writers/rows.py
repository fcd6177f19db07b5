"""Dataclass rows as JSON or CSV text, streamed."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TextIO

from fcarec.model.text import FORMULA

_NUMBERS = (int, float)
_is_formula = re.compile(FORMULA).match
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=vars).encode


def as_json(value: object) -> str:
    return _encode(value)


def write_json(rows: Iterable[object], stream: TextIO) -> None:
    """One array, with a row on each line."""
    separator = "[\n"
    for row in rows:
        stream.write(separator + _encode(row))
        separator = ",\n"
    stream.write("[]\n" if separator == "[\n" else "\n]\n")


def write_csv(rows: Iterable[object], kind: type[Any], stream: TextIO) -> None:
    """A nested value becomes JSON, which unlike a joined list keeps any id whole."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(field.name for field in fields(kind))
    writer.writerows(map(_cell, vars(row).values()) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _is_formula(value) else value
    return value if value is None or isinstance(value, _NUMBERS) else _encode(value)
