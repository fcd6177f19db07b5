"""The way in: the segments beside the users and the items, all narrowed by one search."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Input

from fcarec.errors import FcarecError
from fcarec.tui.base import fetch
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.header import Header
from fcarec.tui.panes.members import user_list
from fcarec.tui.panes.segments import segment_list
from fcarec.tui.screens.common import Overlay
from fcarec.tui.screens.picker import STEERING_KEYS, Results, SearchInput
from fcarec.tui.screens.pickers import item_list
from fcarec.tui.table_data import Row, TableData
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.table import Table


def _segments(source: DataSource, text: str) -> TableData:
    if not source.segments:
        return TableData(empty="" if source.info.built else "They appear once a model is built.")
    found = source.db.segments(0, search=text) if text.strip() else source.segments
    return replace(segment_list(source, found), key=text, empty="No segment matches.")


# Each list's title and its search. With no match in the active one, the first with any takes over.
_LISTS: dict[str, tuple[str, Callable[[DataSource, str], TableData]]] = {
    "users": ("Whose recommendations?", user_list),
    "items": ("Who has which item?", item_list),
    "segments": ("Segments: the groups that stand out", _segments),
}


class Home(Overlay[Row]):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *STEERING_KEYS,
        Binding("tab", "turn(1)", "Next list", priority=True),
        Binding("right", "turn(1)", show=False, priority=True),
        Binding("shift+tab,left", "turn(-1)", show=False, priority=True),
        Binding("ctrl+c", "app.quit", "Quit", priority=True),
    ]

    def __init__(self, file: str, first: str) -> None:
        super().__init__()
        self.header = Header(file)
        placeholder = "Type a title, an id or an attribute, or just press Enter"
        self.input = SearchInput(placeholder=placeholder, compact=True)
        self.tables = {name: Results(name, "pane") for name in _LISTS}
        self._preferred = self._active = first
        self._answered: dict[str, str] = {}  # the text that each list's rows are for
        self._is_picking = False

    @property
    def results(self) -> Results:
        return self.tables[self._active]

    def compose(self) -> ComposeResult:
        yield self.header
        yield self.input
        with Container(id="ways"):
            yield self.tables["segments"]
            yield Container(self.tables["users"], self.tables["items"], id="pickers")
        yield Hint()
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.input)
        for name, (title, _) in _LISTS.items():
            self.tables[name].show(TableData(title, empty="Opening the file…"))
        self._activate(self._active)
        self.reload()

    def reload(self) -> None:
        fetch(self, "header", lambda source: source, self.header.show_source, lambda _: None)
        self._search()

    @on(Input.Changed)
    def _search(self) -> None:
        text = self.input.value
        for name, (_, search) in _LISTS.items():
            found, failed = partial(self._show, name, text), partial(self._fail, name, text)
            fetch(self, name, partial(_searched, search, text), found, failed)

    def _fail(self, name: str, text: str, error: FcarecError) -> None:
        self._show(name, text, TableData(empty=str(error)))

    def _show(self, name: str, text: str, data: TableData) -> None:
        self.tables[name].show(replace(data, title=_LISTS[name][0], legend=()))
        self.tables[name].display = bool(len(data) or data.empty)
        self._answered[name] = text
        if self._is_answered():
            filled = (each for each in (self._preferred, *_LISTS) if len(self.tables[each].data))
            self._activate(next(filled, self._active))
            if self._is_picking:
                self._pick()

    def _is_answered(self) -> bool:
        return all(self._answered.get(name) == self.input.value for name in _LISTS)

    def _activate(self, name: str) -> None:
        self._active = name
        for each, table in self.tables.items():
            table.is_steered = each == name
            table.set_class(each == name, "-active").refresh()
        self.show_hint()

    def hint(self) -> str:
        return self.results.row.sentence if self.results.row else ""

    async def action_steer(self, action: str) -> None:
        await self.results.run_action(action)

    def action_turn(self, by: int) -> None:
        shown = [name for name, table in self.tables.items() if table.display]
        place = shown.index(self._active) if self._active in shown else 0
        self._preferred = shown[(place + by) % len(shown)]
        self._activate(self._preferred)

    @on(Input.Submitted)
    def _pick(self) -> None:
        """Enter can outrun the search. It then picks from the answer, not from the old rows."""
        self._is_picking = not self._is_answered()
        if not self._is_picking and self.results.row:
            self.close(self.results.row)

    @on(Table.Chosen)
    def _clicked(self, message: Table.Chosen) -> None:
        self.close(message.row)


def _searched(
    search: Callable[[DataSource, str], TableData], text: str, source: DataSource
) -> TableData:
    return search(source, text)
