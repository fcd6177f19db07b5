"""The orders that a listing can be sorted in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.errors import UsageError
from fcarec.lattice.telling import varied_order

SortKeys = Callable[[], tuple[NDArray[Any], ...]]
"""Gives the arrays to sort by, the main one last."""


@dataclass(frozen=True)
class Telling:
    """What the order `telling` needs to know of a listing's rows."""

    counts: Codes
    find_scores: Callable[[], Floats]
    mentions: Callable[[Offsets], Csr]  # the items of the chosen rows

    @cached_property
    def scores(self) -> Floats:
        return self.find_scores()

    @cached_property
    def of_all(self) -> Offsets:
        return self.order(np.arange(len(self.counts)), np.empty(0, np.int32))

    def order(self, rows: Offsets, asked_for: Codes) -> Offsets:
        """Items that were `asked_for` are in every row, so they are no repetition."""
        mentions = self.mentions(rows)
        mentions = mentions.keep(~np.isin(mentions.indices, asked_for))
        return rows[varied_order(mentions, self.scores[rows], self.counts[rows])]


class Orders:
    """Each order of one listing is worked out when it is first asked for."""

    def __init__(self, listing: str, telling: Telling | None = None, **keys: SortKeys) -> None:
        self._listing, self._telling, self._keys = listing, telling, keys
        self._sorted: dict[str, Offsets] = {}

    def rows(self, sort: str, wanted: Mask, asked_for: Codes | None = None) -> Offsets:
        """The wanted rows in this order."""
        if self._telling and sort == "telling":
            asked_for = np.empty(0, np.int32) if asked_for is None else asked_for
            if wanted.all() and not len(asked_for):
                return self._telling.of_all
            return self._telling.order(np.flatnonzero(wanted), asked_for)
        if sort not in self._keys:
            known = ", ".join(["telling"] * bool(self._telling) + list(self._keys))
            raise UsageError(f"Cannot sort {self._listing} by {sort!r}.", f"Use one of {known}.")
        if sort not in self._sorted:
            self._sorted[sort] = np.lexsort(self._keys[sort]())
        return self._sorted[sort][wanted[self._sorted[sort]]]
