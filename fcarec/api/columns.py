"""The catalogue's columns as the options use them: to match items, to group them, to show them."""

import logging
import operator
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Floats, Mask
from fcarec.errors import UnknownError, UsageError
from fcarec.model.conditions import Condition
from fcarec.model.recommendations import Details
from fcarec.store.catalogue import Catalogue, Column

log = logging.getLogger(__name__)

REMEMBERED = 64
"""How many results of a kind are kept for a version of the file: a server meets any number."""

_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})([.,]\d+)?")  # else it may be a code, like 007
_NAMED_VALUES = 10


class Columns:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._size = len(snapshot.items)
        self.named = Catalogue(snapshot.store, self._size).column
        self.matching = lru_cache(REMEMBERED)(self._matching)
        self._holders = lru_cache(REMEMBERED)(self._holders_by_value)

    @staticmethod
    def of(snapshot: Snapshot) -> "Columns":
        return snapshot.once("columns", lambda: Columns(snapshot))

    def details(self, names: Sequence[str], items: list[int]) -> list[Details]:
        """Rows with the same item share one dict."""
        if not (columns := {name: self.named(name).texts for name in names}):
            return [{}] * len(items)
        cells = {item: {n: texts[item] for n, texts in columns.items()} for item in set(items)}
        return [cells[item] for item in items]

    def groups(self, name: str) -> Csr:
        """Each item's values in a column, numbered."""
        holders = self._holders(self.named(name).name, False)
        return Csr.from_rows(holders.values(), self._size).transposed

    def _matching(self, condition: Condition) -> Mask:
        """Marks the items that meet a condition."""
        column = self.named(condition.name)
        if condition.operator in _COMPARISONS:
            return _compared(column, condition)
        marks = np.zeros(self._size, np.bool_)
        for value in condition.values:
            marks |= self._equal(column, value)
        if condition.operator == "=":
            return marks
        # An item without a category is not in any. One without a stock or a price is in doubt.
        if column.is_stock or np.isfinite(_number(condition.values[0])):
            marks |= np.array([text is None for text in column.texts], np.bool_)
        return ~marks

    def _equal(self, column: Column, value: str) -> Mask:
        holders = self._holders(column.name, True)
        marks = np.zeros(self._size, np.bool_)
        marks[holders.get(value.strip().casefold(), [])] = True
        if _PLAIN_NUMBER.fullmatch(value) and not marks.all():
            is_code = np.array([bool(re.match(r"0\d", t or "")) for t in column.texts], np.bool_)
            marks |= (column.numbers == _number(value)) & ~is_code
        if not marks.any():
            common = sorted(holders, key=lambda text: -len(holders[text]))[:_NAMED_VALUES]
            log.info("No item has the %s %r. Common: %s.", column.name, value, ", ".join(common))
        return marks

    def _holders_by_value(self, name: str, with_bands: bool) -> dict[str, list[int]]:
        """A cell may hold several values. The attribute of that name has them apart, or banded."""
        column, holders = self.named(name), defaultdict(set)
        for item, text in enumerate(column.texts):
            for value in (text, *text.split("|")) if text else ():
                holders[value.strip().casefold()].add(item)
        if with_bands or np.isnan(column.numbers).all():
            with suppress(UnknownError):
                attributes = self._snapshot.item_attributes
                for label in np.flatnonzero(attributes.columns(name)).tolist():
                    items = attributes.rows.transposed.row(label).tolist()
                    holders[attributes.labels[label][1].casefold()].update(items)
        return {value: sorted(items) for value, items in holders.items() if value}


def _compared(column: Column, condition: Condition) -> Mask:
    """An item without a value meets no comparison."""
    compare, (value,) = _COMPARISONS[condition.operator], condition.values
    if _DATE.fullmatch(value):  # such dates sort as text
        dated = (t and _DATE.match(t) and compare(t[: len(value)], value) for t in column.texts)
        return np.array(list(map(bool, dated)), np.bool_)
    if np.isnan(bound := _number(value)):
        hint = f"{condition.operator} takes a number, or a date like 2024-05-31."
        raise UsageError(f"The filter is {str(condition)!r}.", hint)
    marks: Mask = compare(numbers_of(column), bound)
    return marks


def numbers_of(column: Column) -> Floats:
    if np.isnan(column.numbers).all() and (text := next(filter(None, column.texts), None)):
        cause = f"The column {column.name!r} holds no numbers, but values like {text!r}."
        raise UsageError(cause, "Match those with = or !=.")
    return column.numbers


def _number(text: str) -> float:
    """Read as a cell of the catalogue would be; NaN if it is no number."""
    return float(Column("", [text]).numbers[0])
