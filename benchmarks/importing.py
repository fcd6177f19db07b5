"""The whole `import` process, beside one that only loads the same file into DuckDB."""

import shutil
import sys
from pathlib import Path

from benchmarks import generated
from benchmarks.harness import DATA, FCAREC, process, process_seconds, scratch
from benchmarks.races import Race, results

PEER = Path(__file__).parent / "scripts" / "load_table.py"
ROWS = 10_000_000

METHOD = """\
Whole processes, each writing a new file; medians of three. The peer makes one table of the file as
it is. `import` also checks every row, codes the ids, sorts the events and finds their repeats."""


def race(name: str, file: Path) -> Race:
    target = scratch("imported") / "new.duckdb"

    def afresh(*command: object) -> tuple[float, float]:
        shutil.rmtree(target.parent, ignore_errors=True)
        target.parent.mkdir()
        return process(*command, target)

    ours, theirs = process_seconds(
        lambda: afresh(*FCAREC, "import", file, "--db"),
        lambda: afresh(sys.executable, PEER, file),
        repeats=3,
    )
    return Race("`import`", name, ours, "DuckDB load", theirs, 1 / 3)


def report() -> str:
    ratings = generated.long_tailed(scratch("ratings.csv"), ROWS, ROWS // 150, 20_000)
    files = {
        "complete-journey, Parquet": DATA / "complete-journey" / "transactions.parquet",
        f"{ROWS // 10**6}M generated rows, CSV": ratings,
    }
    return f"{METHOD}\n\n{results([race(*each) for each in files.items()])}"


if __name__ == "__main__":
    print(report())
