"""The rules that a listing chooses from: the stored library, or those mined around some items."""

import logging
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from fcarec.api.orders import Orders, Telling
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Csr, Floats, Offsets, RuleLibrary
from fcarec.lattice import around, telling
from fcarec.model.settings import MIN_CONFIDENCE

log = logging.getLogger(__name__)

_KEPT_RESULTS = 4  # for a caller that pages through one


@dataclass(frozen=True, eq=False)
class ListedRules:
    library: RuleLibrary
    item_counts: Codes | Offsets
    users: int

    @cached_property
    def owners(self) -> Codes:
        """Each rule's premise."""
        return self.library.consequents.owners()

    @property
    def items(self) -> Codes:
        return self.library.consequents.indices

    @cached_property
    def premise_counts(self) -> Codes:
        return self.library.premise_counts[self.owners]

    @cached_property
    def confidences(self) -> Floats:
        return self.library.counts / self.premise_counts

    @cached_property
    def lifts(self) -> Floats:
        return self.confidences * self.users / self.item_counts[self.items]

    @cached_property
    def orders(self) -> Orders:
        items, counts = self.items, self.library.counts
        return Orders(
            "rules",
            Telling(counts, self._scores, self._mentions),
            confidence=lambda: (items, -counts, -self.confidences),
            count=lambda: (items, -self.confidences, -counts),
            lift=lambda: (items, -counts, -self.lifts),
        )

    def _scores(self) -> Floats:
        sizes, shares = self.library.premises.sizes[self.owners], self.item_counts / self.users
        counts = self.library.counts
        return telling.rule_scores(sizes, counts, self.premise_counts, shares[self.items])

    def _mentions(self, rules: Offsets) -> Csr:
        premises = self.library.premises.take(self.owners[rules])
        items = np.insert(premises.indices, premises.indptr[1:], self.items[rules])
        return Csr.from_sizes(premises.sizes + 1, items, premises.width)


def stored_rules(snapshot: Snapshot) -> ListedRules:
    return snapshot.once(
        "stored rules", lambda: ListedRules(snapshot.rules, *snapshot.built_popularity)
    )


def rules_around(snapshot: Snapshot, premise: Codes, items: Codes) -> ListedRules:
    kept = snapshot.once("rules around", lambda: lru_cache(_KEPT_RESULTS)(_mined))
    return kept(snapshot, tuple(premise.tolist()), tuple(items.tolist()))


def _mined(snapshot: Snapshot, premise: tuple[int, ...], items: tuple[int, ...]) -> ListedRules:
    """At the library's confidence. Where that is the default and no rule reaches it, at any."""
    context, settings = snapshot.context, snapshot.settings
    terms = context, np.array(premise, np.int32), np.array(items, np.int32)
    found = around.rules(*terms, settings.confidence())
    if not len(found) and settings.confidence() == Fraction(MIN_CONFIDENCE):
        found = around.rules(*terms, Fraction(0))
    if len(found):
        log.info("The stored rules do not reach this far, so these are mined now.")
    return ListedRules(found, context.item_counts, context.users)
