"""The app: it opens the database, follows its changes, and offers help."""

import gc
import logging
import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from fcarec.errors import FcarecError
from fcarec.tui.base import QueryingApp, fetch, notify
from fcarec.tui.colours import DARK, LIGHT
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.header import Header
from fcarec.tui.screens.common import BaseScreen
from fcarec.tui.screens.home import Home
from fcarec.tui.screens.main import Main
from fcarec.tui.state import State

_WATCH_SECONDS = 0.25


class Explorer(QueryingApp):
    TITLE = "fcarec"
    CSS_PATH = "explorer.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "command_palette", "Search all commands", show=False, priority=True),
        Binding("ctrl+t", "light_or_dark", "Light or dark", show=False, priority=True),
    ]

    def __init__(
        self, path: Path, user: str | None = None, is_building: Callable[[], bool] = lambda: False
    ) -> None:
        super().__init__(path)
        self.main = Main(path.name, State().visiting(user))
        self.source: DataSource | None = None
        self._is_building = is_building
        self._is_opening = False
        self._error = ""
        self._notices = _Notices(self)
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = self.theme if "TEXTUAL_THEME" in os.environ else DARK.name

    def get_default_screen(self) -> Screen[None]:
        return self.main

    async def on_mount(self) -> None:
        log = logging.getLogger("fcarec")
        log.setLevel(logging.INFO)
        log.addHandler(self._notices)
        if self.main.state.user is None:  # at once, so that early typing is not lost
            await self.main.action_home()
        self.call_after_refresh(self._open)
        # A home screen that is closed at once is never painted.
        self.set_timer(1, lambda: self.call_later(self._open))

    async def _open(self) -> None:
        """Open the database. This waits for the first paint, which its imports would slow."""
        if self._is_opening:
            return
        self._is_opening = True
        await self.main.mount_panes()
        self.pool.open()
        self._watch()
        self.set_interval(_WATCH_SECONDS, self._watch)

    def on_unmount(self) -> None:
        logging.getLogger("fcarec").removeHandler(self._notices)
        gc.unfreeze()

    def _watch(self) -> None:
        if "watch" not in self.pool.pending:
            fetch(self.main, "watch", lambda source: source, self._follow, self._show_error)
        self.show_activity()

    def show_activity(self) -> None:
        is_late = self.pool.overdue - {"watch", "warm"}
        activity = "no data" if self._error else "working…" if is_late or not self.source else ""
        activity = activity or "building the model…" * self._is_building()
        for screen in self.screen_stack:
            for header in screen.query_children(Header):
                header.show_activity(activity)

    def _follow(self, source: DataSource) -> None:
        if not source.info.users:
            hint = "Add some with `fcarec import FILE`, or try `fcarec demo`."
            return self._show_error(FcarecError(f"{self.path} holds no ratings yet.", hint))
        had_error, self._error = bool(self._error), ""
        if had_error:
            self.main.warn("")
        if source is self.source:
            return None
        is_first, self.source = self.source is None, source
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.reload()
        # The queries that need it say what is missing, so a failure here is no news.
        fetch(self.main, "warm", _warm, lambda _: None, lambda _: None)
        if is_first and not (source.info.built or self._is_building()):
            self._close_home()
            self.action_build()
        elif is_first and had_error:
            self._offer_home()
        return None

    def _show_error(self, error: FcarecError) -> None:
        if str(error) != self._error:
            self._error = str(error)
            self.main.warn(f"{error}\nThis screen follows as soon as that changes.")
            if self.source is None:
                self._close_home()

    def _close_home(self) -> None:
        if isinstance(self.screen, Home):
            self.screen.close()

    def _offer_home(self) -> None:
        if self.main.state == State() and self.screen is self.main:
            self.main.call_later(self.main.action_home)

    def action_build(self) -> None:
        from fcarec.tui.screens.build import Build

        if self.source and not (self._error or self._is_building()):
            self.push_screen(
                Build(self.source), lambda built: self._offer_home() if built else None
            )

    def action_light_or_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def action_help(self) -> None:
        from fcarec.tui.screens.help import Help

        if isinstance(self.screen, Help):
            self.screen.close()
        else:
            self.push_screen(Help())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Every key of the screen, by name."""
        from fcarec.tui.screens.help import keys_of

        offered = set()
        for node, binding, *_ in screen.active_bindings.values():
            if node is screen and binding.tooltip and binding.action not in offered:
                offered.add(binding.action)
                run = partial(screen.run_action, binding.action)
                yield SystemCommand(
                    f"{binding.description}  ({keys_of(binding)})", binding.tooltip, run
                )
        yield SystemCommand("Light or dark  (Ctrl+T)", "Switch", self.action_light_or_dark)
        yield SystemCommand("Colour theme", "Choose from all of them", self.action_change_theme)


def _warm(source: DataSource) -> None:
    source.db.warm()
    # A collection that walked all of numba's objects would hold up a step for up to 0.2 s.
    if gc.get_freeze_count():
        gc.unfreeze()
        gc.collect()  # the previous version of the file
    gc.freeze()


class _Notices(logging.Handler):
    """Shows what the library has to say, such as that it is compiling its kernels."""

    def __init__(self, app: Explorer) -> None:
        super().__init__()
        self._app = app

    def emit(self, record: logging.LogRecord) -> None:
        self._app.call_later(notify, self._app, record.getMessage())
