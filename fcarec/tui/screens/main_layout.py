"""Lays out the main screen, and refreshes its panes when the state changes."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from fcarec.errors import FcarecError, UnknownError
from fcarec.model.text import printable
from fcarec.tui.base import fetch, notify_error
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.basket import Basket
from fcarec.tui.panes.header import Crumbs, Header
from fcarec.tui.panes.here import Here
from fcarec.tui.panes.members import Members
from fcarec.tui.panes.pane import WIDE, Pane, PaneColumn
from fcarec.tui.panes.recommended import Recommended
from fcarec.tui.panes.segments import Segments
from fcarec.tui.panes.steps import Broader, Narrower
from fcarec.tui.panes.why import Why
from fcarec.tui.screens.common import BaseScreen
from fcarec.tui.state import State
from fcarec.tui.table_data import TableData
from fcarec.tui.view_data import EmptyGroupError, ViewData, fetch_view
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.table import Table

_BARS = 4  # rows above and below the panes
_CRUMBS = 12
_HOLD_SECONDS = 0.08


@dataclass(frozen=True)
class _Contents:
    view: ViewData
    tables: dict[Pane, TableData]
    crumbs: tuple[str, ...]


class MainLayout(BaseScreen[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012

    def __init__(self, file: str, state: State) -> None:
        super().__init__()
        self.state = state  # as last asked for, which may be ahead of `view`
        self.view: ViewData | None = None
        self.header = Header(file)
        self._banner = Static(id="banner", markup=False)
        self._held = ExitStack()

    def compose(self) -> ComposeResult:
        yield self.header
        yield Crumbs()
        yield self._banner
        yield Horizontal(id="columns")
        yield Hint()
        yield KeyBar()

    async def mount_panes(self) -> None:
        """Add the panes. They have nothing to show yet at the first paint, and would slow it."""
        await self.query_one("#columns").mount(
            PaneColumn(Basket(), Members(), id="person"),
            PaneColumn(Segments(), Broader(), Here(), Narrower(), id="walk"),
            PaneColumn(Recommended(), Why(), id="advice"),
        )
        self.set_focus(self.query_one(Narrower))

    def warn(self, text: str) -> None:
        """Show a lasting message, or with no text take it away."""
        self._banner.update("\n".join(map(printable, text.splitlines())))
        self.set_class(bool(text), "-failed")
        self.set_class(bool(text) and self.view is None, "-blank")
        self.refresh_bindings()

    def reload(self) -> None:
        self.show(self.state)

    def show(self, state: State) -> None:
        self.state = state
        shown = self.view.query if self.view else None
        is_wide = self.app.size.width >= WIDE
        panes = [pane for pane in self.query(Pane) if is_wide or not isinstance(pane, Members)]

        def contents(source: DataSource) -> _Contents:
            view = fetch_view(source, state, shown)
            crumbs = tuple(map(source.title, view.path[-_CRUMBS:]))
            return _Contents(view, {pane: pane.data_for(view) for pane in panes}, crumbs)

        fetch(self, "state", contents, self._paint, self._fail)

    def hold_paint(self) -> None:
        """Wait a moment for the answer, rather than paint the old state and then the new one."""
        self._held.enter_context(self.app.batch_update())
        self.set_timer(_HOLD_SECONDS, self._held.close)

    def _paint(self, contents: _Contents) -> None:
        self._held.close()
        before = self.view
        self.view = view = contents.view
        self.state = view.state
        self.header.show(view)
        self.query_one(Crumbs).show(view.path, contents.crumbs)
        for pane, data in contents.tables.items():
            pane.show(data)
        self._share_rows()
        self.show_hint()
        if before is None or before.state.is_what_if != view.state.is_what_if:
            self.refresh_bindings()

    def _share_rows(self) -> None:
        focused = self.focused
        for column in self.query(PaneColumn):
            column.share_rows(max(self.app.size.height - _BARS, 1))
        if focused and not focused.display:
            self.set_focus(self.query_one(Narrower))

    def _fail(self, error: FcarecError) -> None:
        notify_error(self, error)
        is_reload = self.view is not None and self.view.state == self.state
        if not isinstance(error, (UnknownError, EmptyGroupError) if is_reload else UnknownError):
            self.state = self.view.state if self.view else self.state
        elif self.state != (afresh := State().visiting(self.state.user)):
            self.show(afresh)  # the group has left the file
        elif self.state.user is not None:
            self.show(State())

    def on_resize(self) -> None:
        if self.view:
            self._share_rows()
            if self.app.size.width >= WIDE:
                self.reload()

    @on(Table.Highlighted, "Recommended")
    def _explain(self, message: Table.Highlighted) -> None:
        row, view = message.table.row, self.view
        is_settled = self.state.path is not None  # else `chosen` says where to go
        if row and view and view.ranking and is_settled:
            explained = self.state.chosen or view.ranking[0].item
            if row.item != explained:
                self.show(replace(self.state, chosen=row.item))

    def action_next_pane(self) -> None:
        self.focus_next()

    def action_cross(self, by: int) -> None:
        """Focus the main pane of the next column that is showing."""
        leads = [self.query_one(kind) for kind in (Basket, Narrower, Recommended)]
        leads = [pane for pane in leads if pane.parent and pane.parent.display]
        here = self.focused and self.focused.parent
        place = next((at for at, pane in enumerate(leads) if pane.parent is here), 0)
        self.set_focus(leads[max(0, min(place + by, len(leads) - 1))])
