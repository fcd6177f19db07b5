"""Attributes that gather in concepts, although the lattice was built without them."""

from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Offsets


@dataclass(frozen=True)
class Enrichment:
    """Labels that a group has more often than everyone does, the most surprising first."""

    labels: Offsets
    counts: Offsets
    lifts: Floats


def enriched(labels: Csr, group: Codes) -> Enrichment:
    """`labels` has a row for each user or item, and `group` picks some of them."""
    counts, overall = labels.take(group).column_counts(), labels.transposed.sizes
    # One item is its own theme; in any larger group, a label that only one member has is noise.
    found = np.flatnonzero(counts >= min(2, max(len(group), 1)))
    lifts = counts[found] * len(labels) / (len(group) * overall[found])
    order = np.argsort(-surprise(counts[found], lifts), kind="stable")
    order = order[lifts[order] > 1]
    return Enrichment(found[order], counts[found][order], lifts[order])


def surprise(counts: Offsets, lifts: Floats) -> Floats:
    """The Poisson deviance of each count. Lift alone would favour the rarest labels."""
    deviance: Floats = counts * (np.log(lifts) - 1 + 1 / lifts)
    return deviance


def shared_labels(intents: Csr, labels: Csr) -> Csr:
    """For each concept of several items, the labels that all its items have."""
    found, times = _label_counts(intents, labels)
    sizes = np.repeat(intents.sizes, found.sizes)
    return found.keep((times == sizes) & (sizes > 1))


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
