"""Ranking and explaining by fitted weights."""

from collections.abc import Callable, Sequence

import numpy as np

from fcarec.arrays import Codes
from fcarec.arrays.weights import Weights
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.phrases import Phrases
from fcarec.methods.weighted.history import History
from fcarec.methods.weighted.scoring import rank_histories
from fcarec.methods.weighted.settings import WeightedSettings

_STEPS_AN_EVENT = 400  # about, for choosing between the kernel's forms


class Weighted:
    """`weights(items)` must hold at least the rules whose premise is one of those items."""

    name = "weighted"

    def __init__(self, weights: Callable[[Codes], Weights], settings: WeightedSettings) -> None:
        self._weights = weights
        self._settings = settings

    def rank(self, query: Query) -> Ranking:
        weights = self._weights(query.events.rows.indices)
        history = History(query.events, weights, self._settings)
        strengths = history.strengths()
        ranking = Ranking.empty(query)
        rank_histories.sized(len(strengths) * _STEPS_AN_EVENT + len(query.events) * query.n**2)(
            history.rows.indptr,
            history.rows.indices,
            strengths,
            history.liked,
            history.reorders() if query.include_seen else strengths,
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
            ranking.evidence,
        )
        return ranking

    def reason(self, evidence: Sequence[int], phrases: Phrases) -> str:
        premise, count, premise_count, item = evidence
        if premise < 0:
            return phrases.counted(count, premise_count)
        if premise != item:
            return phrases.counted(count, premise_count, phrases.titles[premise])
        words = phrases.words
        people = words.person if premise_count == 1 else words.people
        return (
            f"{words.verb.capitalize()} before; {count:,} of the {premise_count:,} {people}"
            f" {words.who} {words.verb} it {words.verb} it again"
        )

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        events = query.events.block(0, 1)
        weights = self._weights(events.rows.indices)
        if item >= weights.width or not weights.item_counts[item]:
            return []
        history = History(events, weights, self._settings)
        premises, rules = history.rows.indices, weights.consequents
        fired = rules.entries(premises)
        giving = rules.indices[fired] == item
        sources = np.arange(len(premises)).repeat(rules.sizes[premises])[giving]
        parts = history.strengths()[sources] * weights.values[fired[giving]]
        shares = [
            Share([int(premises[event])], float(part), _note(history, event))
            for event, part in zip(sources, parts, strict=True)
        ]
        shares.append(Share([], float(weights.base[item]), "popularity"))
        if query.include_seen and (again := history.reorders()[premises == item].sum()):
            times = int((events.rows.indices == item).sum())
            note = f"{phrases.words.verb} {'once' if times == 1 else f'{times:,} times'} before"
            shares.append(Share([item], float(again), note))
        return sorted(shares, key=lambda share: -share.contribution)


def _note(history: History, event: int) -> str:
    """What scaled the weight of this event's rule."""
    notes = []
    if history.by_rating is not None and (factor := history.by_rating[event]) != 1:
        notes.append(f"×{factor:.2f}, rated {'above' if factor > 1 else 'below'} own average")
    if history.by_recency is not None and (factor := history.by_recency[event]) != 1:
        steps = history.steps[event]
        notes.append(f"×{factor:.2g}, {steps:,} {'step' if steps == 1 else 'steps'} ago")
    return "; ".join(notes)
