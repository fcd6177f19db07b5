"""The formal context and its two derivation operators."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr


@dataclass(frozen=True, eq=False)
class Context:
    """Users by items. Rows and columns may be empty."""

    rows: Csr  # each user's items, ascending and without repeats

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

    def extent(self, items: Sequence[int] | Codes) -> Codes:
        """The users who have all these items."""
        return _common(self.columns, items)

    def intent(self, users: Sequence[int] | Codes) -> Codes:
        """The items that all these users have."""
        return _common(self.rows, users)


def _common(sets: Csr, chosen: Sequence[int] | Codes) -> Codes:
    """The intersection of the chosen rows; of no rows, everything."""
    rows = np.asarray(chosen, np.int32)
    common = np.arange(sets.width, dtype=np.int32)
    for place, row in enumerate(rows[np.argsort(sets.sizes[rows], kind="stable")]):
        members = sets.row(row)
        if place:  # shortest first, so `members` is not empty here
            members = common[members.take(members.searchsorted(common), mode="clip") == common]
        common = members
        if not len(common):
            break
    return common
