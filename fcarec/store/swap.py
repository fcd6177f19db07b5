"""Replaces a file all at once: take a lock, make the new file beside it, and rename that."""

import errno
import itertools
import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from fcarec.store import access
from fcarec.store.file import is_plain

log = logging.getLogger(__name__)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    lock_path = path.with_name(f".{path.name}.lock")
    lock = FileLock(
        lock_path, mode=0o666
    )  # so that another account can wait for it, or take it over
    try:
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another fcarec to finish writing %s.", path)
            lock.acquire()
    except PermissionError as error:
        if not lock_path.exists():
            raise
        why = f"its lock {lock_path} is another account's (delete it if no fcarec is running)"
        raise PermissionError(errno.EACCES, why) from error
    try:
        yield
    finally:
        # Safe while the lock is held: a waiter that wins an unlinked file tries again.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


@contextmanager
def scratch(path: Path) -> Iterator[Path]:
    """A private folder whose name DuckDB can take, beside the file if possible. Hold the lock."""
    place = _beside(path) if is_plain(path) else TemporaryDirectory(prefix="fcarec-")
    with place as folder:
        yield Path(folder)


@contextmanager
def _beside(path: Path) -> Iterator[Path]:
    """A killed writer leaves its folder. One that we cannot remove is passed over."""
    for attempt in itertools.count():
        folder = path.with_name(f".{path.name}.work{attempt or ''}")
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            break
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def swap(fresh: Path, path: Path, source: Path | None = None) -> None:
    """Put a finished file in place. A new one is kept from those who cannot read its `source`."""
    with ExitStack() as stack:
        if not is_plain(path):  # so it was made elsewhere, perhaps on another disk
            fresh = Path(shutil.copyfile(fresh, stack.enter_context(_beside(path)) / "fresh"))
        _sync(fresh, os.O_RDWR)
        if path.exists():
            access.keep_access(path, fresh)
        elif source:
            access.limit_access(source, fresh)
        fresh.replace(path)
    with suppress(OSError):  # not every system can sync a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
