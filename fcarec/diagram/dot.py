"""A Hasse diagram in Graphviz's language, for those who want to style it themselves."""

from collections.abc import Callable, Iterable

from fcarec.diagram.labels import caption, written
from fcarec.diagram.layout import layout
from fcarec.model.hasse import Hasse

# Graphviz reads HTML entities even in quoted strings.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_FONT = 'fontname="Helvetica", fontsize=11'


def as_dot(hasse: Hasse, title: Callable[[str], str]) -> str:
    """Each node shows its own items, its count in brackets, and its own users."""
    lines = [
        f"graph [{_FONT}, label={_quoted(caption(hasse))}, ranksep=0.6, splines=polyline]",
        f'node [{_FONT}, shape=box, style="rounded,filled", fillcolor=white, width=0, height=0]',
        'edge [dir=none, color="#6b7280"]',
    ]
    for concept, (items, users) in enumerate(written(hasse, title)):
        label = _quoted([*items, f"({hasse.counts[concept]:,})", *users])
        fill = ', fillcolor="#bfdbfe"' if concept == hasse.focus else ""
        lines.append(f"c{concept} [label={label}{fill}]")
    lines += [f"c{upper} -> c{lower}" for upper, lower in hasse.edges]
    for layer in layout(hasse).layers:
        concepts = (f"c{point}" for point in layer if point < len(hasse.intents))
        lines.append(f"{{rank=same; {'; '.join(concepts)}}}")
    return "digraph lattice {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


def _quoted(lines: Iterable[str]) -> str:
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in lines) + '"'
