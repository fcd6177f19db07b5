"""The options of the verbs that recommend. Python, the commands and the server all read this list.

To add an option, declare it here and use it where it acts.
"""

import math
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Annotated, Any

from fcarec.errors import Option, UsageError
from fcarec.model import conditions
from fcarec.model.conditions import Boost, Cap, Condition

_SCORING = ("recommend", "explain", "audience")
_LISTING = ("recommend", "similar", "due")
_SHAPING = ("recommend", "similar")
_BY_USER = ("recommend", "audience", "due")

_KINDS: dict[type | None, tuple[Any, str]] = {
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    Path: (str | os.PathLike, "a path"),
}


@dataclass(frozen=True)
class About:
    """How an option is offered and checked."""

    # What a person gives: bool, int, float, str, list (of texts) or Path. The server takes no
    # Path, and None is for Python only.
    kind: type | None
    verbs: tuple[str, ...]
    help: str
    metavar: str | None = None
    least: int | None = None
    read: Callable[[Any], Any] | None = None  # from what is given to the field's type

    @property
    def topic(self) -> str | None:
        """The heading that it stands under in a command's help."""
        return "Items" if self.kind in (list, Path) else None

    def value(self, name: str, given: Any) -> Any:
        if self.read:
            return self.read(given)
        if self.kind is list:
            return conditions.texts(given)
        wanted, noun = _KINDS.get(self.kind, (object, ""))
        if self.kind is bool and given not in (True, False):
            raise UsageError([Option(name), f" is {given!r}."], "It must be True or False.")
        if not isinstance(given, wanted) or (self.kind is float and math.isnan(given)):
            raise UsageError([Option(name), f" is {given!r}."], f"It must be {noun}.")
        if self.least is not None and given < self.least:
            raise UsageError([Option(name), f" is {given}."], f"It must be {self.least} or more.")
        return given if self.kind is None else self.kind(given)


def _pairs(given: Any) -> tuple[tuple[str, str], ...]:
    """From pairs, or from rows with a `user` and an `item`, such as earlier recommendations."""
    rows = given if isinstance(given, Iterable) else [given]
    found = [(r.user, r.item) if hasattr(r, "user") else r for r in rows]
    if any(len(conditions.texts(pair)) != 2 for pair in found):
        raise UsageError([Option("exclude"), " takes pairs of a user and an item."])
    return tuple((str(user), str(item)) for user, item in found)


@dataclass(frozen=True)
class RecommendOptions:
    method: Annotated[str, About(str, _SCORING, "How to rank.")] = "auto"
    include_seen: Annotated[
        bool, About(bool, ("recommend", "explain"), "Also rank what they already have: reorders.")
    ] = False
    min_match: Annotated[
        int | None, About(int, _SCORING, "For patterns: the items a concept must share.", least=0)
    ] = None
    min_new: Annotated[
        int | None, About(int, _SCORING, "For patterns: the new items it must offer.", least=0)
    ] = None
    neighbours: Annotated[
        int | None,
        About(int, (*_SCORING, "predict"), "For neighbours: how many are asked (40).", least=1),
    ] = None
    min_score: Annotated[
        float | None, About(float, (*_SHAPING, "audience"), "End a list under this score.")
    ] = None
    allow_unknown: Annotated[
        bool,
        About(
            bool,
            ("recommend", "explain", "due"),
            "Pass over a user, or an item of the basket, that is not known.",
        ),
    ] = False
    same_order: Annotated[
        bool, About(bool, ("similar",), "Count orders, not customers: what is bought together.")
    ] = False
    within: Annotated[
        int,
        About(
            str, ("due",), "How far past the newest event to look.", "DAYS", read=conditions.days
        ),
    ] = 7

    where: Annotated[
        tuple[Condition, ...],
        About(
            list,
            _LISTING,
            "Only items that meet this, like genre=Comedy or stock>0. All must hold, but of"
            " several = on one column, any.",
            "CONDITION",
            read=conditions.conditions,
        ),
    ] = ()
    genre: Annotated[tuple[str, ...], About(list, _LISTING, "Only items of this genre.")] = ()
    allow: Annotated[tuple[str, ...] | None, About(list, _LISTING, "Only these items.", "ITEM")] = (
        None
    )
    deny: Annotated[tuple[str, ...], About(list, _LISTING, "Never these items.", "ITEM")] = ()
    allow_file: Annotated[
        Path | None, About(Path, _LISTING, "Items to allow, one on each line.")
    ] = None
    deny_file: Annotated[Path | None, About(Path, _LISTING, "Items to deny, one on each line.")] = (
        None
    )
    exclude: Annotated[
        tuple[tuple[str, str], ...],
        About(None, _BY_USER, "Pairs of user and item to leave out.", read=_pairs),
    ] = ()
    exclude_file: Annotated[
        Path | None,
        About(Path, _BY_USER, "Pairs of user and item to leave out, such as last week's output."),
    ] = None

    max_per: Annotated[
        tuple[Cap, ...],
        About(
            list,
            _SHAPING,
            "At most so many items with the same value, like category=2.",
            "NAME=COUNT",
            read=conditions.caps,
        ),
    ] = ()
    variety: Annotated[bool, About(bool, _SHAPING, "Space out items with similar titles.")] = False
    boost: Annotated[
        tuple[Boost, ...],
        About(
            list,
            (*_SHAPING, "explain"),
            "Raise scores by a condition or a numeric column, like category=Bags or margin:2."
            f" The factor is {conditions.BOOST} unless given.",
            "WHAT[:FACTOR]",
            read=conditions.boosts,
        ),
    ] = ()
    show: Annotated[
        tuple[str, ...], About(list, _LISTING, "Add this column of the catalogue.", "NAME")
    ] = ()
    private: Annotated[
        bool,
        About(
            None,
            ("recommend", "explain", "due"),
            "Tell nothing of other users, as the server does by default.",
        ),
    ] = False


DEFAULTS = RecommendOptions()


@cache
def options_of(verb: str) -> dict[str, About]:
    """The options that a verb takes, by name."""
    declared: dict[str, Any] = {field.name: field.type for field in fields(RecommendOptions)}
    abouts = {name: hint.__metadata__[0] for name, hint in declared.items()}
    return {name: about for name, about in abouts.items() if verb in about.verbs}
