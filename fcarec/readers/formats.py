"""Opening a source as a `Table`. The content tells the format, since a pipe has no name."""

import re

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.readers import databases, foreign, typed
from fcarec.readers.json_records import json_table
from fcarec.readers.sources import Input
from fcarec.readers.table import Table
from fcarec.readers.text import TextTable, decode
from fcarec.readers.workbook import workbook_table
from fcarec.store.draft import Draft

_JSON = re.compile(r'(?:\s*(?://|#).*\n){0,9}\s*(?:\{\s*["}]|(\[)\s*[\[{"\]])')


def open_table(draft: Draft, source: Input, options: ImportOptions) -> Table:
    table = _open(draft, source, options)
    if not table.head:
        raise InputError(f"{source.name} is empty.", "Nothing was imported.")
    return table


def _open(draft: Draft, source: Input, options: ImportOptions) -> Table:
    name = source.name
    if not callable(source.content):
        return typed.frame_table(draft, name, source.content)
    if databases.is_database(source.start()):
        return databases.database_table(draft, source, options)
    if options.query is not None:
        raise InputError(f"{name} is not a SQLite or DuckDB file.", f"Leave out {option('query')}.")
    data = source.data
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook_table(draft, source, options)
    if data.startswith(b"PAR1") and b"\0" in data:
        return typed.parquet_table(draft, name, source.copy_in(draft.folder))
    foreign.refuse_binary(name, data)
    text, encoding = decode(name, data, options.encoding)
    text = text.removeprefix("\ufeff")
    if "\0" in text:  # NULs pad some exports' fields
        text = text.replace("\0", "")
    if opening := _JSON.match(text):
        return json_table(draft, name, text, is_array=bool(opening[1]))
    foreign.refuse_other_text(name, text, options.delimiter())
    return TextTable(draft, name, text, encoding, options)
