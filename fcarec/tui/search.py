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
    rows, texts = _all_rows(source, data.more) if data.more else _indexed(data.rows)
    found = [rows[place] for place in sorted(texts.search(text))]
    return replace(data, rows=found, total=0, more=None, empty="Nothing here matches.")


@lru_cache(1)
def _all_rows(source: DataSource, more: FetchRows) -> tuple[Sequence[Row], Texts]:
    return _indexed(more(source, 0, 0))


def _indexed(rows: Sequence[Row]) -> tuple[Sequence[Row], Texts]:
    return rows, Texts(" ".join([*map(_text, row.cells), row.item or ""]) for row in rows)


def _text(cell: Cell) -> str:
    return "" if isinstance(cell, Bar) else cell.text if isinstance(cell, Span) else str(cell)
