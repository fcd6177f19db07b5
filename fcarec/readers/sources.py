"""Finding the bytes: files, standard input, gzip, and folders or zips laid out like MovieLens."""

import gzip
import io
import os
import re
import sys
import uuid
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import IO

from fcarec.errors import InputError, LimitError, UsageError
from fcarec.model.importing import Frame, Source

MAX_BYTES = 2 * 1024**3
"""The largest file, once unpacked. It is held in memory twice while it is decoded."""

_START = 32
_ENDING = r"\.(csv|tsv|dat|txt|parquet|jsonl|xlsx)(\.gz)?"
_MEMBERS = {
    "events": rf"u\.data|ratings{_ENDING}",
    "items": rf"u\.item|(movies|books|items|products){_ENDING}",
    "users": rf"u\.user|(users|customers){_ENDING}",
}
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


@dataclass(frozen=True)
class Input:
    name: str
    role: str  # "orders", or a key of `_MEMBERS`
    content: Callable[[], bytes] | Frame
    path: Path | None = None  # where it is a plain file, which can be read in place

    @cached_property
    def data(self) -> bytes:
        """The file's bytes, unpacked."""
        assert callable(self.content)
        with _reading(self.name):
            data = self.content()
            return _limited(self.name, gzip.open(io.BytesIO(data))) if _is_gzip(data) else data

    def start(self) -> bytes:
        """Its first bytes, without reading a plain file whole."""
        with _reading(self.name):
            return _start(self.path) if self.path else self.data[:_START]

    def copy_in(self, folder: Path) -> Path:
        """A copy for DuckDB, which cannot open a file under every name that a system allows."""
        (path := folder / uuid.uuid4().hex).write_bytes(self.data)
        return path

    def release(self) -> None:
        """Free the bytes, once a table has been made of them."""
        vars(self).pop("data", None)


def inputs(source: Source, role: str) -> list[Input]:
    """The files that a source stands for: itself, or those in a folder or zip."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "__arrow_c_stream__"):
            hint = "Give a path, a pandas or Polars frame, a DuckDB relation or an Arrow table."
            raise UsageError(f"Cannot import a {type(source).__name__}.", hint)
        return [Input("data frame", role, source)]
    if source == "-":
        return [Input("standard input", role, _standard_input)]
    path = Path(source).expanduser()
    with _reading(name := _shown(path)):
        if path.is_dir():
            files = [file for file in path.iterdir() if file.is_file()]
            return _bundle(name, {_shown(file): partial(_file, file) for file in files}, role)
        if members := _members(path):
            packed = {f"{name}/{member}": partial(_member, path, member) for member in members}
            return _bundle(name, packed, role)
        is_plain = path.is_file() and not _is_gzip(_start(path))
    return [Input(name, role, partial(_file, path), path.absolute() if is_plain else None)]


def _shown(path: Path) -> str:
    """A path as text that can be printed and stored, even if its bytes are not UTF-8."""
    return str(path).encode(errors="surrogateescape").decode(errors="replace")


def _bundle(path: str, files: dict[str, partial[bytes]], role: str) -> list[Input]:
    visible = sorted(name for name in files if not PurePath(name).name.startswith("."))
    if len(visible) == 1:
        return [Input(visible[0], role, files[visible[0]])]
    found = [
        Input(name, kind, files[name])
        for kind, pattern in _MEMBERS.items()
        for name in visible
        if role in ("events", kind) and re.fullmatch(pattern, PurePath(name).name.lower())
    ]
    roles = [file.role for file in found]
    if role not in roles or len(set(roles)) < len(roles):
        listed = ", ".join(PurePath(name).name for name in visible[:12]) or "no files"
        raise InputError(
            f"It is not clear what to read in {path}, which holds {listed}.",
            "Name the files themselves. A folder or zip is read where it has one ratings file "
            "(ratings.csv, ratings.dat or u.data), as MovieLens does.",
        )
    return found


def _members(path: Path) -> list[str]:
    """The files in a zip. A workbook is a zip too, but is one file to us."""
    if not path.is_file() or not zipfile.is_zipfile(path):
        return []
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
    return [] if _WORKBOOK_PARTS.intersection(names) else names


def _member(path: Path, name: str) -> bytes:
    with zipfile.ZipFile(path) as archive, archive.open(name) as file:
        return _limited(name, file)


def _file(path: Path) -> bytes:
    _check_size(_shown(path), path.stat().st_size)
    with path.open("rb") as file:
        return file.read() if path.is_file() else _limited(_shown(path), file)  # a pipe has no size


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_START)


def _is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def _standard_input() -> bytes:
    return _limited("standard input", sys.stdin.buffer)


def _limited(name: str, file: io.BufferedIOBase | IO[bytes]) -> bytes:
    """Read in pieces, since `read(n)` reserves all `n` bytes at once."""
    data = io.BytesIO()
    while piece := file.read(2**20):
        data.write(piece)
        _check_size(name, data.tell())
    return data.getvalue()


def _check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(
            f"{name} holds more than {MAX_BYTES / 1024**3:g} GB, the most that one file may.",
            "Split it, and import the parts one after another.",
        )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"Cannot unpack {name}: {error}.", "Fetch or pack it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
