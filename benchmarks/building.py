"""`fcarec build` as a person runs it: its stages beside pyfim, its defaults, and its first run."""

import json
import os
import subprocess
from collections.abc import Iterator
from typing import Any
from unittest import mock

from benchmarks import harness, mining
from benchmarks.harness import FCAREC, duration, imported, table
from benchmarks.races import Race, results

METHOD = """\
The stages that `fcarec build --no-rules --min-support N --format json` reports, the median of three
processes, beside pyfim's fastest algorithm listing the concepts alone. Loading the
compiled kernels belongs to another stage, and is not counted. Storing writes the whole file,
ratings included."""


def built(name: str, *options: object) -> dict[str, Any]:
    command = [*FCAREC, "build", "--db", imported(name).path, "--format", "json", *options]
    return json.loads(subprocess.run(list(map(str, command)), capture_output=True).stdout or "{}")


def stages() -> Iterator[Race]:
    for name, support in (case for case in mining.LATTICES if case[0] in harness.SETS):
        runs = [built(name, "--no-rules", "--min-support", support)["seconds"] for _ in range(3)]
        theirs = min(harness.seconds(*mining.pyfim(name, support, target="c").values(), repeats=1))
        for work, stage, target in (
            ("Concepts and edges", "lattice", 1),
            ("Storing", "store", 0.5),
        ):
            ours = sorted(run[stage] for run in runs)[1]
            yield Race(work, f"{name} at {support:,}", ours, "pyfim", theirs, target)


def defaults() -> str:
    rows = []
    for name in harness.SETS:
        seconds, peak = harness.process(*FCAREC, "build", "--db", imported(name).path)
        held = imported(name).info()
        counts = (f"{n:,}" for n in (held.ratings, held.min_support, held.concepts, held.rules))
        rows.append([name, *counts, held.method, duration(seconds), f"{peak:.1f} GB"])
    headings = ["Data", "Ratings", "Support", "Concepts", "Rules", "Method", "Process", "Peak"]
    return f"`fcarec build` with no options:\n\n{table(headings, rows)}"


def first_run(name: str = "ml-latest-small") -> str:
    with mock.patch.dict(os.environ, NUMBA_CACHE_DIR=str(harness.scratch("kernels"))):
        cold, warm = (built(name)["seconds"]["total"] for _ in range(2))
    (refusal,) = harness.seconds(lambda: built(name, "--min-support", 2), repeats=1)
    assert not built(name, "--min-support", 2)
    return (
        f"Compiling the kernels adds {duration(cold - warm)} to the first build on a machine."
        f" `--min-support 2` on {name} is refused after {duration(refusal)}."
    )


def report() -> str:
    return "\n\n".join([METHOD, results(list(stages())), defaults(), first_run()])


if __name__ == "__main__":
    print(report())
