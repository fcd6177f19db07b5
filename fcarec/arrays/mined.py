"""What mining produces."""

from dataclasses import dataclass
from functools import cached_property

from fcarec.arrays.csr import Codes, Csr


@dataclass(frozen=True, eq=False)
class Lattice:
    """Concepts and their cover edges. A concept's id is its row."""

    intents: Csr  # each concept's items, ascending
    counts: Codes  # the size of each extent
    narrower: Csr  # each concept's direct subconcepts among the stored ones
    min_support: int

    def __len__(self) -> int:
        return len(self.counts)


@dataclass(frozen=True, eq=False)
class RuleLibrary:
    """Rules `premise -> item`, grouped by premise. A rule's id is its entry in `consequents`."""

    premises: Csr  # each premise's items, ascending
    premise_counts: Codes  # users with the premise
    consequents: Csr  # for each premise, the items that it gives
    counts: Codes  # for each rule, users with the premise and the item
    min_support: int

    def __len__(self) -> int:
        return len(self.counts)


@dataclass(frozen=True, eq=False)
class Segments:
    """The few concepts that say most about the data, the most telling first."""

    intents: Csr  # each segment's items, ascending
    users: Csr  # the users who have more than half of them, ascending
    has: Codes  # for each of those users, how many of the items

    def __len__(self) -> int:
        return len(self.intents)

    @cached_property
    def extents(self) -> Csr:
        """The users who have all of each segment's items."""
        return self.users.keep(self.has == self.intents.sizes[self.users.owners()])
