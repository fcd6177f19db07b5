"""Choose one row of a list, searching as you type."""

from collections.abc import Callable
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input

from fcarec.errors import FcarecError
from fcarec.model.text import printable
from fcarec.tui.base import fetch
from fcarec.tui.data_source import DataSource
from fcarec.tui.screens.common import Dialog
from fcarec.tui.table_data import Row, TableData
from fcarec.tui.widgets.bars import KeyBar
from fcarec.tui.widgets.table import Table

Search = Callable[[DataSource, str], TableData]


STEERING_KEYS: list[BindingType] = [
    Binding("down", "steer('move(1)')", "Move", key_display="↑↓", priority=True),
    Binding("up", "steer('move(-1)')", show=False),
    Binding("pagedown", "steer('page(1)')", show=False),
    Binding("pageup", "steer('page(-1)')", show=False),
]


class Results(Table, can_focus=False):
    """A list whose cursor is moved from an input that keeps the focus."""


class ListDialog(Dialog[Row]):
    """A dialog with an input and `Results`."""

    BINDINGS = STEERING_KEYS

    def __init__(self, entry: Input) -> None:
        super().__init__()
        self.results = Results()
        self.results.is_steered = True
        self.input = entry

    def on_mount(self) -> None:
        self.set_focus(self.input)

    async def action_steer(self, action: str) -> None:
        await self.results.run_action(action)


class SearchInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Pick")]


class Picker(ListDialog):
    def __init__(self, title: str, placeholder: str, search: Search) -> None:
        super().__init__(SearchInput(placeholder=placeholder, compact=True))
        self._title, self._search = title, search
        self._answered: str | None = None  # the text that the rows are for
        self._is_picking = False

    def compose(self) -> ComposeResult:
        with Vertical(classes="box tall") as box:
            box.border_title = Content(printable(self._title))
            yield self.input
            yield self.results
        yield KeyBar()

    def on_mount(self) -> None:
        self.results.show(TableData(empty="Opening the file…"))
        self.reload()

    @on(Input.Changed)
    def reload(self) -> None:
        text = self.input.value

        def show(data: TableData) -> None:
            self.results.show(data)
            self._answered = text
            if self._is_picking:
                self._pick()

        def fail(error: FcarecError) -> None:
            show(TableData(empty=str(error)))

        fetch(self, "search", lambda source: self._search(source, text), show, fail)

    @on(Input.Submitted)
    def _pick(self) -> None:
        """Enter can outrun the search. It then picks from the answer, not from the old rows."""
        self._is_picking = self._answered != self.input.value
        if not self._is_picking and self.results.row:
            self.close(self.results.row)

    @on(Table.Chosen)
    def _clicked(self, message: Table.Chosen) -> None:
        self.close(message.row)
