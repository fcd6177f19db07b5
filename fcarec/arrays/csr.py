"""Rows of codes in compressed sparse row form. SciPy has this, but costs 0.2 s to import."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]
Offsets = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Csr:
    """Row `r` is `indices[indptr[r]:indptr[r + 1]]`, with each code below `width`."""

    indptr: Offsets
    indices: Codes
    width: int

    @classmethod
    def from_sizes(cls, sizes: NDArray[Any], indices: NDArray[Any], width: int) -> Self:
        indptr = np.zeros(len(sizes) + 1, np.int64)
        np.cumsum(sizes, out=indptr[1:])
        return cls(indptr, np.ascontiguousarray(indices, np.int32), width)

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[int] | Codes], width: int) -> Self:
        arrays = [np.asarray(row, np.int32) for row in rows]
        sizes = np.array([len(row) for row in arrays], np.int64)
        return cls.from_sizes(sizes, np.concatenate([*arrays, np.empty(0, np.int32)]), width)

    @classmethod
    def from_pairs(cls, rows: NDArray[Any], codes: NDArray[Any], height: int, width: int) -> Self:
        """Each row ascends. The pairs may repeat, and be in any order."""
        cells = np.sort((rows.astype(np.int64) << 32) + codes)
        cells = cells[np.diff(cells, prepend=-1) != 0]
        return cls.from_sizes(np.bincount(cells >> 32, minlength=height), cells & 0xFFFFFFFF, width)

    @classmethod
    def stacked(cls, parts: Sequence["Csr"]) -> Self:
        """The rows of each, one after another."""
        sizes = np.concatenate([part.sizes for part in parts])
        return cls.from_sizes(sizes, np.concatenate([p.indices for p in parts]), parts[0].width)

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def span(self, row: int) -> slice:
        return slice(self.indptr[row], self.indptr[row + 1])

    def row(self, row: int) -> Codes:
        return self.indices[self.span(row)]

    @cached_property
    def sizes(self) -> Offsets:
        return self.indptr[1:] - self.indptr[:-1]

    def owners(self) -> Codes:
        """The row of each entry."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    def column_counts(self) -> Offsets:
        return np.bincount(self.indices, minlength=self.width)

    def row_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Add up, row by row, one value for each entry."""
        sums = np.zeros(len(self), np.result_type(values, np.int64))
        filled = self.sizes > 0
        sums[filled] = np.add.reduceat(values, self.indptr[:-1][filled], dtype=sums.dtype)
        return sums

    def entries(self, rows: NDArray[Any]) -> Offsets:
        """The positions in `indices` of these rows' entries, row after row."""
        sizes = self.sizes[rows]
        shifts = self.indptr[rows] - (np.cumsum(sizes) - sizes)
        positions: Offsets = np.repeat(shifts, sizes) + np.arange(sizes.sum())
        return positions

    def find(self, rows: NDArray[Any], codes: NDArray[Any]) -> Offsets:
        """The position of each code in its row, which must ascend; -1 where it is not there."""
        keys = np.append((self.owners().astype(np.int64) << 32) + self.indices, 2**63 - 1)
        wanted = (rows.astype(np.int64) << 32) + codes
        positions = keys.searchsorted(wanted)
        return np.where(keys[positions] == wanted, positions, -1)

    def holds(self, rows: NDArray[Any], codes: NDArray[Any]) -> Mask:
        return self.find(rows, codes) >= 0

    def take(self, rows: NDArray[Any]) -> Self:
        return self.from_sizes(self.sizes[rows], self.indices[self.entries(rows)], self.width)

    def keep(self, entries: Mask) -> Self:
        """The same rows with only the marked entries."""
        return self.from_sizes(self.row_sums(entries), self.indices[entries], self.width)

    def matrix(self) -> Any:
        """As a SciPy array of ones; its sums are exact up to 16 million."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self.indices), np.float32)
        return csr_array((ones, self.indices, self.indptr), shape=(len(self), self.width))

    @cached_property
    def column_order(self) -> Offsets:
        """The positions of the entries, column after column."""
        # NumPy's stable sort is a radix sort only up to 16 bits, so wider codes take two passes.
        order = np.argsort(self.indices.astype(np.uint16), kind="stable")
        if self.width > 1 << 16:
            order = order[np.argsort((self.indices >> 16).astype(np.uint16)[order], kind="stable")]
        return order

    @cached_property
    def transposed(self) -> Self:
        return self.from_sizes(self.column_counts(), self.owners()[self.column_order], len(self))
