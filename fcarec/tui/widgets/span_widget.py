"""The base of widgets that draw spans of text themselves, so that no text is read as markup."""

from functools import cached_property

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from fcarec.tui.cells import Line, Span
from fcarec.tui.colours import TINTS


class SpanWidget(Widget):
    ALLOW_SELECT = False

    @cached_property
    def _tints(self) -> dict[str, RichStyle]:
        return {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._tints.clear()

    def tint(self, name: str) -> RichStyle:
        if name not in self._tints:
            self._tints[name] = (self.visual_style + Style.parse(TINTS[name])).rich_style
        return self._tints[name]

    def strip(self, line: Line, over: RichStyle | None = None, end: Span | None = None) -> Strip:
        """A line as wide as the widget. `over` is laid over the style of all but `end`."""
        segments = [Segment(span.text, self.tint(span.tint) + over) for span in line if span.text]
        if end and end.text:
            segments.append(Segment(end.text, self.tint(end.tint)))
        whole = Strip(Segment.simplify(segments))
        return whole.adjust_cell_length(self.size.width, self.tint("plain") + over)
