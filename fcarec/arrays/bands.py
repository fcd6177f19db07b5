"""Numeric attributes such as age, put into bands that a theme can name."""

import re

import numpy as np

_FEW_VALUES = 12  # up to this many numbers read well as they are
_AGE_STARTS = (18, 25, 35, 45, 55, 65)
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d+)?")  # a leading zero or great length marks a code
_CODE_NAME = re.compile(r"zip|post|code|isbn|occupation|(^|[_ ])id$")


def bands_of(name: str, texts: list[str]) -> dict[str, str]:
    """The band of each number: the usual ones for age, decades for a year, else fifths."""
    distinct = set(filter(_NUMBER.fullmatch, set(texts)))
    numeric = list(filter(distinct.__contains__, texts))
    name = name.casefold()
    few = len(distinct) <= _FEW_VALUES and name != "age"
    if few or len(numeric) < 0.9 * len(texts) or _CODE_NAME.search(name):
        return {}
    if name == "age":
        return {text: _age_band(float(text)) for text in distinct}
    if "year" in name:
        return {text: f"{int(float(text)) // 10 * 10}s" for text in distinct}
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
