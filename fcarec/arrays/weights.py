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
        """For an empty history: plain sales, those of late if known, times the lift in a group.

        The learned weights only fill in what the rules of a history leave open.
        """
        counts, base = self.item_counts, self.base
        sales = (self.recent_counts if self.recent_days else counts) + counts / (2 * self.users + 1)
        shares = (sales * (base > 0) + 1e-6 * base / (base.max() + 1e-30)) / max(self.users, 1)
        values = np.concatenate([self.values[: -self.width], shares], dtype=np.float32)
        groups = 3 * self.width + np.unique(self.groups.indices)
        rules = self.rules.entries(groups)
        items, both = self.rules.indices[rules], self.counts[rules]
        by_chance = self.premise_counts[groups].repeat(self.rules.sizes[groups]) / self.users
        sure_lifts = (both - np.sqrt(both)) / (by_chance * counts[items])
        values[rules] = shares[items] * np.maximum(sure_lifts - 1, 0)
        strengths = self.strengths._replace(factors=np.ones_like(self.strengths.factors))
        return replace(self, values=values, strengths=strengths)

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
