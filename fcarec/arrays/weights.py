"""What fitting produces: weighted rules `premise -> item`, each premise a single item."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays.csr import Codes, Csr, Floats

Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Weights:
    """Rules grouped by premise. In these counts every rating is a cross, whatever its value."""

    consequents: Csr  # for each item as a premise, the items that it speaks for or against
    values: Singles  # for each rule, its weight
    counts: Codes  # for each rule, users with the premise and the item
    base: Floats  # for each item, the weight of the empty premise
    item_counts: Codes  # for each item, users who have it
    repeat_counts: Codes  # for each item, users who came back for it
    users: int
    spread: float  # how far ratings typically lie from their user's mean

    def __len__(self) -> int:
        return len(self.values)

    @property
    def width(self) -> int:
        return len(self.base)

    @cached_property
    def by_base(self) -> Codes:
        """The items that someone has, the highest `base` first and ties by code."""
        order = np.argsort(-self.base, kind="stable")
        return order[self.item_counts[order] > 0].astype(np.int32)

    @cached_property
    def repeat_rates(self) -> Floats:
        """The share of each item's users who came back, drawn towards the share over all items."""
        prior_users = 10
        overall = self.repeat_counts.sum() / max(self.item_counts.sum(), 1)
        rates: Floats = (self.repeat_counts + prior_users * overall) / (
            self.item_counts + prior_users
        )
        return rates
