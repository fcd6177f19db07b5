"""A figure as a TikZ picture for LaTeX. It needs only the package `tikz`."""

import re

from fcarec.diagram.picture import Point
from fcarec.diagram.shapes import COLOURS, Curve, Rectangle, Shape, Shapes, TextLine

_POINTS_A_PIXEL = 0.75
_LARGEST = 16_000  # points; TeX refuses a length over 16,383
_ESCAPES = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    # Of LaTeX's default fonts, only the typewriter has these as they are typed.
    **{character: rf"\texttt{{\char{ord(character)}}}" for character in '^~"'},
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "−": r"\textminus{}",
    "�": "?",
}
# Doubled, a dash or a comma would become another character, and a space would vanish.
_SPECIAL = re.compile(f"[{re.escape(''.join(_ESCAPES))}]|([-, ])(?=\\1)")


def as_tikz(shapes: Shapes) -> str:
    """A `tikzpicture` to `\\input` into a document."""
    unit = _unit(shapes)
    lines = [
        rf"\useasboundingbox (0,0) rectangle ({shapes.width},{shapes.height});",
        *(rf"\definecolor{{fca{name}}}{{HTML}}{{{rgb.upper()}}}" for name, rgb in COLOURS.items()),
        *map(_edge, shapes.edges),
        *(_shape(shape, unit) for each in (*shapes.concepts, shapes.caption) for shape in each),
    ]
    options = (
        f"x={unit:.4f}pt, y=-{unit:.4f}pt, line width=0.6pt,"
        " every node/.style={anchor=base, inner sep=0pt}"
    )
    body = "".join(f"  {line}\n" for line in lines)
    return f"\\begin{{tikzpicture}}[{options}]\n{body}\\end{{tikzpicture}}\n"


def as_document(shapes: Shapes) -> str:
    """A whole LaTeX file, whose one page is the picture."""
    width, height = (round(side * _unit(shapes)) + 2 for side in (shapes.width, shapes.height))
    return (
        "\\documentclass{article}\n"
        f"\\usepackage[papersize={{{width}pt,{height}pt}}, margin=0pt]{{geometry}}\n"
        "\\usepackage{tikz}\n\\pagestyle{empty}\n"
        f"\\begin{{document}}\n\\noindent\n{as_tikz(shapes)}\\end{{document}}\n"
    )


def _unit(shapes: Shapes) -> float:
    """The length of a pixel, in points."""
    return min(_POINTS_A_PIXEL, _LARGEST / max(shapes.width, shapes.height))


def escaped(text: str) -> str:
    """LaTeX that prints the text as it is."""
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], found[0] + "{}"), text)


def _edge(curve: Curve) -> str:
    parts = (
        f".. controls {_xy(handles[0])} and {_xy(handles[1])} .. {_xy(end)}"
        if handles
        else f"-- {_xy(end)}"
        for *handles, end in curve.parts
    )
    return rf"\draw[fcagrey] {_xy(curve.start)} {' '.join(parts)};"


def _xy(point: Point) -> str:
    return f"({point[0]:.1f},{point[1]:.1f})"


def _shape(shape: Shape, unit: float) -> str:
    return _text(shape, unit) if isinstance(shape, TextLine) else _rectangle(shape, unit)


def _rectangle(box: Rectangle, unit: float) -> str:
    options = f"fill=fca{box.fill}, rounded corners={box.corner * unit:.2f}pt"
    options += f", draw=fca{box.outline}" if box.outline else ""
    options += f", fill opacity={box.opacity}" if box.opacity < 1 else ""
    corner = _xy((box.middle - box.width / 2, box.top))
    return rf"\path[{options}] {corner} rectangle +{_xy((box.width, box.height))};"


def _text(line: TextLine, unit: float) -> str:
    size = f"{line.size * unit:.3g}"
    font = rf"\sffamily\fontsize{{{size}}}{{{size}}}\selectfont" + r"\slshape" * line.italic
    place = _xy((line.middle, line.baseline))
    return rf"\node[text=fca{line.colour}, font={font}] at {place} {{{escaped(line.text)}}};"
