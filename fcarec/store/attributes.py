"""Attributes out of the file, with numbers such as age put into bands."""

import re
from collections import defaultdict
from typing import Literal

import numpy as np

from fcarec.arrays import Csr
from fcarec.arrays.attributes import Attributes
from fcarec.store.file import Store

_FEW_VALUES = 12  # up to this many numbers read well as they are
_AGE_STARTS = (18, 25, 35, 45, 55, 65)
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d+)?")  # a leading zero or great length marks a code
_CODE_NAME = re.compile(r"zip|post|code|isbn|occupation|(^|[_ ])id$")


def load(store: Store, kind: Literal["user", "item"], members: int) -> Attributes:
    table = store.arrays("load/attributes", {"members": f"{kind}s"}, kind=kind)
    raw = list(zip(table["name"].tolist(), table["value"].tolist(), strict=True))
    values = defaultdict(list)
    for name, value in raw:
        values[name].append(value)
    bands = {name: _bands(name, texts) for name, texts in values.items()}
    banded = [(name, bands[name].get(value, value)) for name, value in raw]
    labels = sorted(set(banded))
    column = {label: place for place, label in enumerate(labels)}
    cells = np.unique(
        (table["code"].astype(np.int64) << 32) + np.fromiter(map(column.get, banded), "i8")
    )
    sizes = np.bincount(cells >> 32, minlength=members)
    return Attributes(labels, Csr.from_sizes(sizes, cells & 0xFFFFFFFF, len(labels)))


def _bands(name: str, texts: list[str]) -> dict[str, str]:
    """The band of each number: the usual ones for age, decades for a year, else fifths."""
    numeric = [text for text in texts if _NUMBER.fullmatch(text)]
    name = name.casefold()
    few = len(set(numeric)) <= _FEW_VALUES and name != "age"
    if few or len(numeric) < 0.9 * len(texts) or _CODE_NAME.search(name):
        return {}
    if name == "age":
        return {text: _age_band(float(text)) for text in set(numeric)}
    if "year" in name:
        return {text: f"{int(float(text)) // 10 * 10}s" for text in set(numeric)}
    numbers = np.array(numeric, float)
    band = np.quantile(numbers, [0.2, 0.4, 0.6, 0.8], method="lower").searchsorted(numbers)
    ranges = {b: (numbers[band == b].min(), numbers[band == b].max()) for b in np.unique(band)}
    names = {b: " to ".join(dict.fromkeys(f"{n:.10g}" for n in ends)) for b, ends in ranges.items()}
    return dict(zip(numeric, map(names.__getitem__, band), strict=True))


def _age_band(age: float) -> str:
    place = int(np.searchsorted(_AGE_STARTS, age, side="right"))
    if place == 0:
        return f"under {_AGE_STARTS[0]}"
    if place == len(_AGE_STARTS):
        return f"{_AGE_STARTS[-1]}+"
    return f"{_AGE_STARTS[place - 1]}-{_AGE_STARTS[place] - 1}"
