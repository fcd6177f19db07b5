"""The lattices of the partition, by number."""

import numpy as np

from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Offsets
from fcarec.errors import UnknownError
from fcarec.lattice import partition


def heads_of(snapshot: Snapshot) -> Codes:
    """The head of each lattice, the longest first. A lattice's number is its place here, from 1."""

    def numbered() -> Codes:
        lattice = snapshot.lattice
        heads = partition.heads(lattice)
        return heads[np.lexsort((-lattice.counts[heads], -lattice.intents.sizes[heads]))]

    return snapshot.once("heads", numbered)


def concepts_of_lattice(snapshot: Snapshot, number: int) -> Offsets:
    """The stored concepts inside one head, itself included, ascending."""
    heads, intents = heads_of(snapshot), snapshot.lattice.intents
    if not 1 <= number <= len(heads):
        cause = f"There is no lattice {number} among the {len(heads):,}."
        raise UnknownError(cause, "`fcarec lattices` lists them.")
    inside = np.isin(intents.indices, intents.row(heads[number - 1]))
    return np.flatnonzero(intents.row_sums(inside) == intents.sizes)
