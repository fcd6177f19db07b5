"""A figure as SVG. It uses attributes rather than a style sheet, which some converters ignore."""

from html import escape

from fcarec.diagram.picture import Point
from fcarec.diagram.shapes import COLOURS, Curve, Rectangle, Shape, Shapes, TextLine


def as_svg(shapes: Shapes) -> str:
    width, height = shapes.width, shapes.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        'text-anchor="middle">',
        f"<title>Hasse diagram of {len(shapes.concepts):,} concepts</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<g class="edges" fill="none" stroke="#{COLOURS["grey"]}" stroke-width="0.9">',
        *map(_edge, shapes.edges),
        "</g>",
        *(f'<g class="concept">{"".join(map(_shape, each))}</g>' for each in shapes.concepts),
    ]
    if shapes.caption:
        parts.append(f'<g class="caption">{"".join(map(_text, shapes.caption))}</g>')
    return "\n".join([*parts, "</svg>\n"])


def _edge(curve: Curve) -> str:
    parts = (("L" if len(part) == 1 else "C") + " ".join(map(_xy, part)) for part in curve.parts)
    return f'<path d="M{_xy(curve.start)}{"".join(parts)}"/>'


def _xy(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _shape(shape: Shape) -> str:
    return _text(shape) if isinstance(shape, TextLine) else _rectangle(shape)


def _rectangle(box: Rectangle) -> str:
    place = f'x="{box.middle - box.width / 2:.1f}" y="{box.top:.1f}"'
    size = f'width="{box.width:.1f}" height="{box.height:.1f}" rx="{box.corner:g}"'
    paint = f'fill="#{COLOURS[box.fill]}"'
    paint += f' stroke="#{COLOURS[box.outline]}"' if box.outline else ""
    paint += f' fill-opacity="{box.opacity}"' if box.opacity < 1 else ""
    return f"<rect {place} {size} {paint}/>"


def _text(line: TextLine) -> str:
    place = f'x="{line.middle:.1f}" y="{line.baseline:.1f}" xml:space="preserve"'
    font = f'font-size="{line.size:g}" fill="#{COLOURS[line.colour]}"'
    font += ' font-style="italic"' if line.italic else ""
    return f"<text {place} {font}>{escape(line.text, quote=False)}</text>"
