"""How telling a concept is. Each measure is given for all the concepts of a lattice at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Lattice
from fcarec.jobs import blocks
from fcarec.lattice.context import Context

_CELLS = 4_000_000  # of a concepts-by-users or concepts-by-items block


def log_lift(lattice: Lattice, item_counts: Codes, users: int) -> Floats:
    """The log of a concept's count over what its items would reach if they were independent."""
    shares = np.log(np.maximum(item_counts, 1) / users)
    with np.errstate(divide="ignore"):
        observed = np.log(lattice.counts / users)
    lifts: Floats = observed - lattice.intents.row_sums(shares[lattice.intents.indices])
    return lifts


def cohesion(lattice: Lattice, item_counts: Codes) -> Floats:
    """All-confidence: whoever has any one of the items has them all with at least this chance.

    A single item would score 1 and tell nothing, so it scores 0.
    """
    intents = lattice.intents
    largest = np.ones(len(lattice))
    if (filled := intents.sizes > 0).any():
        largest[filled] = np.maximum.reduceat(
            np.maximum(item_counts, 1)[intents.indices], intents.indptr[:-1][filled]
        )
    return np.where(intents.sizes > 1, lattice.counts / largest, 0.0)


def instability(lattice: Lattice) -> Floats:
    """An upper bound on 1 - stability in an iceberg: the sum of 2^-(users lost) over the covers.

    Covers under the support are not stored. There is at most one for each item not accounted for,
    and it has at most `min_support - 1` users.
    """
    covers, counts = lattice.narrower, lattice.counts.astype(np.float64)
    stored = covers.row_sums(np.exp2(counts[covers.indices] - np.repeat(counts, covers.sizes)))
    if lattice.min_support == 0:
        return stored
    missing = lattice.intents.width - lattice.intents.sizes - covers.sizes
    bounds: Floats = stored + missing * np.exp2(lattice.min_support - 1 - counts)
    return bounds


def instability_from(context: Context, intents: Csr) -> Floats:
    """The same bound from every one-item extension, for families that skip covers."""
    bounds = []
    for counts, extensions in extension_counts(context, intents):
        lost = counts[:, None] - extensions
        bounds.append(np.where(lost > 0, np.exp2(-lost.astype(np.float64)), 0).sum(axis=1))
    return np.concatenate([*bounds, []])


def extension_counts(context: Context, itemsets: Csr) -> Iterator[tuple[Any, Any]]:
    """Block by block: the users with each itemset, and with each itemset plus each item."""
    from scipy.sparse import csr_array

    dense = len(context.rows.indices) > 0.1 * context.users * context.items
    crosses, sets = context.rows.matrix(), itemsets.matrix()
    columns = crosses.T.toarray() if dense else crosses.T.tocsr()
    for start, stop in blocks(len(itemsets), max(1, _CELLS // max(*crosses.shape, 1))):
        block, sizes = sets[start:stop], itemsets.sizes[start:stop, None]
        held = block.toarray() @ columns if dense else (block @ columns).toarray()
        extents = (held == sizes).astype(np.float32)
        extensions = extents @ columns.T if dense else (csr_array(extents) @ crosses).toarray()
        yield extents.sum(axis=1), extensions
