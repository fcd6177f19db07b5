"""Simple recommenders that are hard to beat in a shop. Each has a few settings to tune."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy.sparse import csr_matrix, diags

from benchmarks.peers import Scorer, matrix
from fcarec.arrays import Codes, Csr, Events, Floats
from fcarec.methods.trending import ages_of, faded_counts, newest_date
from fcarec.methods.weighted.grading import steps_ago

HALF_LIVES = (1, 2, 3, 5, 7, 14, 30, 60)  # days


def pace(train: Events, half_life: float) -> Floats:
    """Each item's users, who count half for each half-life since they had it."""
    return faded_counts(train.newest.rows, ages_of(train, newest_date(train)), half_life)


def trending(train: Events) -> Iterator[Scorer]:
    for half_life in HALF_LIVES:
        scores = pace(train, half_life)
        yield lambda histories, _, scores=scores: np.tile(scores, (len(histories), 1))


def own_frequency(histories: Events, half_life: float) -> Floats:
    """Each item's share of the user's orders, which fade by a half-life in orders."""
    rows, steps = histories.rows, steps_ago(histories)
    values = 0.5 ** (steps / half_life) * (steps >= 0)
    counts = csr_matrix((values, rows.indices, rows.indptr), (len(rows), rows.width)).toarray()
    return counts / np.maximum(counts.max(axis=1, keepdims=True), 1e-9)


def habits(train: Events, prior: str) -> Iterator[Scorer]:
    """A user's own faded frequency, plus recent bestsellers or each item's repeat rate."""
    counts, recent = train.newest.rows.column_counts(), pace(train, 14)
    again = train.rows.keep(train.is_occasion).column_counts() - counts
    for half_life, share in product((2, 5, 12, 30), (0.1, 0.3, 1)):

        def scores(histories: Events, _: Codes, steps: float = half_life, share: float = share):
            own = own_frequency(histories, steps)
            if prior == "bestsellers":
                return own + share * recent / recent.max()
            return own + share * (own > 0) * again / (again + counts + 5)

        yield scores


def content_neighbours(terms: Csr) -> Iterator[Scorer]:
    """The idf cosine of an item's terms with each of the user's items, to a power, summed."""
    unit = _unit(terms)
    for power in (1, 2, 3, 5):

        def scores(histories: Events, _: Codes, power: int = power) -> Floats:
            own = matrix(histories)
            used = np.unique(own.indices)
            return (own[:, used] @ (unit[used] @ unit.T).power(power)).toarray()

        yield scores


def attribute_ridge(train: Events, terms: Csr) -> Iterator[Scorer]:
    """Ridge regressions of what a user has on the items' terms.

    The first kind is fitted to each user alone. The second is fitted to all, on the products of an
    item's terms with those of the user's other items.
    """
    unit, crosses = _unit(terms), matrix(train)
    counts, profiles = np.ravel(crosses.sum(axis=0)), crosses @ unit
    of_users = (profiles.T @ profiles).toarray()
    of_items = (unit.T @ diags(np.sign(counts)) @ unit).toarray()
    cross = of_users - (unit.T @ diags(counts) @ unit).toarray()
    lefts = [np.eye(len(cross)), *(_inverse(of_users, r) @ cross for r in (30, 300, 3_000))]
    for left, right in product(lefts, [_inverse(of_items, ridge) for ridge in (1, 10, 100)]):
        weights = left @ right
        yield lambda histories, _, w=weights: (unit @ (matrix(histories) @ unit @ w).T).T


def _inverse(gram: Floats, ridge: float) -> Floats:
    return np.linalg.inv(gram + ridge * np.eye(len(gram)))


def _unit(terms: Csr) -> csr_matrix:
    rarities = np.log(len(terms) / np.maximum(terms.column_counts(), 1))
    rows = csr_matrix(terms.matrix()) @ diags(rarities)
    return csr_matrix(diags((np.ravel(rows.power(2).sum(axis=1)) + 1e-9) ** -0.5) @ rows)
