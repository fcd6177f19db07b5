"""The Hasse diagram. Closing it leaves the main screen on the concept that was walked to."""

from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from fcarec.tui.base import fetch
from fcarec.tui.chart import Chart, chart
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.here import Here
from fcarec.tui.panes.recommended import Recommended
from fcarec.tui.screens.common import Overlay
from fcarec.tui.screens.export import Export, diagram_offer
from fcarec.tui.state import Items
from fcarec.tui.table_data import TableData
from fcarec.tui.view_data import ViewData, fetch_view
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.canvas import Canvas
from fcarec.tui.widgets.table import Table

_FRAME = (2, 5)  # the columns and rows that the border, the hint and the keys take
_ROWS_TO_DRAW = 22  # the previews get only a share of the rows beyond these
_LEAST_PREVIEW = 8


class _Preview(Table, can_focus=False):
    """A pane about the highlighted concept."""


class Diagram(Overlay[Items]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "back", "Back", tooltip="Go back to where you were"),
        Binding("e", "export", "Export", tooltip="Save the diagram as SVG or DOT"),
        Binding("d", "close", show=False),
    ]

    def __init__(self, view: ViewData) -> None:
        super().__init__()
        self._scene = view.state
        self._trail = [view.concept.items]
        self.canvas = Canvas(classes="pane")
        self._previews = Horizontal(_Preview(classes="pane"), _Preview(classes="pane"))

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield self._previews
        yield Hint()
        yield KeyBar()

    def on_resize(self) -> None:
        self.reload()

    def reload(self) -> None:
        items = self._trail[-1]
        width, height = (max(size, 1) for size in self.app.size - _FRAME)
        spare = height - _ROWS_TO_DRAW
        preview = max(spare // 2, _LEAST_PREVIEW) if spare >= _LEAST_PREVIEW else 0
        self._previews.display, self._previews.styles.height = preview > 0, preview

        def drawn(source: DataSource) -> Chart:
            return chart(fetch_view(source, self._scene.at(items)), width, height - preview)

        fetch(self, "chart", drawn, self.canvas.show)

    @property
    def _highlighted(self) -> Items:
        drawn = self.canvas.chart
        return drawn.hasse.intents[self.canvas.cursor] if drawn else self._trail[-1]

    def hint(self) -> str:
        return self.canvas.chart.sentences[self.canvas.cursor] if self.canvas.chart else ""

    @on(Canvas.Highlighted)
    def _preview(self) -> None:
        state = replace(self._scene.at(self._highlighted), for_group=True, chosen=None)

        def tables(source: DataSource) -> list[TableData]:
            view = fetch_view(source, state)
            items = replace(Here.data_for(view), title="They all have", brief_title="")
            return [replace(data, legend=()) for data in (items, Recommended.data_for(view))]

        def show(found: list[TableData]) -> None:
            for table, data in zip(self.query(_Preview), found, strict=False):
                table.show(data)

        self.show_hint()
        if self._previews.display:
            fetch(self, "preview", tables, show)

    @on(Canvas.Chosen)
    def _go(self) -> None:
        if self._highlighted == self._trail[-1]:
            self.action_close()
        else:
            self._trail.append(self._highlighted)
            self.reload()

    def action_back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
            self.reload()

    def action_close(self) -> None:
        self.close(self._trail[-1] if len(self._trail) > 1 else None)

    def action_export(self) -> None:
        is_whole = self.canvas.chart is not None and self.canvas.chart.hasse.whole
        self.app.push_screen(Export([diagram_offer(self._trail[-1], is_whole)]))
