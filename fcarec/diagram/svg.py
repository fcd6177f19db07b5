"""A Hasse diagram as SVG: items above their concepts, users below, and each count inside."""

from collections.abc import Callable, Iterator, Sequence
from html import escape

from fcarec.diagram.labels import caption
from fcarec.diagram.picture import (
    FONT_SIZE,
    LINE,
    MARGIN,
    PADDING,
    RADIUS,
    Label,
    Node,
    Point,
    arrange,
    text_width,
)
from fcarec.model.hasse import Hasse

_INK, _ACCENT, _TINT, _GREY = "#111827", "#1d4ed8", "#dbeafe", "#6b7280"
_BASELINE = 10.5  # below the top of a line


def as_svg(hasse: Hasse, title: Callable[[str], str]) -> str:
    """It uses attributes rather than a style sheet, which some converters to PDF ignore."""
    notes = caption(hasse)
    picture = arrange(hasse, title, max(map(text_width, notes)))
    width, height = round(picture.width), round(picture.height + len(notes) * LINE + MARGIN)
    placed = list(enumerate(zip(picture.nodes, picture.places, strict=False)))
    parts = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="{FONT_SIZE}" text-anchor="middle">',
        f"<title>Hasse diagram of {len(placed):,} concepts</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<g class="edges" fill="none" stroke="{_GREY}" stroke-width="0.9">',
        *map(_edge, picture.lines),
        "</g>",
        *("".join(_concept(*each, concept == hasse.focus)) for concept, each in placed),
        '<g class="caption" font-size="11">',
        *_lines(notes, width / 2, picture.height, f'fill="{_GREY}"'),
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(parts)


def _edge(points: Sequence[Point]) -> str:
    """A line, or a smooth curve through its bends (Catmull-Rom)."""
    steps = []
    padded = [points[0], *points, points[-1]]
    for before, start, end, after in zip(padded, points, padded[2:], padded[3:], strict=False):
        handles = _moved(start, before, end), _moved(end, after, start), end
        steps.append("C" + " ".join(map(_xy, handles)) if len(points) > 2 else f"L{_xy(end)}")
    return f'<path d="M{_xy(points[0])}{"".join(steps)}"/>'


def _moved(point: Point, start: Point, end: Point) -> Point:
    return point[0] + (end[0] - start[0]) / 6, point[1] + (end[1] - start[1]) / 6


def _xy(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _concept(node: Node, place: Point, is_focus: bool) -> Iterator[str]:
    x, y = place
    fill = _ACCENT if is_focus else _TINT if node.items.lines else "white"
    yield '<g class="concept">'
    if node.card:
        frame = f'class="label" rx="5" fill="{_TINT if is_focus else "white"}" stroke="{_GREY}"'
        yield _box(x, y - node.card, node.items.width + 2 * PADDING, node.card, frame)
        top = y - (node.card + RADIUS + node.items.height) / 2 + PADDING
        yield from _lines(node.items.lines, x, top, f'fill="{_INK if is_focus else _ACCENT}"')
    else:
        yield from _label(node.items, x, y - node.rise, f'fill="{_ACCENT}"')
    yield _box(
        x, y - RADIUS, node.width, 2 * RADIUS, f'rx="{RADIUS}" fill="{fill}" stroke="{_INK}"'
    )
    yield _text(node.count, x, y + 3.5, f'font-size="10" fill="{"white" if is_focus else _INK}"')
    yield from _label(node.users, x, y + RADIUS + PADDING, f'fill="{_INK}" font-style="italic"')
    yield "</g>"


def _label(label: Label, x: float, top: float, style: str) -> Iterator[str]:
    """On a veil, so that an edge behind it neither vanishes nor strikes out the words."""
    if label.lines:
        veil = 'class="label" rx="3" fill="white" fill-opacity="0.75"'
        yield _box(x, top, label.width, label.height - PADDING, veil)
    yield from _lines(label.lines, x, top, style)


def _lines(lines: Sequence[str], x: float, top: float, style: str) -> Iterator[str]:
    for number, line in enumerate(lines):
        yield _text(line, x, top + number * LINE + _BASELINE, style)


def _box(middle: float, top: float, width: float, height: float, style: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{middle - width / 2:.1f}" y="{top:.1f}" {size} {style}/>'


def _text(text: str, x: float, y: float, style: str) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" xml:space="preserve"'
    return f"<text {place} {style}>{escape(text, quote=False)}</text>"
