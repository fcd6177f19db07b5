"""The base of widgets that draw spans of text themselves, so that no text is read as markup."""

from typing import ClassVar, get_args

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from fcarec.tui.cells import Line, Span, Tint


class Tinted(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"tint--{name}" for name in (*get_args(Tint), "cursor", "resting")
    }

    def tint(self, name: str) -> Style:
        return self.get_component_rich_style(f"tint--{name}")

    def strip(self, line: Line, over: Style | None = None, end: Span | None = None) -> Strip:
        """A line as wide as the widget. `over` is laid over the style of all but `end`."""
        segments = [Segment(span.text, self.tint(span.tint) + over) for span in line if span.text]
        if end and end.text:
            segments.append(Segment(end.text, self.tint(end.tint)))
        return Strip(segments).adjust_cell_length(self.size.width, self.tint("plain") + over)
