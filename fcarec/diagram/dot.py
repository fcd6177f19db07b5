"""A Hasse diagram in Graphviz's language, for those who want to style it themselves."""

from collections.abc import Callable, Iterable

from fcarec.diagram.labels import caption, wrapped, written
from fcarec.diagram.layout import layout
from fcarec.model.hasse import FigureStyle, Hasse

# Graphviz reads HTML entities even in quoted strings.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_FONT = 'fontname="Helvetica", fontsize=11'
_LINE_LENGTH = 60


def as_dot(hasse: Hasse, title: Callable[[str], str], style: FigureStyle) -> str:
    """Each node is a box with its label, and its count in brackets."""
    lines = [
        f"graph [{_FONT}, label={_quoted(caption(hasse, style))}, ranksep=0.6, splines=polyline]",
        f'node [{_FONT}, shape=box, style="rounded,filled", fillcolor=white, width=0, height=0]',
        'edge [dir=none, color="#6b7280"]',
    ]
    for concept, (items, users) in enumerate(written(hasse, title, style)):
        count = [f"({hasse.counts[concept]:,})"] if style.counts else []
        above = [part for line in items for part in wrapped(line, _LINE_LENGTH, len)]
        label = _quoted([*above, *count, *users])
        fill = ', fillcolor="#bfdbfe"' if concept == hasse.focus else ""
        lines.append(f"c{concept} [label={label}{fill}]")
    lines += [f"c{upper} -> c{lower}" for upper, lower in hasse.edges]
    for layer in layout(hasse).layers:
        concepts = (f"c{point}" for point in layer if point < len(hasse.intents))
        lines.append(f"{{rank=same; {'; '.join(concepts)}}}")
    return "digraph lattice {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _quoted(lines: Iterable[str]) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
