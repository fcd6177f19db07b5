"""Segments on generated data: planted groups are found, and noise gives none."""

from itertools import combinations

import numpy as np
import pytest

from fcarec.arrays import Csr
from fcarec.jobs import Job
from fcarec.lattice import segments
from fcarec.lattice.context import Context

SHAPES = {
    "odds": lambda strength: strength / (1 + strength),
    "clipped": lambda strength: np.minimum(strength, 1),
    "draws": lambda strength: 1 - np.exp(-strength),
}


def noise(random, shape="clipped", users=3000, items=400, top=0.9, spread=1.0):
    """Nothing but bestsellers and heavy users."""
    strength = np.outer(random.lognormal(0, spread, users), top / np.arange(1, items + 1) ** 0.7)
    return random.random(strength.shape) < SHAPES[shape](strength)


def planted(random, share, groups=12, size=7, members=60):
    crosses = noise(random)
    blocks = random.permutation(np.arange(30, 400))[: groups * size].reshape(groups, size)
    for block in blocks:
        users = random.choice(len(crosses), members, replace=False)
        crosses[np.ix_(users, block)] |= random.random((members, size)) < share
    return crosses, [set(block.tolist()) for block in blocks]


def found_in(crosses, threads=1):
    rows = Csr.from_sizes(crosses.sum(axis=1), crosses.nonzero()[1], crosses.shape[1])
    return segments.find(Context(rows), np.arange(len(rows)), Job(threads=threads))


def intents(found):
    return [set(found.intents.row(segment).tolist()) for segment in range(len(found))]


@pytest.mark.parametrize("share", [1, 0.9, 0.8])
def test_planted_groups_are_found_once_each(share):
    crosses, blocks = planted(np.random.default_rng(0), share)
    found = intents(found_in(crosses))
    assert len(found) == len(blocks)
    for block in blocks:
        assert any(len(block & items) > 0.6 * len(block | items) for items in found)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("top", "spread"), [(0.2, 0.5), (0.9, 1.0), (3, 1.5)])
def test_noise_has_no_segments(shape, top, spread):
    assert not len(found_in(noise(np.random.default_rng(1), shape, top=top, spread=spread)))


def test_segments_are_distinct_concepts_with_their_members():
    crosses, _ = planted(np.random.default_rng(2), 0.9)
    found = found_in(crosses)
    for segment, items in enumerate(intents(found)):
        has = crosses[:, sorted(items)].sum(axis=1)
        extent, most = np.flatnonzero(has == len(items)), np.flatnonzero(has > len(items) / 2)
        assert set(np.flatnonzero(crosses[extent].all(axis=0))) == items
        assert found.extents.row(segment).tolist() == extent.tolist()
        assert found.users.row(segment).tolist() == most.tolist()
        assert found.has[found.users.span(segment)].tolist() == has[most].tolist()
    assert all(3 * len(a & b) <= min(len(a), len(b)) for a, b in combinations(intents(found), 2))
    assert intents(found_in(crosses, threads=3)) == intents(found)


@pytest.mark.parametrize("crosses", [np.ones((9, 4)), np.zeros((9, 4)), np.eye(1), np.eye(30)])
def test_tables_without_structure(crosses):
    assert not len(found_in(crosses.astype(bool)))
