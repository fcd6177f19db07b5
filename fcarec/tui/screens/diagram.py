"""The Hasse diagram. Closing it leaves the main screen on the concept that was walked to."""

from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from fcarec.tui.base import fetch
from fcarec.tui.chart import MOST_WHOLE, Chart, chart
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.here import Here
from fcarec.tui.panes.recommended import Recommended
from fcarec.tui.screens.common import Overlay
from fcarec.tui.screens.export import Export, diagram_offer
from fcarec.tui.state import Items, State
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
        Binding("x", "covers", "Covers", tooltip="Draw the exact covers, or telling steps again"),
        Binding("w", "whole", "Whole", tooltip="Draw the whole lattice, or only around here"),
        Binding("e", "export", "Export", tooltip="Save the diagram as SVG, DOT or TikZ"),
        Binding("d", "close", show=False),
    ]

    def __init__(self, view: ViewData) -> None:
        super().__init__()
        self._state = view.state
        self._trail = [view.concept.items]
        self._whole: bool | None = None
        self._can_be_whole = 0 < view.source.info.concepts <= MOST_WHOLE
        self.canvas = Canvas(classes="pane")
        self._previews = Horizontal(_Preview(classes="pane"), _Preview(classes="pane"))

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield self._previews
        yield Hint()
        yield KeyBar()

    def _at(self, items: Items) -> State:
        return self._state.at(items, self._state.all_ratings)

    def on_resize(self) -> None:
        self.reload()

    def reload(self) -> None:
        state, whole = self._at(self._trail[-1]), self._whole
        width, height = (max(size, 1) for size in self.app.size - _FRAME)
        spare = height - _ROWS_TO_DRAW
        preview = max(spare // 3, _LEAST_PREVIEW) if spare >= _LEAST_PREVIEW else 0
        self._previews.display, self._previews.styles.height = preview > 0, preview

        def drawn(source: DataSource) -> Chart:
            return chart(fetch_view(source, state), width, height - preview, whole)

        fetch(self, "chart", drawn, self.canvas.show)

    @property
    def _highlighted(self) -> Items:
        drawn = self.canvas.chart
        return drawn.hasse.intents[self.canvas.cursor] if drawn else self._trail[-1]

    def hint(self) -> str:
        return self.canvas.chart.sentences[self.canvas.cursor] if self.canvas.chart else ""

    @on(Canvas.Highlighted)
    def _preview(self) -> None:
        state = replace(self._at(self._highlighted), for_group=True, chosen=None)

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

    @property
    def _is_whole(self) -> bool:
        return self.canvas.chart is not None and self.canvas.chart.hasse.whole

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "whole" or self._can_be_whole

    def action_covers(self) -> None:
        self._state = replace(self._state, covers=self._is_whole or not self._state.covers)
        self._whole = False
        self.reload()

    def action_whole(self) -> None:
        self._whole = not self._is_whole
        self.reload()

    def action_close(self) -> None:
        self.close(self._trail[-1] if len(self._trail) > 1 else None)

    def action_export(self) -> None:
        offer = diagram_offer(self._at(self._trail[-1]), self._is_whole)
        self.app.push_screen(Export([offer]))
