"""What a person writes about the catalogue: `price<5`, `category=2` for a cap, `margin:2`."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fcarec.errors import Option, UsageError

BOOST = 1.5
"""The factor of a boost that names none."""

_CONDITION = re.compile(r"([^<>=]*?)(!=|<=|>=|==|=|<|>)(.*)", re.S)
_FACTOR = re.compile(r"(.*):\s*(-?[\d.]+)\s*", re.S)


@dataclass(frozen=True)
class Condition:
    name: str  # a column of the catalogue
    operator: str
    values: tuple[str, ...]  # only `=` may have several, or none

    def __str__(self) -> str:
        return f"{self.name}{self.operator}{'|'.join(self.values)}"


@dataclass(frozen=True)
class Cap:
    name: str
    most: int  # rows of a list with the same value


@dataclass(frozen=True)
class Boost:
    target: Condition | str  # the items that meet a condition, or a numeric column
    factor: float


def texts(given: Any) -> tuple[str, ...]:
    """One value or many, as text. A lone string is not taken letter by letter."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(map(str, given))


def conditions(given: Any) -> tuple[Condition, ...]:
    """From `"price<5"`, several such, or `{"genre": ["Comedy", "Drama"]}`."""
    if isinstance(given, Mapping):
        return tuple(Condition(str(name), "=", texts(values)) for name, values in given.items())
    return tuple(map(_condition, texts(given)))


def caps(given: Any) -> tuple[Cap, ...]:
    """From `"category=2"`, several such, or `{"category": 2}`."""
    found = []
    for text in _spelled_out(given, "="):
        name, _, most = (part.strip() for part in text.rpartition("="))
        if not name or not re.fullmatch(r"[1-9]\d{0,8}", most):
            hint = "Give a column and a count of 1 or more, like category=2."
            raise UsageError([Option("max_per"), f" is {text!r}."], hint)
        found.append(Cap(name, int(most)))
    return tuple(found)


def boosts(given: Any) -> tuple[Boost, ...]:
    """From `"category=Bags"`, `"margin:2"`, several such, or `{"margin": 2}`."""
    return tuple(map(_boost, _spelled_out(given, ":")))


def days(given: Any) -> int:
    """From `7`, `"7d"` or `"2w"`."""
    match = re.fullmatch(r"(\d{1,5})\s*(d|days?|w|weeks?|)", str(given).strip().lower())
    if match is None:
        raise UsageError([Option("within"), f" is {given!r}."], "Give days, like 7, 10d or 2w.")
    return int(match[1]) * (7 if match[2].startswith("w") else 1)


def _condition(text: str) -> Condition:
    match = _CONDITION.fullmatch(text)
    if match is None or not match[1].strip():
        hint = "Write it like genre=Comedy, category!=Christmas or price<5."
        raise UsageError(f"The filter is {text!r}.", hint)
    return Condition(match[1].strip(), match[2].replace("==", "="), (match[3].strip(),))


def _boost(text: str) -> Boost:
    match = _FACTOR.fullmatch(text)
    try:
        target, factor = (match[1], float(match[2])) if match else (text, BOOST)
    except ValueError:
        factor = math.nan
    if not 0.001 <= factor <= 1000:
        hint = "End it in a factor from 0.001 to 1000, like category=Bags:2, or leave that out."
        raise UsageError([Option("boost"), f" is {text!r}."], hint)
    return Boost(_condition(target) if _CONDITION.fullmatch(target) else target.strip(), factor)


def _spelled_out(given: Any, sign: str) -> tuple[str, ...]:
    if isinstance(given, Mapping):
        return tuple(f"{name}{sign}{value}" for name, value in given.items())
    return texts(given)
