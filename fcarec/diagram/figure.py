"""A Hasse diagram with its titles and style, which writes itself and shows in a notebook."""

from dataclasses import dataclass, field

from fcarec.errors import UsageError
from fcarec.model.hasse import FigureStyle, Hasse

FORMATS = ("svg", "dot", "tikz", "tex")


@dataclass(frozen=True, kw_only=True)
class Figure(Hasse):
    titles: dict[str, str] = field(repr=False, compare=False)  # by item
    style: FigureStyle

    def render(self, format: str = "svg") -> str:
        """The figure as SVG, Graphviz's DOT, a TikZ picture, or a LaTeX file (`tex`)."""
        from fcarec.diagram import dot, shapes, svg, tikz  # these load rich, to measure text

        if format not in FORMATS:
            raise UsageError(f"Cannot draw as {format}.", f"Use one of {', '.join(FORMATS)}.")
        if format == "dot":
            return dot.as_dot(self, self.titles.__getitem__, self.style)
        write = {"svg": svg.as_svg, "tikz": tikz.as_tikz, "tex": tikz.as_document}[format]
        return write(shapes.shapes_of(self, self.titles.__getitem__, self.style))

    def _repr_svg_(self) -> str:
        """Jupyter calls this to display the figure."""
        return self.render()
