"""Concepts of the catalogue: the items that share a term, or two. "Regency teacups" is one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, Self

import numpy as np

from fcarec.arrays import Codes, Csr, Floats
from fcarec.arrays.attributes import Attributes
from fcarec.arrays.terms import WORD
from fcarec.arrays.weights import Label

_PAIRED = 5  # of an item's terms, the rarest that are tried in pairs


class Concepts(NamedTuple):
    extents: Csr  # each concept's items
    generators: Codes  # (concepts, 2): the terms that give it; a lone term stands twice


@dataclass(frozen=True, eq=False)
class Catalogue:
    """What is known apart from the events."""

    terms: Attributes  # of the items
    traits: Attributes  # of the users

    @classmethod
    def blank(cls) -> Self:
        nothing = Attributes([], Csr.from_rows([], 0))
        return cls(nothing, nothing)

    def sized(self, users: int, items: int) -> Self:
        """The catalogue cut or padded to this many users and items. Added rows are empty."""
        if (len(self.traits.rows), len(self.terms.rows)) == (users, items):
            return self
        return type(self)(_sized(self.terms, items), _sized(self.traits, users))

    @cached_property
    def concepts(self) -> Concepts:
        """Every concept but the top. Where several sets of terms give one, the first names it."""
        rows = self.terms.rows
        rarer, other = _shared_pairs(rows)
        pairs = rows.transposed.take(rarer)
        pairs = pairs.keep(rows.holds(pairs.indices, other.repeat(pairs.sizes)))
        extents = Csr.stacked([rows.transposed, pairs])
        singles = np.arange(rows.width, dtype=np.int32)
        generators = np.stack([np.append(singles, rarer), np.append(singles, other)], axis=1)
        keys = np.random.default_rng(0).integers(2**40, size=len(rows))
        distinct = np.sort(np.unique(extents.row_sums(keys[extents.indices]), return_index=True)[1])
        distinct = distinct[(extents.sizes[distinct] > 1) & (extents.sizes[distinct] < len(rows))]
        return Concepts(extents.take(distinct), generators[distinct])

    @cached_property
    def labels(self) -> list[Label]:
        """The names of the concepts, and then of the users' attribute values."""
        terms = self.terms.labels
        generators = (sorted({terms[a], terms[b]}) for a, b in self.concepts.generators.tolist())
        return [*map(_label, generators), *(_label([trait]) for trait in self.traits.labels)]

    @cached_property
    def rarities(self) -> Floats:
        """Each term's inverse document frequency."""
        rows = self.terms.rows
        rarities: Floats = np.log(len(rows) / np.maximum(rows.column_counts(), 1))
        return rarities

    @cached_property
    def norms(self) -> Floats:
        """Each item's terms' squared rarities, summed."""
        rows = self.terms.rows
        norms: Floats = rows.row_sums(self.rarities[rows.indices] ** 2) + 1e-9
        return norms

    @cached_property
    def coverage(self) -> Floats:
        """For each item of each concept, the share of its norm that the concept's intent has."""
        rows, extents = self.terms.rows, self.concepts.extents
        tried = rows.take(extents.indices[extents.indptr[:-1]])  # the intent is among these terms
        owners = tried.owners()
        is_shared = np.ones(len(owners), np.bool_)
        for end in (extents.indptr[1:] - 1, (extents.indptr[1:] + extents.indptr[:-1]) // 2):
            is_shared &= rows.holds(extents.indices[end][owners], tried.indices)
        members = extents.take(owners[is_shared])  # the likely terms, against every member
        held = rows.holds(members.indices, tried.indices[is_shared].repeat(members.sizes))
        is_shared[is_shared] = members.row_sums(held) == members.sizes
        intents = tried.row_sums(self.rarities[tried.indices] ** 2 * is_shared)
        coverage: Floats = intents[extents.owners()] / self.norms[extents.indices]
        return coverage


def _sized(attributes: Attributes, size: int) -> Attributes:
    rows = attributes.rows
    sizes = np.append(rows.sizes[:size], np.zeros(max(size - len(rows), 0), np.int64))
    return Attributes(
        attributes.labels, Csr.from_sizes(sizes, rows.indices[: sizes.sum()], rows.width)
    )


def _shared_pairs(rows: Csr) -> tuple[Codes, Codes]:
    """Pairs of terms that are among the rarest of two items or more; the rarer term first."""
    counts = rows.column_counts()
    terms = rows.indices[np.lexsort((counts[rows.indices], rows.owners()))].astype(np.int64)
    found = []
    for first, second in combinations(range(_PAIRED), 2):
        starts = rows.indptr[:-1][rows.sizes > second]
        found.append(terms[starts + first] << 32 | terms[starts + second])
    pairs, times = np.unique(np.concatenate(found), return_counts=True)
    shared = pairs[times > 1]
    return (shared >> 32).astype(np.int32), shared.astype(np.int32)


def _label(terms: Sequence[tuple[str, str]]) -> Label:
    return Label(
        ", ".join(f"{name}={value}" for name, value in terms),
        " and ".join(f'"{value}"' if name == WORD else f"{name} {value}" for name, value in terms),
    )
