"""What every screen and widget may ask of the app."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from textual.app import App
from textual.dom import DOMNode

from fcarec.errors import FcarecError
from fcarec.model.text import printable
from fcarec.tui.errands import Errand, Errands, Returned
from fcarec.tui.source import Source

T = TypeVar("T")


class QueryingApp(App[None]):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.errands = Errands(path, self.post_message)

    def on_returned(self, message: Returned) -> None:
        self.errands.receive(message)
        self.show_activity()

    def show_activity(self) -> None:
        """Say whether the person is waiting for anything."""


def ask(
    owner: DOMNode,
    lane: str,
    query: Callable[[Source], T],
    then: Callable[[T], object],
    failed: Callable[[FcarecError], object] | None = None,
) -> None:
    """Run `query` in a worker and give `then` the result, unless the lane is asked again first."""
    app = owner.app
    assert isinstance(app, QueryingApp)
    app.errands.send(Errand(owner, lane, query, then, failed or (lambda e: complain(owner, e))))


def tell(node: DOMNode, text: str) -> None:
    node.app.notify(printable(text), markup=False)


def complain(node: DOMNode, error: FcarecError) -> None:
    node.app.clear_notifications()  # a held key would otherwise stack the same message
    node.app.notify(printable(str(error)), severity="error", markup=False)
