"""Ranking and explaining by fitted weights."""

from collections.abc import Callable, Iterator
from typing import Self

import numpy as np

from fcarec.arrays import Codes, Events
from fcarec.arrays.weights import Weights
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases, reason
from fcarec.methods.weighted.history import reorders, weigh
from fcarec.methods.weighted.scoring import rank_histories
from fcarec.methods.weighted.settings import WeightedSettings
from fcarec.model.text import some

_STEPS_AN_EVENT = 400  # about, for choosing between the kernel's forms


class Weighted:
    """`weights(items)` must hold at least the rules whose premise is one of those items."""

    def __init__(self, weights: Callable[[Codes], Weights], settings: WeightedSettings) -> None:
        self._weights = weights
        self._settings = settings

    @classmethod
    def of(cls, weights: Weights, settings: WeightedSettings) -> Self:
        """From weights that are all at hand."""
        return cls(lambda _: weights, settings)

    def rank(self, query: Query) -> Ranking:
        events, settings = query.events, self._settings
        weights = self._weights(events.rows.indices)
        strengths, liked, _, priors = weigh(events, settings.rating, weights.spread, settings.fade)
        ranking = Ranking.empty(query)
        cited = np.full((*ranking.items.shape, 4), -1, np.int32)
        rank_histories.sized(len(strengths) * _STEPS_AN_EVENT + len(events) * query.n**2)(
            events.rows.indptr,
            events.rows.indices,
            strengths,
            liked,
            priors,
            reorders(events, weights.repeat_rates) if query.include_seen else strengths,
            query.include_seen,
            query.allowed,
            weights.consequents.indptr,
            weights.consequents.indices.view(np.uint32),
            weights.values,
            weights.counts,
            weights.base,
            weights.by_base.view(np.uint32),
            weights.item_counts,
            weights.repeat_counts,
            weights.users,
            ranking.items,
            ranking.scores,
            cited,
        )
        noted = ranking.evidence
        noted["item"], noted["count"], noted["premise_count"], items = np.moveaxis(cited, 2, 0)
        noted["size"] = noted["kind"] = noted["item"] >= 0
        noted["kind"][noted["item"] == items] = Premise.OWN
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        if evidence.kind != Premise.OWN:
            return phrases.rule(evidence)
        words, count, premise_count = phrases.words, evidence.count, evidence.premise_count
        people = words.person if premise_count == 1 else words.people
        text = (
            f"{words.verb.capitalize()} before; {count:,} of the {premise_count:,} {people}"
            f" {words.who} {words.verb} it {words.verb} it again"
        )
        return reason(text, evidence)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        events = query.events.block(0, 1)
        weights = self._weights(events.rows.indices)
        if item >= weights.width or not weights.item_counts[item]:
            return []
        shares = [*self._rule_shares(events, item, weights)]
        if query.include_seen:
            own = events.rows.indices == item
            if again := reorders(events, weights.repeat_rates)[own].sum():
                occasions = int(events.is_occasion[own].sum())
                times = "once" if occasions == 1 else f"{occasions:,} times"
                shares.append(Share([item], float(again), f"{phrases.words.verb} {times} before"))
        return sorted(shares, key=lambda share: -share.contribution)

    def _rule_shares(self, events: Events, item: int, weights: Weights) -> Iterator[Share]:
        settings, rules, premises = self._settings, weights.consequents, events.rows.indices
        strengths, _, steps, (prior,) = weigh(
            events, settings.rating, weights.spread, settings.fade
        )
        unfaded = weigh(events, settings.rating, weights.spread, None).strengths
        yield Share([], float(prior * weights.base[item]), "popularity")
        for event in np.flatnonzero((strengths > 0) & (premises < weights.width)):
            premise = int(premises[event])
            for weight in weights.values[rules.span(premise)][rules.row(premise) == item]:
                note = _note(unfaded[event], strengths[event] / unfaded[event], steps[event])
                yield Share([premise], float(strengths[event] * weight), note)


def _note(by_rating: float, by_recency: float, steps: int) -> str:
    """What scaled a rule's weight."""
    notes = []
    if by_rating != 1:
        notes.append(f"×{by_rating:.2f}, rated {'above' if by_rating > 1 else 'below'} own average")
    if steps:
        notes.append(f"×{by_recency:.2g}, {some(steps, 'step')} ago")
    return "; ".join(notes)
