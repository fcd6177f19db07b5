"""What fitting produces: weighted rules `premise -> item`, and how a history fires them."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays.csr import Codes, Csr, Floats, Mask, Offsets

Singles = NDArray[np.float32]
Unsigned = NDArray[np.uint32]
"""Codes viewed as unsigned, which spares the compiled loops a check for negative indices."""


class Kind(IntEnum):
    """The kinds of premise, in the order in which premises are numbered.

    The first three have a premise for each item, so item `i` is premise `kind * width + i`.
    """

    ITEM = 0  # the user has an item, or showed interest in it
    AGAIN = 1  # the user has the very item that the rule gives
    LOOKED = 2  # the user showed interest in that very item
    CONCEPT = 3  # the user has an item of a concept of the catalogue
    GROUP = 4  # the user has an attribute
    EVERYONE = 5  # the empty premise


class Strengths(NamedTuple):
    """How strongly an event fires its premises. See `methods/weighted/grading.py`."""

    factors: Floats  # (kind, factor, level); an event's strength is the product over its factors
    now: float  # the time that ages are measured from; NaN without a calendar
    spread: float  # how far ratings typically lie from their user's mean
    disliked: float  # a rating up to this fires nothing


class Label(NamedTuple):
    """The name of a concept of the catalogue, or of a group of users."""

    attribute: str  # such as "word=regency, word=teacup"
    phrase: str  # the same in a sentence


class Tables(NamedTuple):
    """`Weights` in the form that the query kernels read."""

    starts: Offsets  # of each premise's rules
    items: Unsigned
    values: Singles
    peaks: Singles  # each premise's largest weight
    counts: Codes
    premise_counts: Codes
    recent_counts: Codes
    recent_days: int
    by_base: Unsigned  # the items, the highest weight from the empty premise first; ties by code
    factors: Floats
    concept_starts: Offsets
    concepts: Codes
    group_starts: Offsets
    groups: Codes


@dataclass(frozen=True, eq=False)
class Weights:
    """Rules grouped by premise. In these counts every rating is a cross, whatever its value."""

    rules: Csr  # each premise's items; the last row, the empty premise, has them all
    values: Singles  # each rule's weight, never negative
    counts: Codes  # for each rule, users with the premise and the item
    premise_counts: Codes  # for each premise, its users
    labels: list[Label]  # the attributes: concepts, then groups. The first is premise `3 * width`
    concepts: Csr  # each item's attributes
    groups: Csr  # each user's attributes
    recent_counts: Codes  # for each item, users who had it in the last `recent_days`
    recent_days: int  # 0 without a calendar
    strengths: Strengths

    @property
    def width(self) -> int:
        return self.rules.width

    @property
    def users(self) -> int:
        return int(self.premise_counts[-1])

    @property
    def item_counts(self) -> Codes:
        return self.premise_counts[: self.width]

    @property
    def stored_rules(self) -> int:
        """How many rules have an item or an attribute as their premise, and give another item."""
        return int(self.rules.indptr[-2]) - 2 * self.width

    def firing(self, items: Codes, users: Codes) -> Self:
        """At least the rules that these items and users fire: here, all."""
        return self

    def keep(self, rules: Mask) -> Self:
        kept = self.rules.keep(rules)
        return replace(self, rules=kept, values=self.values[rules], counts=self.counts[rules])

    @cached_property
    def base(self) -> Singles:
        """Each item's weight from the empty premise."""
        return self.values[self.rules.indptr[-2] :]

    @cached_property
    def for_newcomers(self) -> Self:
        """With plain sales, those of late if known, as the weights of the empty premise.

        The learned ones only fill in what the rules of a history leave open.
        """
        counts = self.recent_counts if self.recent_days else self.item_counts
        sales = (counts + 0.5 * self.item_counts / (self.item_counts.max() + 1)) * (self.base > 0)
        base = (sales + 1e-6 * self.base / (self.base.max() + 1e-30)) / (sales.sum() + 1)
        base *= self.base.sum()
        values = np.concatenate([self.values[: -self.width], base], dtype=np.float32)
        return replace(self, values=values)

    @cached_property
    def tables(self) -> Tables:
        rules, concepts, groups = self.rules, self.concepts, self.groups
        return Tables(
            rules.indptr,
            rules.indices.view(np.uint32),
            self.values,
            np.maximum.reduceat(self.values, rules.indptr[:-1]),
            self.counts,
            self.premise_counts,
            self.recent_counts,
            self.recent_days,
            np.argsort(-self.base, kind="stable").astype(np.uint32),
            self.strengths.factors,
            concepts.indptr,
            concepts.indices,
            groups.indptr,
            groups.indices,
        )
