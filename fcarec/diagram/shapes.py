"""A figure as curves, boxes and lines of text, which SVG and TikZ each write in their own way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fcarec.diagram.labels import caption
from fcarec.diagram.picture import (
    FONT_SIZE,
    LINE,
    MARGIN,
    PADDING,
    Label,
    Node,
    Point,
    arrange,
    text_width,
)
from fcarec.model.hasse import FigureStyle, Hasse

Colour = Literal["ink", "accent", "tint", "grey", "paper"]
COLOURS: dict[Colour, str] = {
    "ink": "111827",
    "accent": "1d4ed8",
    "tint": "dbeafe",
    "grey": "6b7280",
    "paper": "ffffff",
}
_BASELINE = 10.5  # below the top of a line


@dataclass(frozen=True)
class Curve:
    start: Point
    parts: Sequence[Sequence[Point]]  # a line's end, or a Bézier curve's two handles and its end


@dataclass(frozen=True)
class Rectangle:
    middle: float
    top: float
    width: float
    height: float
    corner: float  # its radius
    fill: Colour
    outline: Colour | None = None
    opacity: float = 1


@dataclass(frozen=True)
class TextLine:
    text: str
    middle: float
    baseline: float
    colour: Colour
    size: float = FONT_SIZE
    italic: bool = False


Shape = Rectangle | TextLine


@dataclass(frozen=True)
class Shapes:
    """In pixels from the top left corner, and in the order of painting."""

    width: int
    height: int
    edges: Sequence[Curve]
    concepts: Sequence[Sequence[Shape]]
    caption: Sequence[TextLine]


def shapes_of(hasse: Hasse, title: Callable[[str], str], style: FigureStyle) -> Shapes:
    notes = caption(hasse, style)
    picture = arrange(hasse, title, style, max(map(text_width, notes), default=0))
    width = round(picture.width)
    placed = enumerate(zip(picture.nodes, picture.places, strict=False))
    is_smooth = not any(node.card for node in picture.nodes)
    return Shapes(
        width=width,
        height=round(picture.height + (len(notes) * LINE + MARGIN if notes else 0)),
        edges=[_curve(line, is_smooth) for line in picture.lines],
        concepts=[list(_concept(*each, concept == hasse.focus)) for concept, each in placed],
        caption=list(_lines(notes, width / 2, picture.height, "grey", size=11)),
    )


def _curve(points: Sequence[Point], is_smooth: bool) -> Curve:
    """Straight lines, or a smooth curve, through the bends (Catmull-Rom)."""
    if len(points) == 2 or not is_smooth:
        return Curve(points[0], [[point] for point in points[1:]])
    padded = [points[0], *points, points[-1]]
    parts = [
        (_moved(start, before, end), _moved(end, after, start), end)
        for before, start, end, after in zip(padded, points, padded[2:], padded[3:], strict=False)
    ]
    return Curve(points[0], parts)


def _moved(point: Point, start: Point, end: Point) -> Point:
    return point[0] + (end[0] - start[0]) / 6, point[1] + (end[1] - start[1]) / 6


def _concept(node: Node, place: Point, is_focus: bool) -> Iterator[Shape]:
    (x, y), radius = place, node.radius
    if node.card:
        width = node.items.width + 2 * PADDING
        yield Rectangle(
            x, y - node.card, width, node.card, 5, "tint" if is_focus else "paper", "grey"
        )
        top = y - (node.card + radius + node.items.height) / 2 + PADDING
        yield from _lines(node.items.lines, x, top, "ink" if is_focus else "accent")
    else:
        yield from _label(node.items, x, y - node.rise, "accent")
    fill: Colour = "accent" if is_focus else "tint" if node.items.lines else "paper"
    yield Rectangle(x, y - radius, node.width, 2 * radius, radius, fill, "ink")
    if node.count:
        yield TextLine(node.count, x, y + 3.5, "paper" if is_focus else "ink", size=10)
    yield from _label(node.users, x, y + radius + PADDING, "ink", italic=True)


def _label(
    label: Label, x: float, top: float, colour: Colour, italic: bool = False
) -> Iterator[Shape]:
    """On a half-clear box, so that an edge behind it neither vanishes nor strikes out the words."""
    if label.lines:
        yield Rectangle(x, top, label.width, label.height - PADDING, 3, "paper", opacity=0.75)
    yield from _lines(label.lines, x, top, colour, italic=italic)


def _lines(
    lines: Sequence[str],
    x: float,
    top: float,
    colour: Colour,
    size: float = FONT_SIZE,
    italic: bool = False,
) -> Iterator[TextLine]:
    for number, line in enumerate(lines):
        yield TextLine(line, x, top + number * LINE + _BASELINE, colour, size, italic)
