"""Long work: independent tasks on all cores, with progress and prompt cancellation."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from fcarec.errors import CancelledError, LimitError
from fcarec.machine import thread_count

T = TypeVar("T")
R = TypeVar("R")

_POLL_SECONDS = 0.1

Progress = Callable[[str, int, int], None]
"""Called with a stage's label, the tasks done and their total (0 where unknown)."""


class Job:
    """One long operation. Kernels poll `stop[0]` and return early once it is set."""

    def __init__(self, progress: Progress | None = None, threads: int | None = None) -> None:
        self.threads = threads or thread_count()
        self.stop = np.zeros(1, np.uint8)
        self.seconds: dict[str, float] = {}
        self._progress = progress

    def cancel(self) -> None:
        """Stop the job from any thread; it raises `CancelledError` and writes nothing."""
        self.stop[0] = 1

    def report(self, label: str, done: int = 0, total: int = 0) -> None:
        if self.stop[0]:
            raise CancelledError("Cancelled.")
        if self._progress:
            self._progress(label, done, total)

    @contextmanager
    def timed(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - start

    def map(self, label: str, function: Callable[[T], R], tasks: Sequence[T]) -> Iterator[R]:
        """Yield each task's result in order, running only a bounded number ahead.

        Tasks never run on the calling thread, which must stay free to receive Ctrl-C.
        """
        self.report(label, 0, len(tasks))
        pool = ThreadPoolExecutor(self.threads, thread_name_prefix="fcarec")
        running: deque[Future[R]] = deque()
        try:
            for done in range(len(tasks)):
                ahead = tasks[done + len(running) : done + 8 * self.threads]
                with starting_threads():
                    running.extend(pool.submit(function, task) for task in ahead)
                result = running.popleft().result()
                self.report(label, done + 1, len(tasks))
                yield result
        except (KeyboardInterrupt, CancelledError):
            self.cancel()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def run(self, label: str, function: Callable[[], R]) -> R:
        """Run one long call so that Ctrl-C is still obeyed."""
        (result,) = self.map(label, lambda task: task(), [function])
        return result

    @contextmanager
    def beside(self, label: str, work: Callable[["Job"], R]) -> Iterator[Future[R]]:
        """Do other work, silently, on the cores that the block leaves idle. Then wait for it."""
        side, pool = Job(threads=self.threads), ThreadPoolExecutor(1, thread_name_prefix="fcarec")
        try:
            with starting_threads():
                future = pool.submit(work, side)
            if self.threads == 1:
                self._wait(label, future)
            yield future
            self._wait(label, future)
        finally:
            side.cancel()
            pool.shutdown(wait=False)

    def _wait(self, label: str, future: Future[R]) -> None:
        while not wait([future], _POLL_SECONDS).done:
            self.report(label)
        future.result()


@contextmanager
def starting_threads() -> Iterator[None]:
    """Python reports a thread that the system refuses as a bare `RuntimeError`."""
    try:
        yield
    except RuntimeError as error:
        if "start new thread" not in str(error):
            raise
        hint = "Raise the limit on memory or processes, or lower FCAREC_THREADS."
        raise LimitError("The system allows no more threads.", hint) from error


def blocks(count: int, size: int) -> list[tuple[int, int]]:
    """Cut `range(count)` into (start, stop) pairs of at most `size`."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]
