"""Offer to build or update the model, and show its progress."""

import threading
from dataclasses import asdict, replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import ProgressBar, Static

from fcarec.errors import CancelledError, FcarecError
from fcarec.model.status import BuildReport
from fcarec.model.text import printable, some
from fcarec.tui.base import fetch, notify
from fcarec.tui.data_source import DataSource
from fcarec.tui.screens.common import Dialog
from fcarec.tui.widgets.bars import KeyBar


class Build(Dialog[bool]):
    """Closing the dialog cancels the build, which then writes nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "start", "Build")]

    def __init__(self, source: DataSource) -> None:
        super().__init__()
        self._offer = _offer(source)
        self._note = Static(
            "Press Enter to build, or Esc to look around first.", markup=False, classes="note"
        )
        self._bar = ProgressBar(show_eta=False, show_percentage=False)
        self._progress: tuple[str, int, int] | None = None  # set by the worker
        self._cancelled = threading.Event()

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Build"
            yield Static(printable(self._offer), markup=False)
            yield self._bar
            yield self._note
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._show_progress)

    def on_unmount(self) -> None:
        self._cancelled.set()

    def action_start(self) -> None:
        if self._progress is None:
            self._progress = "Starting", 0, 0
            self.add_class("running")
            self._note.remove_class("warning")
            fetch(self, "build", self._build, self._built, self._failed)

    def _build(self, source: DataSource) -> BuildReport:
        if source.info.stale:
            return source.db.update(progress=self._report)
        settings = replace(source.settings, rules=True)
        return source.db.build(**asdict(settings), progress=self._report)

    def _report(self, label: str, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise CancelledError("Cancelled.")
        self._progress = label, done, total

    def _show_progress(self) -> None:
        if self._progress:
            label, done, total = self._progress
            self._note.update(printable(f"{label}… Esc cancels."))
            self._bar.update(total=total if total > 1 else None, progress=done)

    def _built(self, report: BuildReport) -> None:
        notify(self, f"Built {some(report.concepts, 'group')} and {some(report.rules, 'rule')}.")
        self._progress = None
        self.close(True)

    def _failed(self, error: FcarecError) -> None:
        self._progress = None
        self.remove_class("running")
        self._note.add_class("warning").update(printable(str(error)))


def _offer(source: DataSource) -> str:
    info, name = source.info, source.db.path.name
    if not info.built:
        return (
            f"{name} holds {source.people(info.users)} and {some(info.items, 'item')}, but"
            " no model yet. Building finds the groups and rules that recommendations come from."
        )
    if info.stale:
        return f"The data in {name} has changed since the last build. Bring the model up to date?"
    if not source.settings.rules:
        return f"{name} was built without rules, which most methods need. Build them now?"
    return f"The model in {name} is up to date. Build it again with the same settings?"
