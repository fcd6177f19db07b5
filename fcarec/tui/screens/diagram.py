"""The Hasse diagram. Closing it leaves the main screen on the concept that was walked to."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fcarec.tui.base import ask
from fcarec.tui.chart import chart
from fcarec.tui.scene import Items
from fcarec.tui.screens.common import Overlay
from fcarec.tui.screens.export import Export, diagram_offer
from fcarec.tui.sight import Sight
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.canvas import Canvas

_FRAME = (2, 5)  # the columns and rows that the border, the hint and the keys take


class Diagram(Overlay[Items]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "back", "Back", tooltip="Go back to where you were"),
        Binding("e", "export", "Export", tooltip="Save the diagram as SVG or DOT"),
        Binding("d", "close", show=False),
    ]

    def __init__(self, sight: Sight) -> None:
        super().__init__()
        self._sight = sight
        self._trail = [sight.concept.items]
        self.canvas = Canvas(classes="pane")

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield Hint()
        yield KeyBar()

    def on_resize(self) -> None:
        self.reload()

    def reload(self) -> None:
        items = self._trail[-1]
        width, height = (max(size, 1) for size in self.app.size - _FRAME)
        ask(
            self,
            "chart",
            lambda now: chart(now, self._sight, items, width, height),
            self.canvas.show,
        )

    def hint(self) -> str:
        return self.canvas.chart.sentences[self.canvas.cursor] if self.canvas.chart else ""

    def on_canvas_highlighted(self) -> None:
        self.show_hint()

    @on(Canvas.Chosen)
    def _go(self) -> None:
        if self.canvas.chart is None:
            return
        items = self.canvas.chart.hasse.intents[self.canvas.cursor]
        if items == self._trail[-1]:
            self.action_close()
        else:
            self._trail.append(items)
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
