"""Other people's recommenders behind one interface, each tuned on a validation slice."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import surprise
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender
from scipy.linalg import lapack
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from fcarec.arrays import Codes, Events, Floats
from fcarec.evaluation.metrics import Outcome
from fcarec.evaluation.splits import Split
from fcarec.jobs import blocks
from fcarec.methods.weighted.grading import steps_ago

Scorer = Callable[[Events, Codes], Floats]
"""Gives every item's score for each of a block of histories and their users."""


@dataclass(frozen=True)
class Peer:
    fit: Callable[[Events, Any], Scorer]
    ladder: Sequence[Any]  # its settings, ordered so that quality has a single peak

    def tuned(self, validation: Split, n: int) -> Any:
        """Climb from the middle of the ladder for as long as nDCG rises."""
        targets, scores = validation.targets(liked=False), {}
        rung = len(self.ladder) // 2
        while untried := [r for r in self._around(rung) if r not in scores]:
            scorer = self.fit(validation.train, self.ladder[untried[0]])
            scores[untried[0]] = Outcome(top(scorer, validation, n), targets).ndcg.mean()
            rung = max(scores, key=scores.__getitem__)
        return self.ladder[rung]

    def _around(self, rung: int) -> Iterator[int]:
        return (r for r in (rung, rung - 1, rung + 1) if 0 <= r < len(self.ladder))


def top(scorer: Scorer, split: Split, n: int, include_seen: bool = False) -> Codes:
    """Each query's best items."""
    lists = []
    for start, stop in blocks(len(split), 500):
        histories = split.histories.block(start, stop)
        scores = scorer(histories, split.users[start:stop])
        if not include_seen:
            scores[histories.rows.owners(), histories.rows.indices] = -np.inf
        if split.allowed is not None:
            scores[:, ~split.allowed] = -np.inf
        best = np.argpartition(-scores, n, axis=1)[:, :n]
        order = np.argsort(-np.take_along_axis(scores, best, 1), axis=1)
        lists.append(np.take_along_axis(best, order, 1))
    return np.concatenate(lists).astype(np.int32)


def matrix(events: Events, half_life: float | None = None) -> csr_matrix:
    """Users by items: ones, or with a half-life, ones faded by the steps since."""
    rows = events.newest.rows
    values = np.ones(len(rows.indices), np.float32)
    if half_life:
        values[:] = 0.5 ** np.minimum(steps_ago(events)[events.is_newest] / half_life, 60)
    return csr_matrix((values, rows.indices, rows.indptr), shape=(len(rows), rows.width))


@dataclass(frozen=True)
class Ease:
    """Steck (2019): every item regressed on all the others, by one dense inverse."""

    weights: Floats
    half_life: float | None = None

    @classmethod
    def fit(cls, train: Events, ridge: float) -> "Ease":
        crosses = matrix(train)
        if crosses.shape[0] < crosses.shape[1] // 2:  # the same inverse, by Woodbury's identity
            dense = crosses.toarray()
            inverse = -dense.T @ (_inverse(dense @ dense.T, ridge) @ dense)
            inverse[np.diag_indices_from(inverse)] += 1
        else:
            inverse = _inverse((crosses.T @ crosses).toarray(), ridge)
        inverse /= -inverse.diagonal().copy()
        np.fill_diagonal(inverse, 0)
        return cls(np.ascontiguousarray(inverse))

    def __call__(self, histories: Events, _: Codes) -> Floats:
        return matrix(histories, self.half_life) @ self.weights


def _inverse(gram: Floats, ridge: float) -> Floats:
    gram[np.diag_indices_from(gram)] += ridge
    upper = lapack.spotri(lapack.spotrf(gram, overwrite_a=True)[0], overwrite_c=True)[0]
    return upper + np.triu(upper, 1).T


def _als(train: Events, setting: tuple[int, float, float]) -> Scorer:
    factors, regularization, alpha = setting
    with threadpool_limits(1, "blas"):  # as implicit asks
        model = AlternatingLeastSquares(factors, regularization, alpha, random_state=0)
        model.fit(matrix(train), show_progress=False)
    return lambda _, users: model.user_factors[users] @ model.item_factors.T


def _knn(kind: Any, train: Events, neighbours: int) -> Scorer:
    model = kind(K=neighbours)
    with warnings.catch_warnings(action="ignore"):  # implicit warns of its own conversion to COO
        model.fit(matrix(train).astype(np.float64), show_progress=False)
    return lambda histories, _: (matrix(histories) @ model.similarity).toarray()


EASE = Peer(Ease.fit, (3, 10, 30, 60, 120, 250, 500, 1_000, 2_000, 5_000, 20_000))
ALS = Peer(
    _als,  # (factors, regularization, alpha), from few and cautious factors to many
    ((2, 30, 2), (8, 30, 3), (32, 30, 3), (64, 30, 5), (128, 30, 10), (256, 30, 20)),
)
COSINE_KNN = Peer(partial(_knn, CosineRecommender), (5, 10, 20, 50, 150, 500, 1_500))
BM25_KNN = Peer(partial(_knn, BM25Recommender), COSINE_KNN.ladder)


def surprise_knn(train: Events) -> surprise.KNNWithMeans:
    """Surprise's user-based KNNWithMeans at its defaults, fitted; codes are its ids."""
    newest = train.newest
    assert newest.ratings is not None
    table = pd.DataFrame(
        {"user": newest.rows.owners(), "item": newest.rows.indices, "rating": newest.ratings}
    )
    reader = surprise.Reader(rating_scale=(newest.ratings.min(), newest.ratings.max()))
    trainset = surprise.Dataset.load_from_df(table, reader).build_full_trainset()
    return surprise.KNNWithMeans(verbose=False).fit(trainset)
