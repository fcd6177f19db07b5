"""Takes back the purchases that returns and cancellations cover in full.

Returns, and the purchases that they took back, are kept in `returned_lines`. Whenever a row arrives
for a pair of user and item that has a return, the pair is matched again from all its lines. So the
result does not depend on how the lines were spread over files, or on how often they came.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from fcarec.store.draft import Draft
from fcarec.store.return_matching import Line, Purchases, covered_purchases

_REMEMBERED, _STORED = -1, 0  # in place of an arriving file's number, which is 1 or more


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
        draft.scratch("chosen", number=np.array(numbers, np.int64))
        draft.rows(statement)


def _settle_pair(lines: dict[Line, Copies], changes: _Changes) -> None:
    idle = _idle_cancellations(lines)
    totals = {line: _total(copies) for line, copies in lines.items() if line not in idle}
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


def _idle_cancellations(lines: dict[Line, Copies]) -> set[Line]:
    """New ones that follow no purchase, such as a payment that failed and then went through."""
    new = [line for line in lines if line.status == "cancelled" and _REMEMBERED not in lines[line]]
    if not new:
        return set()
    purchases = Purchases(lines)
    last_rows = {line: max(map(max, copies.values())) for line, copies in lines.items()}

    def follows_one(line: Line) -> bool:
        meant = (purchases.lines[at] for at in purchases.cancelled_by(line))
        return any(each.is_before(line) or last_rows[each] < last_rows[line] for each in meant)

    return {line for line in new if not follows_one(line)}
