"""`demo`: the bundled sample as a database, in a place of its own."""

import itertools
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib.resources import as_file, files
from pathlib import Path

import platformdirs

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_into
from fcarec.errors import FcarecError, UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.importing import ImportOptions
from fcarec.model.settings import BuildSettings
from fcarec.store.write import write

_SAMPLES = [
    files("fcarec").joinpath("sample_data", f"{name}.csv") for name in ("ratings", "films", "users")
]


def demo(
    path: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
    *,
    build: bool = True,
) -> Path:
    """Make the sample at `path`, else in the user's cache folder, unless it is there already.

    No file is ever replaced: in the cache, one that is not a sound demo is passed over.
    Without `build` it is only imported, which needs no compiled kernel and so is quick.
    """
    for place in _cached_places() if path is None else [Handle(path).path]:
        if not place.exists():
            _import(place, Job(progress))
        elif not _is_sound(place):
            continue
        if build and not is_built(place):
            _build(place, Job(progress), BuildSettings())
        return place
    raise UsageError(f"{path} exists, and is not the demo.", "Name a new file, or none.")


def is_built(path: Path) -> bool:
    with closing(Handle(path)) as db:
        return db.snapshot().record is not None and db.snapshot().settings.rules


def build_in_stages(path: Path) -> None:
    """For an open explorer. The segments come first, since the rules take far longer to compile."""
    _build(path, Job(), BuildSettings(rules=False))
    _build(path, Job(), BuildSettings())


def _cached_places() -> Iterator[Path]:
    folder = platformdirs.user_cache_path("fcarec", appauthor=False, ensure_exists=True)
    yield folder / "demo.duckdb"
    yield from (folder / f"demo-{number}.duckdb" for number in itertools.count(2))


def _checksum() -> int:
    return zlib.crc32(b"".join(sample.read_bytes() for sample in _SAMPLES))


def _is_sound(path: Path) -> bool:
    try:
        with closing(Handle(path)) as db:
            snapshot = db.snapshot()
            if snapshot.store.settings.get("demo") != _checksum():
                return False
            _ = snapshot.events  # DuckDB verifies a block only when it reads it
            if snapshot.record and snapshot.settings.rules:
                _ = snapshot.lattice, snapshot.rules, snapshot.weights
    except FcarecError:
        return False
    return True


def _import(path: Path, job: Job) -> None:
    with write(path, job, create=True) as draft, ExitStack() as stack:
        if draft.is_new:  # or another demo was quicker to the lock
            ratings, films, users = (stack.enter_context(as_file(sample)) for sample in _SAMPLES)
            import_into(draft, [ratings], films, users, ImportOptions(), job)
            draft.record("demo", _checksum())


def _build(path: Path, job: Job, settings: BuildSettings) -> None:
    from fcarec.api.build_stages import rebuild  # loads numba

    with write(path, job) as draft:
        rebuild(draft, settings, job, "build")


if __name__ == "__main__":  # how `fcarec demo` builds behind the explorer
    build_in_stages(Path(sys.argv[1]))
