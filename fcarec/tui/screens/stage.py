"""The main screen's regions, and how they follow the scene."""

from contextlib import ExitStack
from dataclasses import dataclass, replace

from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from fcarec.errors import FcarecError, UnknownError
from fcarec.model.text import printable
from fcarec.tui.base import ask, complain
from fcarec.tui.panes.basket import Basket
from fcarec.tui.panes.header import Crumbs, Header
from fcarec.tui.panes.here import Here
from fcarec.tui.panes.members import Members
from fcarec.tui.panes.pane import Pane
from fcarec.tui.panes.ranking import Ranking
from fcarec.tui.panes.steps import Broader, Narrower
from fcarec.tui.panes.why import Why
from fcarec.tui.scene import Scene
from fcarec.tui.screens.common import View
from fcarec.tui.sheet import Sheet
from fcarec.tui.sight import Sight, look
from fcarec.tui.source import Source
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.table import Table

WIDE = 170  # from here on there is room for a third column
_CRUMBS = 12
_HOLD_SECONDS = 0.08


@dataclass(frozen=True)
class _Picture:
    sight: Sight
    sheets: dict[Pane, Sheet]
    crumbs: tuple[str, ...]


class Stage(View[None]):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-medium"), (48, "-tall")]  # noqa: RUF012

    def __init__(self, file: str, scene: Scene) -> None:
        super().__init__()
        self.scene = scene  # as last asked for, which may be ahead of `sight`
        self.sight: Sight | None = None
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

    async def furnish(self) -> None:
        """Add the panes. They have nothing to show yet at the first paint, and would slow it."""
        await self.query_one("#columns").mount(
            Vertical(Basket(), Members(), id="person"),
            Vertical(Broader(), Here(), Narrower(), id="walk"),
            Vertical(Ranking(), Why(), id="advice"),
        )
        self.set_focus(self.query_one(Narrower))

    def warn(self, text: str) -> None:
        """Show a lasting message, or with no text take it away."""
        self._banner.update("\n".join(map(printable, text.splitlines())))
        self.set_class(bool(text), "-troubled")
        self.set_class(bool(text) and self.sight is None, "-blank")
        self.refresh_bindings()

    def reload(self) -> None:
        self.show(self.scene)

    def show(self, scene: Scene) -> None:
        self.scene = scene
        is_wide = self.app.size.width >= WIDE
        panes = [pane for pane in self.query(Pane) if is_wide or not isinstance(pane, Members)]

        def picture(source: Source) -> _Picture:
            sight = look(source, scene)
            crumbs = tuple(map(source.title, sight.path[-_CRUMBS:]))
            return _Picture(sight, {pane: pane.sheet_for(sight) for pane in panes}, crumbs)

        ask(self, "scene", picture, self._paint, self._fail)

    def hold_paint(self) -> None:
        """Wait a moment for the answer, rather than paint the old scene and then the new one."""
        self._held.enter_context(self.app.batch_update())
        self.set_timer(_HOLD_SECONDS, self._held.close)

    def _paint(self, picture: _Picture) -> None:
        self._held.close()
        before = self.sight
        self.sight = sight = picture.sight
        self.scene = sight.scene
        self.header.show(sight)
        self.query_one(Crumbs).show(sight.path, picture.crumbs)
        for pane, sheet in picture.sheets.items():
            pane.show(sheet)
        self.show_hint()
        if before is None or before.scene.is_what_if != sight.scene.is_what_if:
            self.refresh_bindings()

    def _fail(self, error: FcarecError) -> None:
        complain(self, error)
        if not isinstance(error, UnknownError):
            self.scene = self.sight.scene if self.sight else self.scene
        elif self.scene != (afresh := Scene().visiting(self.scene.user)):
            self.show(afresh)  # an item on the path has left the file
        elif self.scene.user is not None:
            self.show(Scene())

    def on_resize(self) -> None:
        if self.sight and self.app.size.width >= WIDE:
            self.reload()

    @on(Table.Highlighted, "Ranking")
    def _explain(self, message: Table.Highlighted) -> None:
        ranking = message.table
        chosen = ranking.row.value.item if ranking.row and ranking.cursor else None
        if chosen != self.scene.chosen:
            self.show(replace(self.scene, chosen=chosen))

    def action_next_pane(self) -> None:
        self.focus_next()

    def action_cross(self, by: int) -> None:
        """Focus the main pane of the next column that is showing."""
        leads = [self.query_one(kind) for kind in (Basket, Narrower, Ranking)]
        leads = [pane for pane in leads if pane.parent and pane.parent.display]
        here = self.focused and self.focused.parent
        place = next((at for at, pane in enumerate(leads) if pane.parent is here), 0)
        self.set_focus(leads[max(0, min(place + by, len(leads) - 1))])
