"""`rules`: fire the rules whose premise the user has.

An item's score is its best confidence. Ties go to that rule's count, then to the item's id.
"""

import numpy as np

from fcarec.arrays import Codes, Csr, Mask, Offsets, RuleLibrary
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason, Records
from fcarec.methods.phrases import Phrases


class Rules:
    def __init__(self, library: RuleLibrary) -> None:
        self._library = library
        self._premise_of = library.consequents.owners()
        self._confidence = library.counts / library.premise_counts[self._premise_of]
        # Equal fractions divide to equal floats, so this order is exact. The shortest premise
        # stands for rules that tie.
        lengths = library.premises.sizes[self._premise_of]
        self._by_merit = np.lexsort(
            (lengths, library.consequents.indices, -library.counts, -self._confidence)
        )
        self._merit = np.argsort(self._by_merit)
        self._triggers = _by_rarest_item(library.premises)

    def rank(self, query: Query) -> Ranking:
        ranking = Ranking.empty(query)
        for row in range(len(query.events)):
            rules = self._fired(query.events.rows.row(row), query.allowed, query.include_seen)
            rules = rules[: query.n]
            ranking.items[row, : len(rules)] = self._library.consequents.indices[rules]
            ranking.scores[row, : len(rules)] = self._confidence[rules]
            self._note(rules, ranking.evidence[row, : len(rules)])
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        return phrases.rule(evidence, self._library.premises.row(evidence.key).tolist())

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        only = np.arange(len(query.allowed)) == item
        rules = self._fired(query.events.rows.row(0), only, include_seen=True)
        premises = [self._library.premises.row(self._premise_of[rule]).tolist() for rule in rules]
        return list(map(Share, premises, self._confidence[rules].tolist()))

    def _note(self, rules: Offsets, evidence: Records) -> None:
        library, premises = self._library, self._premise_of[rules]
        evidence["key"], evidence["size"] = premises, library.premises.sizes[premises]
        evidence["kind"] = np.where(evidence["size"], Premise.ITEMS, Premise.EVERYONE)
        evidence["count"] = library.counts[rules]
        evidence["premise_count"] = library.premise_counts[premises]
        named = evidence["size"] > 0
        evidence["item"][named] = library.premises.indices[library.premises.indptr[premises[named]]]

    def _fired(self, history: Codes, allowed: Mask, include_seen: bool) -> Offsets:
        """The best rule for each item, the best first."""
        premises, consequents = self._library.premises, self._library.consequents
        has = np.zeros(len(allowed), np.bool_)
        has[history] = True
        keys = np.append(np.flatnonzero(has[: premises.width]), premises.width)
        candidates = self._triggers.indices[self._triggers.entries(keys)]
        best = np.full(len(allowed), len(self._merit))
        _fire.sized(8 * len(candidates))(
            candidates, has, premises.indptr, premises.indices,
            consequents.indptr, consequents.indices, self._merit, best,
        )  # fmt: skip
        wanted = (best < len(self._merit)) & allowed & (include_seen | ~has)
        rules: Offsets = self._by_merit[np.sort(best[wanted])]
        return rules


def _by_rarest_item(premises: Csr) -> Csr:
    """File each premise under its least used item, and the empty one in an extra last row."""
    span = premises.width + 1
    keys = np.full(len(premises), premises.width)
    if (filled := premises.sizes > 0).any():
        rarity = premises.column_counts()[premises.indices] * span + premises.indices
        keys[filled] = np.minimum.reduceat(rarity, premises.indptr[:-1][filled]) % span
    return Csr.from_sizes(np.ones(len(premises), np.int64), keys, span).transposed


@tiered
def _fire(
    candidates: Codes,
    has: Mask,
    premise_starts: Offsets,
    premise_items: Codes,
    rule_starts: Offsets,
    rule_items: Codes,
    merit: Offsets,
    best: Offsets,
) -> None:
    for premise in candidates:
        for entry in range(premise_starts[premise], premise_starts[premise + 1]):
            if not has[premise_items[entry]]:
                break
        else:
            for rule in range(rule_starts[premise], rule_starts[premise + 1]):
                if merit[rule] < best[rule_items[rule]]:
                    best[rule_items[rule]] = merit[rule]
