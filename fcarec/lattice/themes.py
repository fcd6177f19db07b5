"""Attributes that gather in concepts, although the lattice was built without them."""

from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask, Offsets
from fcarec.lattice.chance import deviance, evidence

_LEAST_LIFT = 1.1
_FALSE_ALARMS = (
    0.1  # a bound on how often chance gives a group any theme; in practice a tenth of it
)
_LEAST_USERS = 3
_SHARED_LIFT = 4  # a value that all of a group's items have is a theme if it is this rare
_PAIRED_LABELS = 200  # the most common on each side; pairs grow as their square


@dataclass(frozen=True)
class Enrichment:
    """Labels that occur more often than chance would have it, the most surprising first."""

    labels: Offsets
    counts: Offsets
    lifts: Floats


def of_items(labels: Csr, group: Codes) -> Enrichment:
    """The labels that set a group of items apart. `labels` has a row for every item."""
    counts, expected, real = _tested(labels, group)
    shared = (counts == len(group)) & (counts >= _SHARED_LIFT * expected)
    return _ranked(np.arange(labels.width), counts, expected, (real | shared) & (counts > 1))


def of_users(labels: Csr, group: Codes) -> Enrichment:
    """The labels that set a group of users apart. `labels` has a row for every user."""
    counts, expected, real = _tested(labels, group)
    return _ranked(np.arange(labels.width), counts, expected, real & (counts >= _LEAST_USERS))


def gathered(intents: Csr, labels: Csr) -> tuple[Csr, Enrichment]:
    """For each label, the concepts of several items that all have it; and how unlikely that is.

    By chance, a concept of k items shares a label with the k-th power of the label's share.
    """
    found, times = _label_counts(intents, labels)
    lengths = np.repeat(intents.sizes, found.sizes)
    holders = found.keep((times == lengths) & (lengths > 1)).transposed
    in_use = np.flatnonzero(intents.column_counts())
    shares = labels.take(in_use).column_counts() / max(len(in_use), 1)
    sizes, concepts = np.unique(intents.sizes[intents.sizes > 1], return_counts=True)
    expected = np.maximum(shares[:, None] ** sizes @ concepts, 1e-9)
    real = _is_real(deviance(holders.sizes, expected), labels.width)
    return holders, _ranked(np.arange(labels.width), holders.sizes, expected, real)


def paired(tastes: Csr, traits: Csr) -> Enrichment:
    """A taste with another taste, or with a trait, among the same users.

    Traits are numbered after the tastes, and a pair is `first * all labels + second`.
    """
    from scipy.sparse import hstack

    labels = hstack([tastes.matrix(), traits.matrix()], format="csc")
    users = np.append(tastes.column_counts(), traits.column_counts())
    first = _commonest(tastes)
    second = np.append(first, tastes.width + _commonest(traits))
    both = (labels[:, first].T @ labels[:, second]).toarray().astype(np.int64)
    expected = np.outer(users[first], users[second]) / max(len(tastes), 1)
    pairs, once = first[:, None] * len(users) + second, first[:, None] < second
    both, expected = both[once], expected[once]
    trials = np.minimum.outer(users[first], users[second])[once]
    real = _is_real(evidence(both, expected, trials), len(both)) & (both >= _LEAST_USERS)
    return _ranked(pairs[once], both, expected, real)


def reached_labels(rows: Csr, labels: Csr, least: int = 1, *, unusually: bool = False) -> Csr:
    """For each row of items, the labels that at least `least` of them have.

    `unusually` also asks that the label's share of the row is above its share of all rows.
    """
    found, times = _label_counts(rows, labels)
    enough = times >= least
    if unusually:
        usual = np.bincount(found.indices, times, labels.width)[found.indices]
        enough &= times * len(rows.indices) > usual * np.repeat(rows.sizes, found.sizes)
    return found.keep(enough)


def longest_path(narrower: Csr, holders: Codes) -> Codes:
    """A longest downward path that stays among `holders`, which ascend."""
    below = narrower.take(holders)
    place = holders.searchsorted(below.indices)
    inside = holders.take(place, mode="clip") == below.indices
    parents, children = below.owners()[inside], place[inside]
    length, onward = np.zeros(len(holders), np.int64), np.full(len(holders), -1)
    while (longer := length[children] + 1 > length[parents]).any():
        onward[parents[longer]] = children[longer]
        length[parents[longer]] = length[onward[parents[longer]]] + 1
    path = [int(length.argmax())]
    while onward[path[-1]] >= 0:
        path.append(int(onward[path[-1]]))
    return holders[path]


def _label_counts(rows: Csr, labels: Csr) -> tuple[Csr, Floats]:
    """The labels among each row's items, and how many of the items have each."""
    held = (rows.matrix() @ labels.matrix()).sorted_indices()
    found = Csr(held.indptr.astype(np.int64), held.indices.astype(np.int32), labels.width)
    return found, held.data.astype(np.float64)


def _tested(labels: Csr, group: Codes) -> tuple[Offsets, Floats, Mask]:
    """Each label's count in the group, its expected count, and whether the excess is real."""
    counts = labels.take(group).column_counts()
    expected = labels.transposed.sizes * len(group) / max(len(labels), 1)
    return counts, expected, _is_real(evidence(counts, expected, len(group)), labels.width)


def _is_real(strength: Floats, tests: int) -> Mask:
    """Among many labels some stand out by luck, so the more there are, the more each must show."""
    real: Mask = strength >= np.log(max(tests, 1) / _FALSE_ALARMS)
    return real


def _ranked(labels: Offsets, counts: Offsets, expected: Floats, wanted: Mask) -> Enrichment:
    """Ordered by Poisson deviance: lift alone would favour the rarest labels."""
    wanted = wanted & (counts >= _LEAST_LIFT * expected)
    labels, counts, expected = labels[wanted], counts[wanted], expected[wanted]
    order = np.argsort(-deviance(counts, expected), kind="stable")
    return Enrichment(labels[order], counts[order], (counts / expected)[order])


def _commonest(labels: Csr) -> Offsets:
    return np.argsort(-labels.column_counts(), kind="stable")[:_PAIRED_LABELS]
