"""Queries off the interface's thread, so that no key waits on one."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual.dom import DOMNode
from textual.message import Message

import fcarec
from fcarec.errors import FcarecError
from fcarec.tui.source import Source

if TYPE_CHECKING:
    from fcarec.api.database import Database

_THREADS = 16  # more than there are lanes in use, so a slow query holds up only its own
_PATIENCE_SECONDS = 0.2


@dataclass(eq=False)
class Errand:
    owner: DOMNode
    name: str
    query: Callable[[Source], Any]
    then: Callable[[Any], object]
    failed: Callable[[FcarecError], object]
    sent: float = field(default_factory=time.monotonic)

    @property
    def lane(self) -> tuple[DOMNode, str]:
        return self.owner, self.name


@dataclass
class Returned(Message):
    errand: Errand
    deliver: Callable[[], object]


class Errands:
    """Each lane runs one errand at a time and remembers only the latest one sent.

    So a held key does not queue up, and an answer to an outdated question is never delivered.
    """

    def __init__(self, path: Path, post: Callable[[Returned], object]) -> None:
        self._path = path
        self._post = post
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="explorer")
        self._latest: dict[tuple[DOMNode, str], Errand] = {}
        self._working: set[Errand] = set()
        self._source: Source | None = None
        self._opening = threading.Lock()
        self.is_open = False

    @property
    def pending(self) -> set[str]:
        return {name for _, name in self._latest}

    @property
    def overdue(self) -> set[str]:
        """The lanes that a person would by now notice waiting for."""
        since = time.monotonic() - _PATIENCE_SECONDS
        return {errand.name for errand in self._latest.values() if errand.sent < since}

    def open(self) -> None:
        """Errands that were sent before this have waited for it."""
        self.is_open = True
        for errand in self._latest.values():
            self._pool.submit(self._run, errand)

    def send(self, errand: Errand) -> None:
        if self.is_open and errand.lane not in self._latest:
            self._pool.submit(self._run, errand)
        self._latest[errand.lane] = errand

    def receive(self, message: Returned) -> None:
        errand = message.errand
        latest = self._latest.pop(errand.lane)
        if not (errand.owner.is_attached and errand.owner.is_running):
            return
        if latest is errand:
            message.deliver()
        else:
            self.send(latest)

    def close(self, seconds: float) -> bool:
        """Wait this long for the errands under way; true if they all ended."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + seconds
        while self._working and time.monotonic() < deadline:
            time.sleep(0.01)
        return not self._working

    @cached_property
    def _db(self) -> "Database":
        return fcarec.open(self._path)  # loads DuckDB and NumPy

    def _current(self) -> Source:
        with self._opening:
            if self._source is None or self._source.version != self._db.version():
                self._source = Source(self._db)
            return self._source

    def _run(self, errand: Errand) -> None:
        self._working.add(errand)
        try:
            deliver = partial(errand.then, errand.query(self._current()))
        except FcarecError as error:
            deliver = partial(errand.failed, error)
        except Exception as error:  # noqa: BLE001  whatever a query does, the screen stays up
            cause = f"That failed: {type(error).__name__}: {error}"
            deliver = partial(errand.failed, FcarecError(cause))
        self._post(Returned(errand, deliver))
        self._working.discard(errand)
