"""A private DuckDB connection that runs named statements and raises fcarec's errors."""

import ctypes
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar
from weakref import WeakSet

import duckdb
import numpy as np
from numpy.typing import NDArray

from fcarec.errors import DatabaseError, FcarecError, LimitError, UsageError
from fcarec.jobs import starting_threads
from fcarec.machine import memory_limit, save_address_space, thread_count
from fcarec.store.statements import statement

T = TypeVar("T")


class Connection:
    """In memory, with files attached: `duckdb.connect(path)` would keep serving a replaced file.

    Keyword arguments are a statement's `$parameters`. `fill` gives its `{placeholders}`, which
    must already be quoted.
    """

    def __init__(self, spill: str = "") -> None:
        self._spill = spill
        self._connect()

    def _connect(self) -> None:
        save_address_space()
        threads, memory = thread_count(), memory_limit()
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": self._spill,  # empty: never write beside the working directory
            "threads": threads,
            "async_threads": threads,
        }
        self.duck = duckdb.connect(
            config=config | ({"memory_limit": f"{memory}B"} if memory else {})
        )
        self._lock = threading.RLock()
        self.is_inherited = False
        _OPEN.add(self)
        self.duck.execute("SET enable_progress_bar = false").fetchall()

    def rows(self, sql: str, fill: Mapping[str, str] | None = None, /, **values: Any) -> list[Any]:
        """Run a named statement to its end. Results stream, so an unfetched one hides errors."""
        return self._fetch(duckdb.DuckDBPyConnection.fetchall, _text(sql, fill), values)

    def arrays(
        self, sql: str, fill: Mapping[str, str] | None = None, /, **values: Any
    ) -> dict[str, NDArray[Any]]:
        """Run a named statement that yields no NULL, and return its columns by name."""
        columns = self._fetch(duckdb.DuckDBPyConnection.fetchnumpy, _text(sql, fill), values)
        return {name: np.asarray(column) for name, column in columns.items()}

    def execute(self, text: str) -> None:
        """Run a statement that is too short to deserve a file."""
        self._fetch(duckdb.DuckDBPyConnection.fetchall, text, {})

    @contextmanager
    def without_temporary_tables(self) -> Iterator[None]:
        """Run statements on a second cursor, which sees the same files and nothing temporary."""
        with self._lock:
            usual, self.duck = self.duck, self.duck.cursor()
            try:
                yield
            finally:
                self.duck.close()
                self.duck = usual

    def close(self) -> None:
        _OPEN.discard(self)
        if not self.is_inherited:
            with self._lock:
                self.duck.close()

    def _fetch(
        self, fetch: Callable[[duckdb.DuckDBPyConnection], T], text: str, values: dict[str, Any]
    ) -> T:
        if self.is_inherited:
            raise UsageError("This was begun before a fork.", "Call it again in this process.")
        try:
            with self._lock:
                return self._stoppably(lambda: fetch(self.duck.execute(text, values or None)))
        except duckdb.OutOfMemoryException as error:
            raise LimitError("There is not enough memory.", first_line(error)) from error
        except duckdb.Error as error:
            if "cannot encode str as UTF-8" in str(error):
                raise UsageError("A name that was given is not UTF-8 text.") from error
            raise self._failure(error) from error

    def _stoppably(self, work: Callable[[], T]) -> T:
        """DuckDB can keep its caller busy for seconds, so the main thread only waits for it."""
        if threading.current_thread() is not threading.main_thread():
            return work()
        # The future comes first: Ctrl-C may arrive while the thread is starting.
        outcome = Future[T]()
        try:
            with starting_threads():
                threading.Thread(target=_fulfil, args=(outcome, work)).start()
            return outcome.result()
        finally:
            while not outcome.cancel() and not outcome.done():
                self.duck.interrupt()
                wait([outcome], 0.05)

    def _failure(self, error: duckdb.Error) -> FcarecError:
        return DatabaseError(f"DuckDB failed: {first_line(error)}")


def _fulfil(outcome: Future[T], work: Callable[[], T]) -> None:
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(work())
        except BaseException as error:  # noqa: BLE001 - the waiting thread raises it
            outcome.set_exception(error)


_OPEN = WeakSet[Connection]()


def _disown_all() -> None:
    """A fork copies no threads, so to use, close or even free a connection would wait for ever."""
    while _OPEN:
        connection = _OPEN.pop()
        connection.is_inherited = True
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(connection.duck))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def system_cause(message: str) -> str:
    """The end of an I/O error, such as "No space left on device". Some come wrapped in JSON."""
    return message.rpartition(": ")[2].partition('"')[0]


def _text(sql: str, fill: Mapping[str, str] | None) -> str:
    return statement(sql).format_map(fill) if fill else statement(sql)
