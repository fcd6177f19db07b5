"""All-or-nothing writes: take a lock, make a sibling file, and swap it in.

DuckDB lets even a reader block a writer in another process, so the file is never edited in place.
"""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fcarec.errors import DatabaseError
from fcarec.jobs import Job
from fcarec.store.draft import Draft, unwritable
from fcarec.store.file import version_of

log = logging.getLogger(__name__)


@contextmanager
def write(path: Path, job: Job | None = None, *, create: bool = False) -> Iterator[Draft]:
    """Yield a draft of the file, which replaces it only if the block ends without an error."""
    job = job or Job()
    if not create:
        version_of(path)
    path = Path(os.path.realpath(path))  # replace a symlink's target, not the link
    try:
        with locked(path), scratch(path) as folder, closing(Draft(path, folder)) as draft:
            _refuse_unsaved_work(path)
            yield draft
            if draft.changed():
                job.report("Writing the file")
                with job.timed("store"):
                    draft.save(fresh := folder / "fresh.duckdb")
                    if os.name == "nt":  # which cannot replace an open file
                        draft.close()
                    swap(fresh, path)
    except OSError as error:
        raise unwritable(path, error.strerror) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    lock_path = path.with_name(f".{path.name}.lock")
    lock = FileLock(lock_path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another fcarec to finish writing %s.", path)
        lock.acquire()
    try:
        yield
    finally:
        # Safe while the lock is held: a waiter that wins an unlinked file tries again.
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


@contextmanager
def scratch(path: Path) -> Iterator[Path]:
    folder = path.with_name(f".{path.name}.work")
    shutil.rmtree(folder, ignore_errors=True)  # left by a writer that was killed
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _refuse_unsaved_work(path: Path) -> None:
    """A log left by another DuckDB client would be replayed into the new file and ruin it."""
    if (wal := path.with_name(f"{path.name}.wal")).exists():
        raise DatabaseError(
            f"{wal} holds changes that another DuckDB client did not save.",
            "Open the database in that client once and close it, or delete the .wal to drop them.",
        )


def swap(fresh: Path, path: Path) -> None:
    _sync(fresh, os.O_RDWR)
    with suppress(FileNotFoundError):
        status = path.stat()
        if hasattr(os, "chown"):
            with suppress(PermissionError):  # the group first: only root may also keep the owner
                os.chown(fresh, -1, status.st_gid)
                os.chown(fresh, status.st_uid, -1)
        shutil.copymode(path, fresh)
    fresh.replace(path)
    with suppress(OSError):  # not every system can sync a folder
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
