"""Ordering layers so that few edges cross: barycentres, then sifting, from several starts."""

from bisect import bisect_right, insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Self

import numpy as np

Layers = list[list[int]]

_EFFORT = 4_000  # starts times points
_MOST_STARTS = 40
_REPEATS = 4  # starts that match the best before it is taken for the least
_SWEEPS = 3
_SIFTS = 8
_WIDEST_SIFTED = 300  # sifting grows as the square of a layer


@dataclass(frozen=True)
class Graph:
    """Each point's neighbours."""

    above: list[list[int]]
    below: list[list[int]]

    @classmethod
    def of(cls, points: int, edges: Iterable[tuple[int, int]]) -> Self:
        graph = cls([[] for _ in range(points)], [[] for _ in range(points)])
        for upper, lower in edges:
            graph.below[upper].append(lower)
            graph.above[lower].append(upper)
        return graph


def untangled(layers: Layers, graph: Graph) -> tuple[Layers, int]:
    """The best order found, and its crossings. Edges join adjacent layers only."""
    chance = Random(0)
    order = _Order(layers, graph)
    best, fewest, repeats = order.layers, order.crossings(), 0
    for _ in range(min(_EFFORT // (len(graph.above) + 1) + 1, _MOST_STARTS)):
        if fewest == 0 or repeats >= min(fewest, _REPEATS):
            break
        order = _Order(layers, graph)
        crossings = order.improve()
        repeats += crossings == fewest
        if crossings < fewest:
            best, fewest, repeats = order.layers, crossings, 0
        layers = [sorted(layer, key=lambda _: chance.random()) for layer in layers]
    return best, fewest


class _Order:
    def __init__(self, layers: Layers, graph: Graph) -> None:
        self.layers = [list(layer) for layer in layers]
        self.graph = graph
        self.place = [0] * len(graph.above)
        for layer in layers:
            self._number(layer)

    def improve(self) -> int:
        for _ in range(_SWEEPS):
            for layer in self.layers:
                self._centre(layer, self.graph.above)
            for layer in reversed(self.layers):
                self._centre(layer, self.graph.below)
        crossings = self.crossings()
        for _ in range(_SIFTS):
            for layer in self.layers:
                if crossings and 1 < len(layer) <= _WIDEST_SIFTED:
                    self._sift(layer)
            before, crossings = crossings, self.crossings()
            if crossings == before:
                break
        return crossings

    def crossings(self) -> int:
        total = 0
        for layer in self.layers:
            ends: list[int] = []
            for point in layer:
                own = [self.place[lower] for lower in self.graph.below[point]]
                total += sum(len(ends) - bisect_right(ends, end) for end in own)
                for end in own:
                    insort(ends, end)
        return total

    def _number(self, layer: Sequence[int]) -> None:
        for place, point in enumerate(layer):
            self.place[point] = place

    def _centre(self, layer: list[int], neighbours: Sequence[Sequence[int]]) -> None:
        """Sort by the neighbours' mean place. A point without any stays where it is."""

        def barycentre(point: int) -> float:
            return sum(self.place[other] for other in neighbours[point]) / len(neighbours[point])

        moved = iter(sorted((point for point in layer if neighbours[point]), key=barycentre))
        layer[:] = [next(moved) if neighbours[point] else point for point in layer]
        self._number(layer)

    def _sift(self, layer: list[int]) -> None:
        """Move each point in turn to its best place, with the other layers fixed."""
        cost = self._costs(layer, self.graph.above) + self._costs(layer, self.graph.below)
        passing = (cost.T - cost).tolist()  # what it costs one point to pass another rightwards
        order = list(range(len(layer)))
        for point, changes in enumerate(passing):
            order.remove(point)
            totals = list(accumulate((changes[other] for other in order), initial=0))
            order.insert(totals.index(min(totals)), point)
        layer[:] = [layer[place] for place in order]
        self._number(layer)

    def _costs(self, layer: Sequence[int], neighbours: Sequence[Sequence[int]]) -> np.ndarray:
        """For each two points, how often their edges cross when the first is on the left."""
        rows = [row for row, point in enumerate(layer) for _ in neighbours[point]]
        ends = [self.place[other] for point in layer for other in neighbours[point]]
        joined = np.zeros((len(layer), max(ends, default=0) + 1))
        joined[rows, ends] = 1
        costs: np.ndarray = joined @ (joined.cumsum(axis=1) - joined).T
        return costs
