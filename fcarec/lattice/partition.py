"""The partition: each maximal concept heads a lattice of all the stored concepts inside it."""

import numpy as np

from fcarec.arrays import Codes, Lattice, Offsets
from fcarec.jit import tiered
from fcarec.jobs import blocks

_HEADS_PER_CALL = 256  # so that Ctrl-C is seen between calls


def heads(lattice: Lattice) -> Codes:
    """The concepts that no stored concept narrows. A bottom without users does not count."""
    peopled = lattice.counts > 0
    narrower = lattice.narrower
    below = narrower.sizes if peopled.all() else narrower.row_sums(peopled[narrower.indices])
    return np.flatnonzero(peopled & (below == 0)).astype(np.int32)


def sizes(lattice: Lattice, heads: Codes) -> Offsets:
    """How many concepts each head's lattice has, itself included. Overlaps are never stored."""
    heads, broader = np.array(heads, np.int32), lattice.narrower.transposed
    lengths = lattice.intents.sizes[heads]
    most = np.minimum(2.0 ** np.minimum(lengths, 32) * lengths, len(broader.indices))
    count = _count_above.sized(int(most.sum()))
    found = np.zeros(len(heads), np.int64)
    met, stack = np.full(len(lattice), -1), np.empty(len(lattice), np.int32)
    for start, stop in blocks(len(heads), _HEADS_PER_CALL):
        count(heads, start, stop, broader.indptr, broader.indices, met, stack, found)
    return found


@tiered
def _count_above(
    heads: Codes,
    start: int,
    stop: int,
    indptr: Offsets,
    broader: Codes,
    met: Offsets,
    stack: Codes,
    found: Offsets,
) -> None:
    for place in range(start, stop):
        stack[0], height = heads[place], 1
        while height:
            height -= 1
            concept = stack[height]
            found[place] += 1
            for edge in range(indptr[concept], indptr[concept + 1]):
                if met[broader[edge]] != place:
                    met[broader[edge]] = place
                    stack[height] = broader[edge]
                    height += 1
