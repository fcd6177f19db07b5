"""A drawn lattice with a cursor that walks along its edges."""

from itertools import groupby
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from fcarec.diagram.text import Box
from fcarec.model.text import printable
from fcarec.tui.chart import Chart
from fcarec.tui.widgets.span_widget import SpanWidget

_HEAVY = str.maketrans("│─╯╮┤╰╭├┴┬┼", "┃━┛┓┫┗┏┣┻┳╋")
_GLYPHS = {"lit": _HEAVY, "across": _HEAVY | {ord("│"): ord("━")}}  # a lit wire crosses on top


class Canvas(ScrollView, SpanWidget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "along(False)", "Move", key_display="←↑↓→", tooltip="Follow a line up"),
        Binding("down,j", "along(True)", "Follow a line down", show=False),
        Binding("left,h", "beside(-1)", "Move left", show=False),
        Binding("right,l", "beside(1)", "Move right", show=False),
        Binding(
            "enter", "choose", "Go", tooltip="Go to this group; again, to show it in the panes"
        ),
    ]

    class Highlighted(Message):
        """The cursor is on another concept."""

    class Chosen(Message):
        """The person wants to go to the concept under the cursor."""

    chart: Chart | None = None
    cursor = 0

    def show(self, chart: Chart) -> None:
        """The cursor stays on its concept, if that is still drawn."""
        intents, was = chart.hasse.intents, self.chart and self.chart.hasse.intents[self.cursor]
        self.chart = chart
        self.border_title = Content(chart.title)
        self.border_subtitle = Content(printable(chart.legend))
        self.virtual_size = Size(chart.drawing.width, len(chart.drawing.lines))
        self._move_to(intents.index(was) if was in intents else chart.hasse.focus or 0)
        self.call_after_refresh(lambda: self._move_to(self.cursor))  # once scrollbars are settled

    def _move_to(self, concept: int) -> None:
        assert self.chart
        self.cursor, box = concept, self.chart.drawing.boxes[concept]
        around = _region(box).grow((2, 4, 2, 4))
        self.scroll_to_region(around, animate=False, immediate=True)
        self.refresh()
        self.post_message(self.Highlighted())

    @property
    def _origin(self) -> Offset:
        """Where the drawing starts on the widget: a small one is centred."""
        spare_x, spare_y = (
            max(a - b, 0) for a, b in zip(self.size, self.virtual_size, strict=True)
        )
        return Offset(spare_x // 2, spare_y // 2) - self.scroll_offset

    def render_line(self, y: int) -> Strip:
        left, row, width = self._origin.x, y - self._origin.y, self.size.width
        if self.chart is None or not 0 <= row < self.virtual_size.height:
            return Strip.blank(width, self.rich_style)
        line = Strip([Segment(self.chart.drawing.lines[row])])
        segments, start = [Segment(" " * left, self.rich_style)], 0
        for tint, run in groupby(self._cell_tints(self.chart, row)):
            stop = start + len(list(run))
            text, start = line.crop(start, stop).text, stop
            style = self.tint(tint)
            segments.append(Segment(text.translate(_GLYPHS.get(tint, {})), style))
        scrolled = max(-left, 0)
        return Strip(segments).crop_extend(scrolled, scrolled + width, self.rich_style)

    def _cell_tints(self, chart: Chart, row: int) -> list[str]:
        """For each cell of a row. The cursor's own edges stand out."""
        tints = ["wire"] * chart.drawing.width
        for edge, path in zip(chart.hasse.edges, chart.drawing.paths, strict=True):
            columns = sorted(x for y, x in path if y == row) if self.cursor in edge else []
            for column in columns:
                tints[column] = "across" if columns[0] < column < columns[-1] else "lit"
        for concept, box in enumerate(chart.drawing.boxes):
            if box.row <= row < box.row + box.height:
                tint = "here" if concept == chart.hasse.focus else "node"
                if row >= box.row + box.height - box.user_rows:
                    tint = "users"
                cells = ["selected" if concept == self.cursor else tint] * box.width
                tints[box.column : box.column + box.width] = cells
        return tints

    def action_along(self, down: bool) -> None:
        if self.chart:
            self._move_to(self.chart.along(self.cursor, down))

    def action_beside(self, by: int) -> None:
        if self.chart:
            self._move_to(self.chart.beside(self.cursor, by))

    def action_choose(self) -> None:
        self.post_message(self.Chosen())

    def on_click(self, event: events.Click) -> None:
        if self.chart is None or (spot := event.get_content_offset(self)) is None:
            return
        for concept, box in enumerate(self.chart.drawing.boxes):
            if _region(box).contains(*(spot - self._origin)):
                self._move_to(concept)
                if event.chain == 2:
                    self.action_choose()
                return


def _region(box: Box) -> Region:
    return Region(box.column, box.row, box.width, box.height)
