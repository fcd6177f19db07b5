"""How telling a concept is. Each measure is given for all the concepts of a lattice at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Offsets
from fcarec.jobs import blocks
from fcarec.lattice.context import Context

_CELLS = 4_000_000  # of a concepts-by-users or concepts-by-items block


def log_lift(intents: Csr, counts: Codes, item_counts: Codes | Offsets, users: int) -> Floats:
    """The log of a concept's count over what its items would reach if they were independent."""
    shares = np.log(np.maximum(item_counts, 1) / users)
    with np.errstate(divide="ignore"):
        observed = np.log(counts / users)
    lifts: Floats = observed - intents.row_sums(shares[intents.indices])
    return lifts


def cohesion(intents: Csr, counts: Codes, item_counts: Codes | Offsets) -> Floats:
    """All-confidence: whoever has any one of the items has them all with at least this chance."""
    largest = np.maximum(counts, 1).astype(np.float64)
    if (filled := intents.sizes > 0).any():
        largest[filled] = np.maximum.reduceat(
            np.maximum(item_counts, 1)[intents.indices], intents.indptr[:-1][filled]
        )
    return counts / largest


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
