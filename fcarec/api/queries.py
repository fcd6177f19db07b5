"""From what a verb is given to codes and checked values: options, a history, a limit."""

import logging
from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from fcarec.api.keywords import check_keywords
from fcarec.api.names import Id, several
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Csr, Events
from fcarec.errors import UnknownError, UsageError
from fcarec.model.options import DEFAULTS, RecommendOptions, options_of
from fcarec.model.recommendations import Unknown

log = logging.getLogger(__name__)

Ids = Id | Iterable[Id]

_NO_ITEMS = np.empty(0, np.int32)


class Visitor(NamedTuple):
    """Whom a list is for."""

    user: str | None
    code: int  # -1 for a stranger
    history: Events  # with the basket as its newest order
    basket: Codes
    unknown: Unknown | None


def checked_options(verb: str, given: Mapping[str, Any]) -> RecommendOptions:
    """A verb's keywords as options. None stands for an option's default."""
    if not given:
        return DEFAULTS
    known = options_of(verb)
    check_keywords(verb, given, known)
    values = {n: known[n].value(n, value) for n, value in given.items() if value is not None}
    return RecommendOptions(**values)


def visitor_of(
    snapshot: Snapshot,
    options: RecommendOptions,
    user: Id | None,
    items: Ids | None = None,
    without: Ids | None = None,
) -> Visitor:
    """A user's events, less `without`, with `items` as a basket."""
    name = None if user is None else str(user)
    code = -1 if name is None else _user_code(snapshot, options, name)
    if code < 0:
        history = Events(Csr(np.zeros(2, np.int64), _NO_ITEMS, len(snapshot.items)))
    else:
        history = snapshot.history(code)
    if without is not None and (dropped := several(without)):
        history = history.keep(~np.isin(history.rows.indices, snapshot.items.codes(dropped)))
    basket, strange = _NO_ITEMS, []
    if items is not None and (named := several(items)):
        if options.allow_unknown:
            strange = [item for item in named if len(snapshot.items.matches(item)) != 1]
        basket = snapshot.items.codes([item for item in named if item not in strange])
    if len(basket):
        history = history.with_basket(basket)
    return Visitor(name, code, history, basket, _unknown(name if code < 0 else None, strange))


def _user_code(snapshot: Snapshot, options: RecommendOptions, user: str) -> int:
    if (code := snapshot.users.exactly(user)) is not None:
        return code
    if options.allow_unknown:
        return -1
    if options.private:  # the usual error suggests other users' ids
        raise UnknownError(f"There is no user {user!r}.")
    return snapshot.users.code(user, also=snapshot.items)


def _unknown(user: str | None, items: list[str]) -> Unknown | None:
    if user is None and not items:
        return None
    named = [f"the user {user!r}"] * (user is not None) + [f"the item {i!r}" for i in items]
    log.info("Not known, so passed over: %s.", ", ".join(named))
    return Unknown(user, tuple(items))


def at_most(n: int, total: int) -> int:
    """How many rows a limit asks for; 0 is all."""
    if not isinstance(n, int | Integral) or n < 0:
        raise UsageError(f"The limit is {n!r}.", "Give a number of rows, or 0 for all.")
    return min(n or total, total)


def window(n: int, offset: int, total: int) -> slice:
    if offset < 0:
        raise UsageError(f"The offset is {offset}.", "It must be 0 or more.")
    return slice(offset, offset + at_most(n, total))
