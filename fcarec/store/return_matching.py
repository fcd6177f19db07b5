"""Which of one user's purchases of one item their returns and cancellations give back in full.

A cancellation covers only its own order. A return covers any earlier purchase: one of the same
order first, then one of the same quantity, then the newest.
"""

import math
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_ROUNDING = 1e-9


class Line(NamedTuple):
    status: str  # "purchase", "return" or "cancelled"
    time: float | None
    order: str | None
    quantity: float | None  # None or 0 on a return: all of one purchase

    def is_before(self, other: "Line") -> bool:
        return self.time is not None and other.time is not None and self.time < other.time


class Purchases:
    """Indexed, since a walk-in account may buy and return one item thousands of times."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = _in_order(lines, "purchase", untimed=-math.inf)
        self._by_order: dict[str | None, list[int]] = defaultdict(list)
        self._by_time: dict[float | None, list[int]] = defaultdict(list)
        for at, line in enumerate(self.lines):
            self._by_order[line.order].append(at)
            self._by_time[line.time].append(at)

    def in_order_of(self, line: Line) -> list[int]:
        """The places of the purchases that have this line's order id, and are not later."""
        places = [] if line.order is None else self._by_order[line.order]
        return [at for at in places if not line.is_before(self.lines[at])]

    def cancelled_by(self, line: Line) -> list[int]:
        """Those that a cancellation may mean. Where either has no order id, the time must match."""
        at_once = [] if line.time is None else self._by_time[line.time]
        places = self.in_order_of(line)
        places += [at for at in at_once if None in (line.order, self.lines[at].order)]
        return [
            at for at in places if (line.quantity or 0) <= (self.lines[at].quantity or math.inf)
        ]


def covered_purchases(lines: Iterable[Line]) -> Counter[Line]:
    every = list(lines)
    holdings = _Holdings(Purchases(every))
    for line in _in_order(every, "cancelled"):
        holdings.cancel(line)
    for line in _in_order(every, "return"):
        holdings.take_return(line)
    pairs = zip(holdings.purchases.lines, holdings.kept, strict=True)
    return Counter(line for line, kept in pairs if kept <= _ROUNDING)


class _Holdings:
    """How much of each purchase is still kept, as returns come in order of time."""

    def __init__(self, purchases: Purchases) -> None:
        self.purchases = purchases
        self.kept = [line.quantity or 1.0 for line in purchases.lines]
        self._reached = 0  # the purchases before this place are not later than the last return
        self._newest: list[int] = []
        self._by_kept: dict[float, list[int]] = defaultdict(list)

    def cancel(self, line: Line) -> None:
        self._give_back(line, self._best_first(line, self.purchases.cancelled_by(line)))

    def take_return(self, line: Line) -> None:
        bought = self.purchases.lines
        while self._reached < len(bought) and not line.is_before(bought[self._reached]):
            self._newest.append(self._reached)
            self._by_kept[self.kept[self._reached]].append(self._reached)
            self._reached += 1
        self._give_back(line, self._candidates(line))

    def _best_first(self, line: Line, places: Sequence[int]) -> list[int]:
        held = (at for at in places if self.kept[at] > _ROUNDING)
        return sorted(held, key=lambda at: (self.kept[at] == line.quantity, at), reverse=True)

    def _candidates(self, line: Line) -> Iterator[int]:
        """The two stacks are cleared only here, of what is no longer true of their tops."""
        yield from self._best_first(line, self.purchases.in_order_of(line))
        same = self._by_kept[line.quantity or math.inf]
        while same and self.kept[same[-1]] != line.quantity:
            same.pop()
        yield from same[-1:]
        while self._newest:
            if self.kept[self._newest[-1]] > _ROUNDING:
                yield self._newest[-1]
            else:
                self._newest.pop()

    def _give_back(self, line: Line, places: Iterable[int]) -> None:
        owed = line.quantity or math.inf
        for at in places:
            taken = min(self.kept[at], owed) if self.purchases.lines[at].quantity else self.kept[at]
            self.kept[at] -= taken
            owed -= taken
            if at < self._reached and self.kept[at] > _ROUNDING:
                insort(self._by_kept[self.kept[at]], at)
            if owed <= _ROUNDING or (line.status == "return" and not line.quantity):
                return


def _in_order(lines: Iterable[Line], status: str, untimed: float = math.inf) -> list[Line]:
    def key(line: Line) -> tuple[float, str, float]:
        return untimed if line.time is None else line.time, line.order or "", line.quantity or 0

    return sorted((line for line in lines if line.status == status), key=key)
