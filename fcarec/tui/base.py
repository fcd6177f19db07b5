"""The base app, and the helpers with which widgets fetch data and show messages."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.app import App
from textual.dom import DOMNode

from fcarec.errors import FcarecError
from fcarec.model.text import printable
from fcarec.tui.data_source import DataSource
from fcarec.tui.workers import WorkDone, WorkerPool, WorkItem

T = TypeVar("T")


class QueryingApp(App[None]):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.pool = WorkerPool(path, self.post_message)

    async def on_event(self, event: events.Event) -> None:
        """A search sees each key first. In a widget's queue, fast typing would run commands."""
        is_new_key = isinstance(event, events.Key) and not event.is_forwarded
        if not (is_new_key and (take := getattr(self.screen, "take_key", None)) and take(event)):
            await super().on_event(event)

    def on_work_done(self, message: WorkDone) -> None:
        self.pool.receive(message)
        self.show_activity()

    def show_activity(self) -> None:
        """Say whether the person is waiting for anything."""


def fetch(
    owner: DOMNode,
    lane: str,
    query: Callable[[DataSource], T],
    then: Callable[[T], object],
    failed: Callable[[FcarecError], object] | None = None,
) -> None:
    """Run `query` in a worker and give `then` the result, unless the lane is asked again first."""
    app = owner.app
    assert isinstance(app, QueryingApp)
    app.pool.send(WorkItem(owner, lane, query, then, failed or (lambda e: notify_error(owner, e))))


def notify(node: DOMNode, text: str) -> None:
    node.app.notify(printable(text), markup=False)


def notify_error(node: DOMNode, error: FcarecError) -> None:
    node.app.clear_notifications()  # a held key would otherwise stack the same message
    node.app.notify(printable(str(error)), severity="error", markup=False)
