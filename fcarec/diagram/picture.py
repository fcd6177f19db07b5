"""Where everything goes in a picture of the layout, in pixels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from rich.cells import cell_len

from fcarec.diagram.labels import wrapped, written
from fcarec.diagram.layout import LayeredGraph, centres, layout
from fcarec.model.hasse import FigureStyle, Hasse

Point = tuple[float, float]

FONT_SIZE = 12
LINE = 14
PADDING = 3  # inside a label, and between it and its concept
MARGIN = 16

_RADIUS = 11  # of a disc with a count in it
_DOT_RADIUS = 6  # of one without
_LABEL_WIDTH = 170
_GAP = 18  # between neighbours in a layer
_CLEARANCE = 30  # between the labels of two layers
_NARROW, _WIDE = set(" .,:;!|'ijlftrI()[]/\\-"), set("mwMW@%…")


def text_width(text: str) -> float:
    """A little over the width in Helvetica or Arial. The reader's font cannot be measured."""

    def ems(character: str) -> float:
        if character in _WIDE or cell_len(character) > 1:
            return 1.0
        if character in _NARROW:
            return 0.32
        return 0.58 if character.isascii() and not character.isupper() else 0.72

    return FONT_SIZE * sum(map(ems, text))


@dataclass(frozen=True)
class Label:
    lines: Sequence[str]

    @property
    def width(self) -> float:
        return max(map(text_width, self.lines), default=0) + 2 * PADDING

    @property
    def height(self) -> float:
        return len(self.lines) * LINE + PADDING if self.lines else 0


@dataclass(frozen=True)
class Node:
    count: str  # empty if the figure has no counts
    items: Label  # above it
    users: Label  # below it
    card: float = 0  # how far above its centre a card around the items starts, if it has one

    @property
    def radius(self) -> float:
        return _RADIUS if self.count else _DOT_RADIUS

    @property
    def width(self) -> float:
        """Of the disc, which stretches to hold a long count."""
        return max(2 * self.radius, 0.85 * text_width(self.count) + 3 * PADDING)

    @property
    def rise(self) -> float:
        return max(self.radius + self.items.height, self.card)


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    nodes: Sequence[Node]
    places: Sequence[Point]  # of each point of the layout, the nodes first
    lines: Sequence[Sequence[Point]]  # for each edge


def arrange(
    hasse: Hasse, title: Callable[[str], str], style: FigureStyle, least_width: float
) -> Picture:
    laid = layout(hasse)
    nodes = [
        Node(f"{count:,}" if style.counts else "", _label(items), _label(_joined(users)))
        for count, (items, users) in zip(hasse.counts, written(hasse, title, style), strict=True)
    ]
    if not hasse.whole or style.labels == "full":
        nodes = _on_cards(laid, nodes)
    widths = [max(node.items.width, node.users.width, node.width + _GAP) + _GAP for node in nodes]
    widths += [_GAP] * (laid.points - len(nodes))
    xs = centres(laid, _evened(laid, widths, len(nodes)))
    left = min((x - width / 2 for x, width in zip(xs, widths, strict=True)), default=0)
    right = max((x + width / 2 for x, width in zip(xs, widths, strict=True)), default=0)
    width = max(right - left, least_width) + 2 * MARGIN
    ys, height = _levels(laid, nodes, width)
    level = {point: y for layer, y in zip(laid.layers, ys, strict=True) for point in layer}
    places = [(x + (width - left - right) / 2, level[point]) for point, x in enumerate(xs)]
    rows = {
        y: [(places[point][0], nodes[point].width) for point in layer if point < len(nodes)]
        for layer, y in zip(laid.layers, ys, strict=True)
    }
    cards = {
        y: max((nodes[point].card for point in layer if point < len(nodes)), default=0)
        for layer, y in zip(laid.layers, ys, strict=True)
    }
    lines = []
    for upper, *bends, lower in laid.routes:
        (x, y), passed = places[lower], [places[bend] for bend in bends]
        end = x, y - nodes[lower].card
        if any(cards.values()):  # straight down between the cards, since it must not pass under one
            passed = [(x, y - rise) for x, y in passed for rise in (cards[y], 0)]
            lines.append([places[upper], *passed, end])
        else:
            lines.append(_straightened([places[upper], *passed, end], rows))
    return Picture(width, height, nodes, places, lines)


def _label(names: Sequence[str]) -> Label:
    return Label([line for name in names for line in wrapped(name, _LABEL_WIDTH, text_width)])


def _joined(names: Sequence[str]) -> list[str]:
    """Short names, such as numbers, share a line."""
    lines: list[str] = []
    for name in names:
        if lines and text_width(joined := f"{lines[-1]}, {name}") < _LABEL_WIDTH / 2:
            lines[-1] = joined
        else:
            lines.append(name)
    return lines


def _on_cards(laid: LayeredGraph, nodes: list[Node]) -> list[Node]:
    """Labels on most concepts would hide the edges, so the edges end on cards of one height."""
    carded = list(nodes)
    for layer in laid.layers:
        labelled = [point for point in layer if point < len(nodes) and nodes[point].items.lines]
        tallest = max((nodes[point].items.height for point in labelled), default=0)
        for point in labelled:
            carded[point] = replace(nodes[point], card=nodes[point].radius + tallest + 2 * PADDING)
    return carded


def _evened(laid: LayeredGraph, widths: Sequence[float], concepts: int) -> list[float]:
    """Wider places for the concepts of a narrow layer, which would huddle beside a wide one."""
    totals = [sum(widths[point] for point in layer) for layer in laid.layers]
    pitch = max(totals, default=0) / max(map(len, laid.layers), default=1)
    return [max(width, pitch) if point < concepts else width for point, width in enumerate(widths)]


def _levels(laid: LayeredGraph, nodes: Sequence[Node], width: float) -> tuple[list[float], float]:
    """Each layer's y, and the whole height. A wide picture is taller, to keep its edges steep."""
    layers = [[nodes[point] for point in layer if point < len(nodes)] for layer in laid.layers]
    above = [max((node.rise for node in each), default=0) for each in layers]
    below = [max((node.radius + node.users.height for node in each), default=0) for each in layers]
    if not layers:
        return [], 2 * MARGIN
    least = max(70, width * min(0.7 / len(layers), 0.09))
    steps = (
        max(below[a] + _CLEARANCE + above[b], least + max((n.card for n in layers[b]), default=0))
        for a, b in pairwise(range(len(layers)))
    )
    ys = list(accumulate(steps, initial=MARGIN + above[0]))
    return ys, ys[-1] + below[-1] + MARGIN


def _straightened(route: list[Point], rows: dict[float, list[tuple[float, float]]]) -> list[Point]:
    """Just the two ends, unless that line would graze a concept and seem to end there."""
    (x0, y0), (x1, y1) = route[0], route[-1]
    slope = (x1 - x0) / (y1 - y0)
    for _, y in route[1:-1]:
        x, reach = x0 + slope * (y - y0), (1 + slope**2) ** 0.5
        if any(abs(x - other) < (width / 2 + 2 * PADDING) * reach for other, width in rows[y]):
            return route
    return [route[0], route[-1]]
