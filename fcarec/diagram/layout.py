"""The layered layout: concepts in layers, each in an order with few crossings (Sugiyama).

An edge that skips layers has a bend in each of them. Concepts and bends are both points; the
concepts keep their numbers, and the bends follow.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from fcarec.diagram.crossings import Graph, untangled
from fcarec.model.hasse import Hasse

_ROUNDS = 12


@dataclass(frozen=True)
class LayeredGraph:
    layers: tuple[tuple[int, ...], ...]  # points, from the top down and from left to right
    routes: tuple[tuple[int, ...], ...]  # each edge's points, from the top down
    graph: Graph  # the routes' segments
    crossings: int

    @property
    def points(self) -> int:
        return sum(map(len, self.layers))


def layout(hasse: Hasse) -> LayeredGraph:
    return _layout(len(hasse.intents), hasse.edges)


@lru_cache(maxsize=64)  # neighbourhoods come in few shapes
def _layout(concepts: int, edges: tuple[tuple[int, int], ...]) -> LayeredGraph:
    depths = _depths(Graph.of(concepts, edges))
    routes = []
    for upper, lower in edges:
        skipped = range(depths[upper] + 1, depths[lower])
        routes.append((upper, *range(len(depths), len(depths) + len(skipped)), lower))
        depths.extend(skipped)
    layers: list[list[int]] = [[] for _ in range(max(depths, default=-1) + 1)]
    for point, depth in enumerate(depths):
        layers[depth].append(point)
    graph = Graph.of(len(depths), [segment for route in routes for segment in pairwise(route)])
    layers, crossings = untangled(layers, graph)
    return LayeredGraph(tuple(map(tuple, layers)), tuple(routes), graph, crossings)


def _depths(graph: Graph) -> list[int]:
    """Each concept's layer: as high as it can be, then lowered where that shortens its edges."""
    depths: list[int] = []
    for above in graph.above:
        depths.append(max((depths[upper] + 1 for upper in above), default=0))
    for concept, below in reversed(list(enumerate(graph.below))):
        if len(below) > len(graph.above[concept]):
            depths[concept] = min(depths[lower] for lower in below) - 1
    return depths


def centres(laid: LayeredGraph, widths: Sequence[float], span: float = float("inf")) -> list[float]:
    """Each point's x, near its neighbours', given the width that each needs to itself.

    They lie around 0, within `span` if every layer fits in it.
    """
    graph, xs = laid.graph, [0.0] * laid.points
    for _ in range(_ROUNDS):
        for layer in (*laid.layers, *reversed(laid.layers)):
            near = ([*graph.above[point], *graph.below[point]] for point in layer)
            wanted = [sum(xs[other] for other in each) / max(len(each), 1) for each in near]
            placed = _spaced(wanted, [widths[point] for point in layer], span)
            for point, x in zip(layer, placed, strict=True):
                xs[point] = x
    return xs


def _spaced(wanted: Sequence[float], widths: Sequence[float], span: float) -> list[float]:
    """The nearest places that keep order and distance: isotonic regression, by pooling."""
    offsets, used = [], 0.0
    pools: list[tuple[float, int]] = []  # runs of points that touch: their total shift and number
    for x, width in zip(wanted, widths, strict=True):
        offsets.append(used + width / 2)
        used += width
        total, count = x - offsets[-1], 1
        while pools and pools[-1][0] / pools[-1][1] > total / count:
            earlier = pools.pop()
            total, count = total + earlier[0], count + earlier[1]
        pools.append((total, count))
    shifts = (total / count for total, count in pools for _ in range(count))
    return [
        offset + max(min(shift, span / 2 - used), -span / 2)
        for offset, shift in zip(offsets, shifts, strict=True)
    ]
