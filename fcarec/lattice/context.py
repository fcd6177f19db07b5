"""The formal context and its two derivation operators."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcarec.arrays import Codes, Csr, Mask, Offsets
from fcarec.lattice.chance import Chance, fit


@dataclass(frozen=True, eq=False)
class Context:
    """Users by items. Rows and columns may be empty."""

    rows: Csr  # each user's items, ascending and without repeats
    attributes: Mask | None = None  # the columns that belong to the context; None: all

    @property
    def users(self) -> int:
        return len(self.rows)

    @property
    def items(self) -> int:
        return self.rows.width

    @property
    def columns(self) -> Csr:
        """Each item's users, ascending."""
        return self.rows.transposed

    @cached_property
    def all_items(self) -> Codes:
        """The bottom's intent. An item that is only in the catalogue is no part of it."""
        codes = np.arange(self.items, dtype=np.int32)
        return codes if self.attributes is None else codes[self.attributes]

    @cached_property
    def item_counts(self) -> Offsets:
        return self.rows.column_counts()

    @cached_property
    def chance(self) -> Chance:
        return fit(self.rows, self.item_counts)

    def counts_among(self, users: Codes) -> Offsets:
        """For each item, how many of these distinct users have it."""
        if len(users) == self.users:
            return self.item_counts
        return self.rows.take(users).column_counts()

    def extent(self, items: Sequence[int] | Codes) -> Codes:
        """The users who have all these items."""
        return _common(self.columns, items)

    def intent(self, users: Sequence[int] | Codes) -> Codes:
        """The items that all these users have."""
        return _common(self.rows, users) if len(users) else self.all_items


def _common(sets: Csr, chosen: Sequence[int] | Codes) -> Codes:
    """The intersection of the chosen rows; of no rows, everything."""
    rows = np.asarray(chosen, np.int32)
    if len(rows) == 1:
        return sets.row(rows[0])
    times = np.bincount(sets.indices[sets.entries(rows)], minlength=sets.width)
    return np.flatnonzero(times == len(rows)).astype(np.int32)
