"""`neighbours`: ask the most similar users.

    sim(u, v)  = sum over common items of (r_ui - mean_u)(r_vi - mean_v) / (norm_u * norm_v)
    prediction = mean_u + sum(sim * (r_vi - mean_v)) / sum(sim)

The prediction sums over the K most similar users who rated the item. For a history without
ratings, sim is the cosine, and the score is the similarity-weighted share of the K most similar
users who have the item.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fcarec.arrays import Codes, Csr, Events, Floats, Mask, Offsets
from fcarec.jit import tiered
from fcarec.methods.base import Query, Ranking, Share
from fcarec.methods.evidence import Evidence, Premise, Reason
from fcarec.methods.phrases import Phrases, reason

K = 40  # neighbours, unless the option `neighbours` says otherwise
FULL_FLOOR = 15  # votes among the K nearest that are always evidence enough
POOL = 20  # short of that, the floor drops until this many unseen items pass it
_ROUNDING = 1e-12  # a similarity that should be zero may come out a little above


@dataclass(frozen=True)
class Vote:
    """What one neighbour says about an item."""

    user: int
    similarity: float
    rating: float | None
    common: Codes
    contribution: float


@dataclass(frozen=True)
class _Affinity:
    """One history's similarity to every user."""

    similarity: Floats
    mean: float | None  # None for a history without ratings
    k: int  # how many neighbours are asked


class Neighbours:
    def __init__(self, events: Events, scale: tuple[float, float] | None = None) -> None:
        self._events = events = events.newest
        self._rows, self._columns = events.rows, events.rows.transposed
        ratings = np.full(len(self._rows.indices), np.nan)
        ratings = ratings if events.ratings is None else events.ratings
        self._ratings = ratings[self._rows.column_order]  # these three in column order
        self._deviations = events.deviations[self._rows.column_order]
        self._rated: Mask = ~np.isnan(self._ratings)
        self._ones = np.ones(len(ratings))
        known = ratings[~np.isnan(ratings)]
        self._scale = scale or (known.min(initial=np.inf), known.max(initial=-np.inf))
        self._everyone = Csr.from_rows([np.arange(len(events), dtype=np.int32)], len(events))
        self._anyone = np.ones(len(events), np.bool_)

    def rank(self, query: Query) -> Ranking:
        ranking, histories = Ranking.empty(query), query.events.newest
        for row, user in enumerate(query.users.tolist()):
            history = histories.block(row, row + 1)
            items, scores, evidence = self._scored(history, user, query)
            best = np.argsort(-scores.round(12), kind="stable")[: query.n]
            ranking.items[row, : len(best)] = items[best]
            ranking.scores[row, : len(best)] = scores[best]
            noted = ranking.evidence[row, : len(best)]
            noted["kind"] = Premise.NEIGHBOURS
            noted["count"], noted["premise_count"], noted["size"] = evidence[best].T
        return ranking

    def reason(self, evidence: Evidence, phrases: Phrases) -> Reason:
        agree, asked, words = evidence.count, evidence.premise_count, phrases.words
        similar = f"{agree} of the {asked} most similar {words.people}"
        if asked == 1:
            similar = f"The one similar {words.person}"
        if not evidence.size:  # the history has no ratings
            return reason(f"{similar} {words.verb} it", evidence)
        verdict = "liked" if agree or asked > 1 else "disliked"
        return reason(f"{similar} {words.who} rated it {verdict} it", evidence)

    def shares(self, query: Query, item: int, phrases: Phrases) -> list[Share]:
        history = query.events.newest
        score, votes = self.votes(history, int(query.users[0]), item, query.options.neighbours)
        shares = [
            Share(vote.common.tolist(), vote.contribution, f"similarity {vote.similarity:.2f}")
            for vote in votes
        ]
        if score is not None and votes[0].rating is not None:
            shares.append(Share((), float(history.means[0]), "their own mean rating"))
            if abs(excess := score - sum(share.contribution for share in shares)) > 1e-9:
                shares.append(Share((), excess, "kept within the rating scale"))
        return shares

    def votes(
        self, history: Events, user: int, item: int, k: int | None = None
    ) -> tuple[float | None, list[Vote]]:
        """One item's score, with the neighbours behind it, the most similar first."""
        affinity = self._affinity(history, user, k)
        if affinity.mean is None:
            nearest = self._nearest(affinity)
            users = nearest[np.isin(nearest, self._columns.row(item))]
            parts = affinity.similarity[users] / affinity.similarity[nearest].sum()
            score, ratings = parts.sum(), [None] * len(users)
        else:
            (score,), (entries,), (parts,) = self._predicted(affinity, np.array([item], np.int32))
            entries = entries[entries >= 0]
            users, ratings = self._columns.indices[entries], self._ratings[entries].tolist()
        votes = [
            Vote(
                other,
                float(affinity.similarity[other]),
                rating,
                np.intersect1d(history.rows.indices, self._rows.row(other), assume_unique=True),
                float(part),
            )
            for other, rating, part in zip(users.tolist(), ratings, parts, strict=False)
        ]
        return (float(score) if votes else None), votes

    def predict(self, users: Codes, items: Codes) -> Floats:
        """The predicted rating of each pair; NaN where there is no neighbour."""
        predictions = np.full(len(users), np.nan)
        pairs = Csr.from_sizes(np.ones(len(users), np.int64), users, len(self._events)).transposed
        for user in np.flatnonzero(pairs.sizes).tolist():
            affinity = self._affinity(self._events.block(user, user + 1), user)
            if affinity.mean is not None:
                predictions[pairs.row(user)] = self._predicted(affinity, items[pairs.row(user)])[0]
        return predictions

    @cached_property
    def _inverse_norms(self) -> tuple[Floats, Floats]:
        """For the cosine and for deviations; 0 where the norm is."""
        squares = np.stack([self._rows.sizes, self._rows.row_sums(self._events.deviations**2)])
        inverse = np.divide(1, np.sqrt(squares), out=np.zeros(squares.shape), where=squares > 0)
        return inverse[0], inverse[1]

    def _affinity(self, history: Events, user: int, k: int | None = None) -> _Affinity:
        items = history.rows.indices
        rated = history.ratings is not None and not np.isnan(history.ratings).all()
        own = history.deviations if rated else np.ones(len(items))
        own = own / (np.sqrt((own * own).sum()) or 1.0)
        theirs = self._deviations if rated else self._ones
        similarity = _row_sum(self._columns, theirs, items, own) * self._inverse_norms[rated]
        if user >= 0:
            similarity[user] = 0.0
        mean = float(history.means[0]) if rated else None
        return _Affinity(similarity, mean, min(k or K, max(len(similarity), K)))

    def _nearest(self, affinity: _Affinity) -> Codes:
        (users,) = _most_similar(self._everyone, self._anyone, np.zeros(1, np.int32), affinity)
        return users[users >= 0].astype(np.int32)  # type: ignore[no-any-return]

    def _predicted(self, affinity: _Affinity, items: Codes) -> tuple[Floats, Offsets, Floats]:
        """Each item's prediction, its voters' entries (-1 pads), and their parts in it."""
        entries = _most_similar(self._columns, self._rated, items, affinity)
        if not (entries >= 0).any():
            return np.full(len(items), np.nan), entries, np.zeros(entries.shape)
        weights = affinity.similarity[self._columns.indices[entries]] * (entries >= 0)
        parts = deviation_parts(weights, self._deviations[entries])
        return np.clip(parts.sum(axis=1) + affinity.mean, *self._scale), entries, parts

    def _scored(self, history: Events, user: int, query: Query) -> tuple[Codes, Floats, Offsets]:
        """The items with enough evidence, their scores, and for each how many neighbours
        agree, how many were asked, and how many ratings of the history they were chosen by.
        ."""
        affinity = self._affinity(history, user, query.options.neighbours)
        nearest = self._nearest(affinity)
        votes = _row_sum(self._rows, self._ones, nearest, np.ones(len(nearest)))
        unseen = votes.copy()
        unseen[history.rows.indices] = 0
        floor = 1 if affinity.mean is None else _evidence_floor(unseen, affinity.k)
        passing = (votes if query.include_seen else unseen) >= floor
        items = np.flatnonzero(passing & query.allowed).astype(np.int32)
        evidence = np.zeros((len(items), 3), np.int64)
        if affinity.mean is None:
            weights = affinity.similarity[nearest] / affinity.similarity[nearest].sum()
            evidence[:, 0], evidence[:, 1] = votes[items], len(nearest)
            return items, _row_sum(self._rows, self._ones, nearest, weights)[items], evidence
        scores, entries, parts = self._predicted(affinity, items)
        evidence[:, 0] = ((entries >= 0) & (parts >= 0)).sum(axis=1)
        evidence[:, 1], evidence[:, 2] = (entries >= 0).sum(axis=1), len(history.rows.indices)
        known = ~np.isnan(scores)
        return items[known], scores[known], evidence[known]


def deviation_parts(similarities: Floats, deviations: Floats) -> Floats:
    """What each neighbour adds to the user's mean, with a row for each item; NaN without any."""
    totals = similarities.sum(axis=1, keepdims=True)
    parts: Floats = similarities * deviations / np.where(totals > 0, totals, np.nan)
    return parts


def _evidence_floor(votes: Floats, k: int) -> int:
    """Without a floor, items that a single neighbour loved would fill the top."""
    at_least = np.bincount(votes[votes > 0].astype(np.int64), minlength=k + 1)[::-1].cumsum()[::-1]
    return max(1, int((at_least[1 : FULL_FLOOR * k // K + 1] >= POOL).sum()))


def _row_sum(matrix: Csr, values: Floats, rows: Codes, weights: Floats) -> Floats:
    total = np.zeros(matrix.width)
    add = _add_rows.sized(int(matrix.sizes[rows].sum()))
    add(matrix.indptr, matrix.indices, values, rows, weights, total)
    return total


def _most_similar(groups: Csr, eligible: Mask, rows: Codes, affinity: _Affinity) -> Offsets:
    """For each row, the entries of its K most similar users; ties by code, and -1 pads."""
    entries = np.full((len(rows), affinity.k), -1)
    select = _select.sized(4 * int(groups.sizes[rows].sum()))
    select(
        groups.indptr,
        groups.indices,
        eligible,
        rows,
        affinity.similarity,
        np.empty(affinity.k),
        entries,
    )
    return entries


@tiered
def _add_rows(
    indptr: Offsets, indices: Codes, values: Floats, rows: Codes, weights: Floats, total: Floats
) -> None:
    for place in range(len(rows)):
        weight = weights[place]
        for entry in range(indptr[rows[place]], indptr[rows[place] + 1]):
            total[indices[entry]] += weight * values[entry]


@tiered
def _select(
    indptr: Offsets,
    users: Codes,
    eligible: Mask,
    rows: Codes,
    similarity: Floats,
    held: Floats,
    out: Offsets,
) -> None:
    k = len(held)
    for place in range(len(rows)):
        for slot in range(k):
            held[slot] = _ROUNDING
        size = 0
        for entry in range(indptr[rows[place]], indptr[rows[place] + 1]):
            value = similarity[users[entry]]
            if value > held[k - 1] and eligible[entry]:
                slot = size if size < k else k - 1
                size = slot + 1
                while slot > 0 and held[slot - 1] < value:
                    held[slot], out[place, slot] = held[slot - 1], out[place, slot - 1]
                    slot -= 1
                held[slot], out[place, slot] = value, entry
