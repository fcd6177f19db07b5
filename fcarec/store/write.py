"""All-or-nothing writes of the database.

DuckDB lets even a reader block a writer in another process, so the file is never edited in place.
"""

import errno
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from fcarec.errors import DatabaseError
from fcarec.jobs import Job
from fcarec.store.access import refuse_read_only
from fcarec.store.draft import Draft, unwritable
from fcarec.store.file import version_of
from fcarec.store.swap import locked, scratch, swap


@contextmanager
def write(
    path: Path, job: Job | None = None, *, create: bool = False, source: Path | None = None
) -> Iterator[Draft]:
    """Yield a draft of the file, which replaces it only if the block ends without an error.

    `source` is the database that a new file's data comes from, and limits who may read it.
    """
    job = job or Job()
    if not create:
        version_of(path)
    path = Path(os.path.realpath(path))  # replace a symlink's target, not the link
    try:
        refuse_read_only(path)
        with locked(path), scratch(path) as folder, closing(Draft(path, folder)) as draft:
            _refuse_unsaved_work(path)
            yield draft
            if draft.changed():
                job.report("Writing the file")
                with job.timed("store"):
                    draft.save(fresh := folder / "fresh.duckdb")
                    if os.name == "nt":  # which cannot replace an open file
                        draft.close()
                    swap(fresh, path, source)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        raise unwritable(path, error.strerror, is_full=is_full) from error


def _refuse_unsaved_work(path: Path) -> None:
    """A log left by another DuckDB client would be replayed into the new file and ruin it."""
    if (wal := path.with_name(f"{path.name}.wal")).exists():
        raise DatabaseError(
            f"{wal} holds changes that another DuckDB client did not save.",
            "Open the database in that client once and close it, or delete the .wal to drop them.",
        )
