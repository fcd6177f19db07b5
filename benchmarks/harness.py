"""What the benchmarks share: the public data as databases, timing, and tables."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import fcarec
from fcarec.arrays import Events
from fcarec.library.database import Database

DATA = Path(os.environ.get("FCAREC_DATA") or Path(__file__).resolve().parents[2] / "shared/data")
FCAREC = [sys.executable, "-m", "fcarec"]

SETS: dict[str, tuple[str, dict[str, Any]]] = {
    "ml-latest-small": (
        "ml-latest-small/ratings.csv",
        {"items": DATA / "ml-latest-small/movies.csv"},
    ),
    "movietweetings": ("movietweetings/ratings.dat", {}),
    "goodbooks": ("goodbooks/ratings.csv.gz", {}),
    "gowalla": ("gowalla/train.csv.gz", {}),
    "groceries": ("groceries.csv", {"layout": "baskets"}),
    "online-retail": ("online-retail.csv.gz", {}),
    "mushroom": ("fimi/mushroom.dat", {"layout": "baskets"}),
    "chess": ("fimi/chess.dat", {"layout": "baskets"}),
    "retail": ("fimi/retail.dat", {"layout": "baskets"}),
    "jester": ("jester.csv.gz", {"layout": "matrix", "missing": "99", "ignore_columns": ["1"]}),
}


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="fcarec-benchmarks-")


def scratch(name: str) -> Path:
    """A path in a folder that goes when the run ends."""
    return Path(_scratch().name) / name


@cache
def imported(name: str) -> Database:
    """One of `SETS` in a database of its own, not yet built."""
    file, options = SETS[name]
    db = fcarec.open(scratch(f"{name}.duckdb"))
    db.import_(DATA / file, **options)
    return db


def events(name: str) -> Events:
    return imported(name).snapshot().events


def seconds(*rivals: Callable[[], object], repeats: int = 5) -> list[float]:
    """Each rival's median time after a warm-up. They take turns, so drift hits all alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(repeats + 1):
        for own, rival in zip(times, rivals, strict=True):
            start = time.perf_counter()
            rival()
            own.append(time.perf_counter() - start)
    return [statistics.median(own[1:]) for own in times]


def process(*command: object) -> tuple[float, float]:
    """Run a command; return its seconds and its peak memory in GB."""
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise RuntimeError(f"{command} failed:\n{errors.read().decode()}")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * unit / 1e9


def duration(value: float) -> str:
    return f"{value:.3g} s" if value >= 1 else f"{value * 1000:.3g} ms"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown, for the terminal and for docs/benchmarks.md alike."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
