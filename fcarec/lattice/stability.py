"""Intensional stability: the share of the subsets of a concept's extent that generate it."""

from itertools import starmap
from typing import Any

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Lattice, Offsets
from fcarec.jit import tiered
from fcarec.jobs import blocks
from fcarec.lattice.context import Context
from fcarec.lattice.quality import extension_counts

_CONCEPTS_PER_CALL = 4_096  # so that Ctrl-C is seen between calls
_HALVES = np.exp2(-np.arange(80.0))  # a concept with 80 users fewer changes nothing in a float


def of_iceberg(lattice: Lattice, items: int) -> Floats:
    """Exact at a support of 1 or 0, else a lower bound. The context has this many `items`."""
    if lattice.min_support <= 1:
        return _exact(lattice, has_bottom=lattice.intents.sizes.max() >= items)
    # Each cover takes at most 2^-(users lost). Covers under the support are not stored: there is
    # at most one for each item not accounted for, and it has at most `min_support - 1` users.
    covers, counts = lattice.narrower, lattice.counts.astype(np.float64)
    stored = covers.row_sums(np.exp2(counts[covers.indices] - np.repeat(counts, covers.sizes)))
    missing = items - lattice.intents.sizes - covers.sizes
    bounds: Floats = 1 - stored - missing * np.exp2(lattice.min_support - 1 - counts)
    return bounds.clip(0, 1)


def bounds(context: Context, intents: Csr) -> Floats:
    """Lower bounds from every one-item extension, for families that skip covers."""
    return np.concatenate([*starmap(block_bounds, extension_counts(context, intents)), []])


def block_bounds(counts: Any, extensions: Any) -> Floats:
    """Those bounds for one block of `extension_counts`."""
    lost = counts[:, None] - extensions
    taken: Floats = np.where(lost > 0, np.exp2(-lost.astype(np.float64)), 0).sum(axis=1)
    return (1 - taken).clip(0, 1)


def _exact(lattice: Lattice, has_bottom: bool) -> Floats:
    """Each subset of an extent generates the concept or one below; the empty one, the bottom."""
    narrower, counts = lattice.narrower, lattice.counts
    stable = np.ones(len(lattice)) - (not has_bottom) * np.exp2(-counts.astype(np.float64))
    met, stack = np.full(len(lattice), -1), np.empty(len(lattice), np.int32)
    subtract = _subtract_narrower.sized(len(lattice) * len(narrower.indices) // 10)
    for start, stop in reversed(blocks(len(lattice), _CONCEPTS_PER_CALL)):
        subtract(start, stop, narrower.indptr, narrower.indices, counts, met, stack, stable)
    exact: Floats = stable.clip(0, 1)
    return exact


@tiered
def _subtract_narrower(
    start: int,
    stop: int,
    indptr: Offsets,
    narrower: Codes,
    counts: Codes,
    met: Offsets,
    stack: Codes,
    stable: Floats,
) -> None:
    """Take from each concept the subsets that generate a narrower one, which comes later."""
    for concept in range(stop - 1, start - 1, -1):
        stack[0], height = concept, 1
        while height:
            height -= 1
            above = stack[height]
            for edge in range(indptr[above], indptr[above + 1]):
                below = narrower[edge]
                lost = counts[concept] - counts[below]
                if met[below] != concept and lost < len(_HALVES):
                    met[below], stack[height] = concept, below
                    stable[concept] -= stable[below] * _HALVES[lost]
                    height += 1
