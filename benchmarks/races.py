"""Races against a peer: as a table, and as a chart of every such table on a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.harness import duration, table

_HEADINGS = ["Work", "Data", "fcarec", "Peer", "Speed-up", "Target"]


@dataclass(frozen=True)
class Race:
    work: str
    data: str
    ours: float
    peer: str
    theirs: float
    target: float | None  # the speed-up aimed for

    def row(self) -> list[str]:
        speed_up = self.theirs / self.ours
        target = (
            f"{self.target:.2g}" + " (missed)" * (speed_up < self.target) if self.target else ""
        )
        peer = f"{duration(self.theirs)} ({self.peer})"
        return [self.work, self.data, duration(self.ours), peer, f"{speed_up:.2f}", target]


def results(races: Sequence[Race]) -> str:
    works = [race.work for race in races]
    return table(_HEADINGS, map(Race.row, sorted(races, key=lambda race: works.index(race.work))))


def chart(page: str, path: Path) -> None:
    """Drawn from the page itself, so that it agrees with it after any partial run."""
    import matplotlib.pyplot as plt

    tables = [block for block in page.split("\n\n") if block.startswith(table(_HEADINGS, []))]
    rows = [line[2:-2].split(" | ") for block in tables for line in block.splitlines()[2:]]
    speed_ups = [float(row[4]) for row in rows]
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "fcarec", "font.size": 8}
    figure, axes = plt.subplots(figsize=(8, 0.6 + 0.2 * len(rows)), layout="constrained")
    labels = [f"{row[0]}: {row[1]}".replace("`", "") for row in rows]
    colours = ["#2563eb" if speed_up >= 1 else "#d97706" for speed_up in speed_ups]
    axes.barh(labels, [speed_up - 1 for speed_up in speed_ups], left=1, color=colours)
    targets = [(float(row[5].split()[0]), place) for place, row in enumerate(rows) if row[5]]
    axes.scatter(*zip(*targets, strict=True), marker="|", color="black", label="target", zorder=2)
    axes.set(xscale="log", xlabel="The peer's time over ours: right of 1 is a win")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_ylim(len(rows), -1)
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})
