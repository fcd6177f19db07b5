"""Where an export goes: into a file, all or nothing, or to a stream."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fcarec.errors import FcarecError, UsageError
from fcarec.model.text import printable
from fcarec.store.access import refuse_read_only
from fcarec.store.swap import locked, scratch, swap

Target = str | os.PathLike[str] | None
"""A path, or None or "-" for standard output."""


@dataclass(frozen=True)
class _Export:
    path: Path
    database: Path

    def __fspath__(self) -> str:
        return str(self.path)

    __str__ = __fspath__


def from_database(target: Target, database: Path) -> Target:
    """The same target, marked so that a new file is no more widely readable than the database."""
    path = path_of(target)
    return path and _Export(path, database)


def path_of(target: Target) -> Path | None:
    """None for standard output, even as /dev/stdout: a file behind it must not be replaced."""
    return (
        None if target is None or str(target) in ("-", "/dev/stdout") else Path(target).expanduser()
    )


def format_of(target: Target, formats: Sequence[str], given: str | None = None) -> str:
    """The format that was given, else the file's suffix, else the first for standard output."""
    path = path_of(target)
    chosen = (given or (formats[0] if path is None else path.suffix[1:])).lower()
    if chosen in formats:
        return chosen
    if given is not None:
        raise UsageError(f"This cannot be written as {given}.", f"Use {' or '.join(formats)}.")
    endings = " or ".join(f".{name}" for name in formats)
    raise UsageError(f"The name {path} does not tell a format for this.", f"End it in {endings}.")


@contextmanager
def delivered(target: Target) -> Iterator[Path]:
    """Yield a scratch file, which reaches the target only if the block ends without an error."""
    path, source = path_of(target), target.database if isinstance(target, _Export) else None
    try:
        # To replace a pipe or a device, such as /dev/null, would destroy it.
        is_file = path and (path.is_file() or not path.exists())
        way = _replaced(path, source) if path and is_file else _streamed(path)
        with way as fresh:
            yield fresh
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FcarecError(f"Cannot write {path or 'the output'}: {error.strerror}.") from error


@contextmanager
def _replaced(path: Path, source: Path | None) -> Iterator[Path]:
    if _is_database(path):
        raise UsageError(f"{path} is a database, which is never overwritten.", "Name another file.")
    path = Path(os.path.realpath(path))
    path.parent.stat()  # the lock would make a missing folder, and so hide a typing error
    refuse_read_only(path)
    with locked(path), scratch(path) as folder:
        yield folder / "fresh"
        swap(folder / "fresh", path, source)


@contextmanager
def _streamed(path: Path | None) -> Iterator[Path]:
    with (
        nullcontext(sys.stdout.buffer) if path is None else path.open("wb") as stream,
        TemporaryDirectory(prefix="fcarec-") as folder,
    ):
        yield (fresh := Path(folder, "fresh"))
        sys.stdout.flush()
        with fresh.open("rb") as file:
            if stream.isatty():  # where a control character in a title could run an escape
                lines = (line.decode(errors="replace").removesuffix("\n") for line in file)
                stream.writelines(f"{printable(line)}\n".encode() for line in lines)
            else:
                shutil.copyfileobj(file, stream)
        stream.flush()


def _is_database(path: Path) -> bool:
    """Whether the file begins like a DuckDB database, whatever it is called."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(20)
    return head[8:12] == b"DUCK" and b"\0" in head[12:]
