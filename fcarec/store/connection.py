"""A private DuckDB connection that runs named statements and raises fcarec's errors."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, TypeVar

import duckdb
import numpy as np
from numpy.typing import NDArray

from fcarec.errors import DatabaseError, FcarecError, LimitError
from fcarec.machine import memory_limit, thread_count
from fcarec.store.statements import statement

T = TypeVar("T")


class Connection:
    """In memory, with files attached: `duckdb.connect(path)` would keep serving a replaced file.

    Keyword arguments are a statement's `$parameters`. `fill` gives its `{placeholders}`, which
    must already be quoted.
    """

    def __init__(self, spill: str = "") -> None:
        memory = memory_limit()
        self.duck = duckdb.connect(
            config={
                **({"memory_limit": f"{memory}B"} if memory else {}),
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "temp_directory": spill,  # empty: never write beside the working directory
                "threads": thread_count(),
            }
        )
        self.duck.execute("SET enable_progress_bar = false").fetchall()
        self._lock = threading.RLock()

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
        self.duck.close()

    def _fetch(
        self, fetch: Callable[[duckdb.DuckDBPyConnection], T], text: str, values: dict[str, Any]
    ) -> T:
        try:
            with self._lock:
                return self._stoppably(lambda: fetch(self.duck.execute(text, values or None)))
        except duckdb.OutOfMemoryException as error:
            raise LimitError("There is not enough memory.", first_line(error)) from error
        except duckdb.Error as error:
            raise self._failure(error) from error

    def _stoppably(self, work: Callable[[], T]) -> T:
        """DuckDB can keep its caller busy for seconds, so the main thread only waits for it."""
        if threading.current_thread() is not threading.main_thread():
            return work()
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(work)
            try:
                return running.result()
            finally:
                while not running.done():  # after Ctrl-C
                    self.duck.interrupt()
                    wait([running], 0.05)

    def _failure(self, error: duckdb.Error) -> FcarecError:
        return DatabaseError(f"DuckDB failed: {first_line(error)}")


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def system_cause(message: str) -> str:
    """The end of an I/O error, such as "No space left on device". Some come wrapped in JSON."""
    return message.rpartition(": ")[2].partition('"')[0]


def _text(sql: str, fill: Mapping[str, str] | None) -> str:
    return statement(sql).format_map(fill) if fill else statement(sql)
