"""Filters that the listings of itemsets share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.queries import Ids
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Mask


def holding(
    snapshot: Snapshot,
    sets: Csr,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    *,
    most: bool = False,
) -> Mask:
    """Marks the itemsets that hold all `items`, that all `users` have, and that match `search`.

    With `most`, a user needs only more than half of an itemset.
    """

    def held(marks: Mask) -> NDArray[Any]:
        return sets.row_sums(marks[sets.indices])

    every_item, wanted = np.arange(len(snapshot.items)), np.ones(len(sets), np.bool_)
    if len(codes := snapshot.items.codes(items)):
        wanted &= held(np.isin(every_item, codes)) == len(codes)
    for user in snapshot.users.codes(users).tolist():
        crosses = snapshot.recent.block(user, user + 1).crosses(snapshot.settings.min_rating)
        has = held(np.isin(every_item, crosses.indices))
        wanted &= 2 * has > sets.sizes if most else has == sets.sizes
    if search:
        wanted &= held(snapshot.items.search(search)) > 0
    return wanted
