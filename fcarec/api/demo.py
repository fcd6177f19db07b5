"""`demo`: the bundled sample as a database, in a place of its own."""

import itertools
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib.resources import as_file, files
from pathlib import Path

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_into
from fcarec.errors import FcarecError, UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.importing import ImportOptions
from fcarec.model.settings import BuildSettings

_SAMPLES = [
    files("fcarec").joinpath("sample_data", f"{name}.csv") for name in ("ratings", "films", "users")
]


def demo(path: str | os.PathLike[str] | None = None, progress: Progress | None = None) -> Path:
    """Build the sample at `path`, else in the user's cache folder, unless it is there already.

    No file is ever replaced: in the cache, one that is not a sound demo is passed over.
    """
    for place in _cached_places() if path is None else [Handle(path).path]:
        if not place.exists():
            _build(place, Job(progress))
            return place
        if _is_sound(place):
            return place
    raise UsageError(f"{path} exists, and is not the demo.", "Name a new file, or none.")


def _cached_places() -> Iterator[Path]:
    from platformdirs import user_cache_path

    folder = user_cache_path("fcarec", appauthor=False, ensure_exists=True)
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
            # DuckDB verifies a block only when it reads it.
            _ = snapshot.events, snapshot.lattice, snapshot.rules, snapshot.weights
    except FcarecError:
        return False
    return True


def _build(path: Path, job: Job) -> None:
    from fcarec.api.build_stages import rebuild
    from fcarec.store.write import write

    with write(path, job, create=True) as draft, ExitStack() as stack:
        if draft.is_new:  # or another demo was quicker to the lock
            ratings, films, users = (stack.enter_context(as_file(sample)) for sample in _SAMPLES)
            import_into(draft, [ratings], films, users, ImportOptions(), job)
            rebuild(draft, BuildSettings(), job, "build")
            draft.record("demo", _checksum())
