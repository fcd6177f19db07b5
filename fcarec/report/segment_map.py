"""Segments as discs on a ring, with a line between those that share many of their users."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from fcarec.arrays import Csr, Floats
from fcarec.model.recommendations import MIN_USERS

_HALF_WIDTH = 175  # of the ring, whose centre is at (0, 0)
_ROW = 76  # each disc has a row of its own on its side, so that no label meets another
_LARGEST_DISC = 36
_LEAST_CORRELATION = 0.15


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float  # the area stands for the users


@dataclass(frozen=True)
class Link:
    first: int
    second: int
    users: int  # in both
    strength: float  # the correlation between being in one and in the other


@dataclass(frozen=True)
class SegmentMap:
    discs: list[Disc]  # in the order of the segments
    links: list[Link]


def segment_map(members: Csr, population: int) -> SegmentMap:
    """`members` has a row of users for each segment; a dozen fit on the ring."""
    matrix, sizes = members.matrix(), members.sizes
    shared = (matrix @ matrix.T).toarray().astype(np.int64)
    spreads = np.sqrt(np.maximum(sizes * (1 - sizes / population), 1))
    ties = (shared - np.outer(sizes, sizes) / population) / np.outer(spreads, spreads)
    ties[shared < MIN_USERS] = 0
    pairs = sorted(combinations(range(len(sizes)), 2), key=lambda pair: -ties[pair])
    links = [
        Link(*pair, int(shared[pair]), float(ties[pair]))
        for pair in pairs[: len(sizes)]
        if ties[pair] >= _LEAST_CORRELATION
    ]
    order, places = _ring_order(ties), _places(len(sizes))
    discs = [
        Disc(*places[order.index(segment)], _LARGEST_DISC * math.sqrt(size / sizes.max()))
        for segment, size in enumerate(sizes.tolist())
    ]
    return SegmentMap(discs, links)


def _places(count: int) -> list[tuple[float, float]]:
    """Down the right side of an ellipse, and up its left."""
    rows = (count + 1) // 2
    heights = [(2 * row + 1) / rows - 1 for row in range(rows)]
    right = [(_HALF_WIDTH * math.sqrt(1 - y * y), y * rows * _ROW / 2) for y in heights]
    return right + [(-x, y) for x, y in reversed(right)]


def _ring_order(ties: Floats) -> list[int]:
    """Each segment is followed by the closest that is left, which keeps the lines short."""
    order, left = [0], list(range(1, len(ties)))
    while left:
        order.append(left.pop(int(ties[order[-1], left].argmax())))
    return order
