"""Base classes of the screens: the hint line, copying, help and closing."""

from typing import ClassVar, TypeVar

from textual import on
from textual.binding import Binding, BindingType
from textual.events import Click, DescendantFocus, Key
from textual.screen import ModalScreen, Screen

from fcarec.model.text import printable
from fcarec.tui.base import notify
from fcarec.tui.widgets.bars import Hint
from fcarec.tui.widgets.search_table import SearchTable
from fcarec.tui.widgets.table import Table

T = TypeVar("T")


class BaseScreen(Screen[T]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "copy", "Copy", show=False, tooltip="Copy the highlighted row as a sentence"),
        Binding("question_mark", "app.help", "Help", tooltip="Show the keys, and what words mean"),
        Binding("q", "app.quit", "Quit", tooltip="Leave the explorer"),
        Binding("ctrl+c", "app.quit", show=False),
    ]

    def reload(self) -> None:
        """The file has changed: ask again for whatever is shown."""

    def take_key(self, event: Key) -> bool:
        """Give a key to the search of the focused list, and say whether that used it."""
        return isinstance(self.focused, SearchTable) and self.focused.take_key(event)

    def hint(self) -> str:
        table = self.focused
        return table.row.sentence if isinstance(table, Table) and table.row else ""

    @on(Table.Highlighted)
    @on(DescendantFocus)
    def show_hint(self) -> None:
        for line in self.query_children(Hint):
            line.say(self.hint())

    def action_copy(self) -> None:
        if text := printable(self.hint()):
            self.app.copy_to_clipboard(text)
            notify(self, f"Copied: {text}")


class Overlay(BaseScreen[T | None], ModalScreen[T | None]):
    """A screen over the main one. It closes with a result, or with None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "Close", tooltip="Leave any input or dialog"),
    ]

    def close(self, result: T | None = None) -> None:
        if self.app.screen is self:  # a held key may ask twice
            self.dismiss(result)

    def action_close(self) -> None:
        self.close()


class Dialog(Overlay[T]):
    """An overlay in a box, which a click outside closes."""

    def on_click(self, event: Click) -> None:
        if event.widget is self:
            self.close()
