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
from fcarec.api.database import Database
from fcarec.api.training import training_of
from fcarec.arrays import Events
from fcarec.evaluation import comparison
from fcarec.jobs import Job
from fcarec.methods.training import Training
from fcarec.methods.weighted.catalogue import Catalogue
from fcarec.model.settings import BuildSettings

DATA = Path(os.environ.get("FCAREC_DATA") or Path(__file__).resolve().parents[2] / "shared/data")
FCAREC = [sys.executable, "-m", "fcarec"]

Tables = dict[str, tuple[tuple[str, ...], Callable[[list[str]], str]]]
"""By title: the sets that a table covers, and what makes it for some of them."""

SETS: dict[str, tuple[str, dict[str, Any]]] = {
    "ml-latest-small": (
        "ml-latest-small/ratings.csv",
        {"items": DATA / "ml-latest-small/movies.csv"},
    ),
    "movietweetings": ("movietweetings/ratings.dat", {"items": DATA / "movietweetings/movies.dat"}),
    "goodbooks": ("goodbooks/ratings.csv.gz", {}),
    "gowalla": ("gowalla/train.csv.gz", {}),
    "groceries": ("groceries.csv", {"layout": "baskets"}),
    "online-retail": ("online-retail.csv.gz", {}),
    "complete-journey": (
        "complete-journey/transactions.parquet",
        {"items": DATA / "complete-journey/products.parquet"},
    ),
    "beauty": ("beauty/events.csv.gz", {"items": DATA / "beauty/items.csv.gz"}),
    "sports": ("sports/events.csv.gz", {"items": DATA / "sports/items.csv.gz"}),
    "mushroom": ("fimi/mushroom.dat", {"layout": "baskets"}),
    "chess": ("fimi/chess.dat", {"layout": "baskets"}),
    "retail": ("fimi/retail.dat", {"layout": "baskets"}),
    "jester": ("jester.csv.gz", {"layout": "matrix", "missing": "99", "ignore_columns": ["1"]}),
}

_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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


@cache
def catalogue(name: str) -> Catalogue:
    return training_of(
        imported(name).snapshot().store, events(name), BuildSettings(), Job()
    ).catalogue


def trained(train: Events, known: Catalogue | None = None) -> Training:
    """What `build` would make of these events, with no options."""
    return comparison.train(train, Training(train, BuildSettings(), Job(), known), Job())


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
    # A child's peak starts from its parent's size, so a small launcher stands between.
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    result = subprocess.run(launcher, capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(f"{command} failed:\n{result.stderr}")
    elapsed, peak = map(float, result.stdout.split())
    return elapsed, peak * (1 if sys.platform == "darwin" else 1024) / 1e9


def process_seconds(*rivals: Callable[[], tuple[float, float]], repeats: int) -> list[float]:
    """As `seconds`, for rivals that each call `process`."""
    rounds = [[rival()[0] for rival in rivals] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def sections(tables: Tables, only: Sequence[str]) -> str:
    """Each table under its title, for its sets or for those of them that are named."""
    parts = []
    for title, (sets, table) in tables.items():
        if wanted := [name for name in sets if not only or name in only]:
            parts += [f"### {title}", table(wanted)]
    return "\n\n".join(parts)


def duration(value: float) -> str:
    return f"{value:.3g} s" if value >= 1 else f"{value * 1000:.3g} ms"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Markdown, for the terminal and for docs/benchmarks.md alike."""
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
