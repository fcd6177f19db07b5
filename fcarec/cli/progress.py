"""Progress and notices on standard error."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fcarec.errors import FcarecError, as_flag
from fcarec.model.text import printable


def notice(text: str) -> None:
    for line in text.splitlines():
        print(printable(line), file=sys.stderr, flush=True)


def report(error: BaseException) -> None:
    text = error.worded(as_flag) if isinstance(error, FcarecError) else str(error)
    notice(f"Error: {'There is not enough memory.' if isinstance(error, MemoryError) else text}")


class NoticeHandler(logging.Handler):
    """Looks up standard error each time, since a progress bar redirects it."""

    def emit(self, record: logging.LogRecord) -> None:
        notice(record.getMessage())


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal; in a log, a line for each stage."""
    if not sys.stderr.isatty():
        seen: set[str] = set()

        def log(label: str, done: int, total: int) -> None:
            if label not in seen:
                seen.add(label)
                notice(f"{label}...")

        yield log
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda label, done, total: bar.update(
            task, description=printable(label), completed=done, total=total + 1
        )
