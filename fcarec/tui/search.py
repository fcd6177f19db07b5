"""Narrows a table's rows to those that match some text."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from fcarec.model.search import Texts
from fcarec.tui.cells import Bar, Cell, Span
from fcarec.tui.data_source import DataSource
from fcarec.tui.table_data import FetchRows, Row, TableData


def narrowed(source: DataSource, data: TableData, text: str) -> TableData:
    """By the table's own search if it has one, else by the words in its cells."""
    if data.search:
        return data.search(source, text)
    rows, texts = _all_rows(source, data.more) if data.more else (data.rows, texts_of(data.rows))
    found = [rows[place] for place in sorted(texts.search(text))]
    return replace(data, rows=found, total=0, more=None, empty="Nothing here matches.")


@lru_cache(1)
def _all_rows(source: DataSource, more: FetchRows) -> tuple[Sequence[Row], Texts]:
    rows = more(source, 0, 0)
    return rows, texts_of(rows)


def texts_of(rows: Sequence[Row]) -> Texts:
    return Texts(" ".join([*map(_text, row.cells), row.item or ""]) for row in rows)


def _text(cell: Cell) -> str:
    return "" if isinstance(cell, Bar) else cell.text if isinstance(cell, Span) else str(cell)
