"""Runs queries on worker threads, so that no key waits for one."""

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
from fcarec.tui.data_source import DataSource

if TYPE_CHECKING:
    from fcarec.api.database import Database

_THREADS = 16  # more than there are lanes in use, so a slow query holds up only its own
_SLOW_SECONDS = 0.2


@dataclass(eq=False)
class WorkItem:
    owner: DOMNode
    name: str
    query: Callable[[DataSource], Any]
    then: Callable[[Any], object]
    failed: Callable[[FcarecError], object]
    sent: float = field(default_factory=time.monotonic)

    @property
    def lane(self) -> tuple[DOMNode, str]:
        return self.owner, self.name


@dataclass
class WorkDone(Message):
    work: WorkItem
    deliver: Callable[[], object]


class WorkerPool:
    """Runs one query at a time in each lane (a widget and a name), and queues only the latest.

    So a held key does not queue up, and an outdated result is never delivered.
    """

    def __init__(self, path: Path, post: Callable[[WorkDone], object]) -> None:
        self._path = path
        self._post = post
        self._pool = ThreadPoolExecutor(_THREADS, thread_name_prefix="explorer")
        self._latest: dict[tuple[DOMNode, str], WorkItem] = {}
        self._working: set[WorkItem] = set()
        self._source: DataSource | None = None
        self._opening = threading.Lock()
        self.is_open = False

    @property
    def pending(self) -> set[str]:
        return {name for _, name in self._latest}

    @property
    def overdue(self) -> set[str]:
        """The lanes that have been busy for long enough to notice."""
        since = time.monotonic() - _SLOW_SECONDS
        return {work.name for work in self._latest.values() if work.sent < since}

    def open(self) -> None:
        """Start the workers. Queries sent earlier have been held until now."""
        self.is_open = True
        for work in self._latest.values():
            self._pool.submit(self._run, work)

    def send(self, work: WorkItem) -> None:
        if self.is_open and work.lane not in self._latest:
            self._pool.submit(self._run, work)
        self._latest[work.lane] = work

    def receive(self, message: WorkDone) -> None:
        work = message.work
        latest = self._latest.pop(work.lane)
        if not (work.owner.is_attached and work.owner.is_running):
            return
        if latest is work:
            message.deliver()
        else:
            self.send(latest)

    def close(self, seconds: float) -> bool:
        """Wait this long for the running queries; true if they all ended."""
        self._pool.shutdown(wait=False, cancel_futures=True)
        deadline = time.monotonic() + seconds
        while self._working and time.monotonic() < deadline:
            time.sleep(0.01)
        return not self._working

    @cached_property
    def _db(self) -> "Database":
        return fcarec.open(self._path)  # loads DuckDB and NumPy

    def _current(self) -> DataSource:
        with self._opening:
            if self._source is None or self._source.version != self._db.version():
                self._source = DataSource(self._db)
            return self._source

    def _run(self, work: WorkItem) -> None:
        self._working.add(work)
        try:
            deliver = partial(work.then, work.query(self._current()))
        except FcarecError as error:
            deliver = partial(work.failed, error)
        except Exception as error:  # noqa: BLE001  whatever a query does, the screen stays up
            cause = f"That failed: {type(error).__name__}: {error}"
            deliver = partial(work.failed, FcarecError(cause))
        self._post(WorkDone(work, deliver))
        self._working.discard(work)
