"""Takes back the purchases that returns and cancellations cover in full.

Returns, and the purchases that they took back, are kept in `returned_lines`. Whenever a row arrives
for a pair of user and item that has a return, the pair is matched again from all its lines. So the
result does not depend on how the lines were spread over files, or on how often they came.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fcarec.store.arrow import ArrowTable
from fcarec.store.draft import Draft

_REMEMBERED, _STORED = -1, 0  # in place of an arriving file's number, which is 1 or more
_ROUNDING = 1e-9


class Line(NamedTuple):
    status: str  # "purchase", "return" or "cancelled"
    time: float | None
    order: str | None
    quantity: float | None


Copies = dict[int, list[int]]
"""The numbers of one line's rows in `return_lines`, by the file that they are in."""


class Returned(NamedTuple):
    overruled: int = 0  # arriving purchases that are taken back
    removed: int = 0  # stored ones
    restored: int = 0  # rows of the table `restored`: purchases that are taken back no longer


@dataclass
class _Changes:
    """Row numbers in `return_lines`."""

    overruled: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    restored: list[int] = field(default_factory=list)
    remembered: list[int] = field(default_factory=list)
    is_news: bool = False  # `returned_lines` changes


def settle(draft: Draft) -> Returned:
    """Match the staged returns and purchases with those in the file."""
    if not draft.rows("returns/any")[0][0]:
        return Returned()
    draft.rows("returns/lines")
    changes = _Changes()
    for _, rows in groupby(draft.rows("returns/list"), itemgetter(0)):
        lines: dict[Line, Copies] = defaultdict(dict)
        for _, number, file, *line in rows:
            lines[Line(*line)].setdefault(file, []).append(number)
        _settle_pair(lines, changes)
    _apply(draft, "returns/leave_out", changes.overruled)
    _apply(draft, "returns/restored", changes.restored)
    _apply(draft, "returns/remove", changes.removed)
    if changes.is_news:
        _apply(draft, "returns/remember", changes.remembered)
    return Returned(len(changes.overruled), len(changes.removed), len(changes.restored))


def _apply(draft: Draft, statement: str, numbers: list[int]) -> None:
    if numbers:
        draft.duck.register("chosen", ArrowTable({"number": np.array(numbers, np.int64)}))
        draft.rows(statement)


def _settle_pair(lines: dict[Line, Copies], changes: _Changes) -> None:
    totals = {
        line: _total(copies)
        for line, copies in lines.items()
        if line.status != "cancelled" or _REMEMBERED in copies or _has_target(line, lines)
    }
    covered = covered_purchases(Counter(totals).elements())
    for line, total in totals.items():
        copies = lines[line]
        sample = next(iter(copies.values()))[:1]
        gone = covered[line] if line.status == "purchase" else total
        changes.remembered += sample * gone
        changes.is_news |= gone != len(copies.get(_REMEMBERED, ()))
        if line.status == "purchase":
            changes.removed += copies.get(_STORED, [])[total - gone :]
            for file in filter(lambda file: file > _STORED, copies):
                changes.overruled += copies[file][total - gone :]
            if gone < len(copies.get(_REMEMBERED, ())):
                changes.restored += sample * (total - gone)


def _total(copies: Copies) -> int:
    """A file adds only the copies of a line that are beyond those known."""
    known = len(copies.get(_REMEMBERED, ())) + len(copies.get(_STORED, ()))
    return max(known, *map(len, copies.values()))


def _has_target(cancelled: Line, lines: dict[Line, Copies]) -> bool:
    """A payment that failed and then went through cancels nothing."""

    def last_row(line: Line) -> int:
        return max(max(numbers) for numbers in lines[line].values())

    return any(
        _may_cover(cancelled, line)
        and (_moment(line) < _moment(cancelled) or last_row(line) < last_row(cancelled))
        for line in lines
        if line.status == "purchase"
    )


def covered_purchases(lines: Iterable[Line]) -> Counter[Line]:
    """Of one user's purchases of one item, those that the other lines give back in full."""
    ordered = sorted(lines, key=lambda line: (_moment(line), line.order or "", line.quantity or 0))
    purchases = [line for line in ordered if line.status == "purchase"]
    kept = [line.quantity or 1.0 for line in purchases]
    for status in ("cancelled", "return"):
        for line in ordered:
            if line.status == status:
                _give_back(line, purchases, kept)
    return Counter(line for line, left in zip(purchases, kept, strict=True) if left <= _ROUNDING)


def _give_back(line: Line, purchases: Sequence[Line], kept: list[float]) -> None:
    """Lower `kept`: for the same order first, then the same quantity, then the newest purchase."""
    owed = line.quantity or math.inf
    places = [at for at, left in enumerate(kept) if left > _ROUNDING]
    places = [at for at in places if _may_cover(line, purchases[at])]
    places.sort(key=lambda at: (_same_order(line, purchases[at]), kept[at] == owed, at))
    for at in reversed(places):
        taken = min(kept[at], owed) if purchases[at].quantity else kept[at]
        kept[at] -= taken
        owed -= taken
        if owed <= _ROUNDING or (line.status == "return" and not line.quantity):
            return


def _may_cover(line: Line, purchase: Line) -> bool:
    """A return covers any earlier purchase, and a cancellation only its own order's."""
    if line.time is not None and purchase.time is not None and line.time < purchase.time:
        return False
    if line.status == "return":
        return True
    if (line.quantity or 0) > (purchase.quantity or math.inf):
        return False
    if line.order is not None and purchase.order is not None:
        return line.order == purchase.order
    return line.time is not None and line.time == purchase.time


def _same_order(line: Line, purchase: Line) -> bool:
    return line.order is not None and line.order == purchase.order


def _moment(line: Line) -> float:
    return math.inf if line.time is None else line.time
