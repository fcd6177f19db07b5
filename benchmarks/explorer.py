"""The explorer in a pseudo-terminal, timed from a key to the last byte that it paints."""

import fcntl
import os
import pty
import random
import select
import statistics
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import fcarec
from benchmarks import harness
from benchmarks.harness import FCAREC, duration

COLUMNS, LINES = 120, 36
USERS = 20
STARTS = 7
QUIET = 0.12  # seconds without output after which a paint counts as complete
WARM_UP = 6.0  # seconds in the user picker, while the model loads
ENTER, BACK, DOWN = "\r", "\x7f", "\x1b[B"

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("painted")
Empty().run()
"""


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._opened = time.perf_counter()

    def first_paint(self, text: str) -> float:
        return self._wait_for(text) - self._opened

    def press(self, keys: str, until: str = "") -> float:
        """Seconds from the keys to the end of the output, which must include `until`."""
        start = time.perf_counter()
        os.write(self._descriptor, keys.encode())
        return self.drain(QUIET, self._wait_for(until)) - start

    def drain(self, quiet: float, last: float = 0.0) -> float:
        while select.select([self._descriptor], [], [], quiet)[0]:
            os.read(self._descriptor, 1 << 16)
            last = time.perf_counter()
        return last

    def _wait_for(self, text: str) -> float:
        seen, deadline = b"", time.perf_counter() + 120
        while text.encode() not in seen:
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{text!r} was never painted.")
            if select.select([self._descriptor], [], [], 1)[0]:
                seen += os.read(self._descriptor, 1 << 16)
        return time.perf_counter()


@contextmanager
def terminal(*command: object, **variables: str) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", LINES, COLUMNS, 0, 0))
    size = {"COLUMNS": str(COLUMNS), "LINES": str(LINES), "TERM": "xterm-256color"}
    screen = Terminal(ours)
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(
        list(map(str, command)), env=os.environ | size | variables, **streams
    ) as child:
        os.close(theirs)
        try:
            yield screen
        finally:
            child.kill()
            os.close(ours)


def first_paints(path: Path) -> tuple[float, float]:
    """The medians of the explorer and of an empty app, which take turns."""
    ours, empty = [], []
    for _ in range(STARTS):
        with terminal(*FCAREC, "tui", "--db", path) as screen:
            ours.append(screen.first_paint("Whose recommendations?"))
        with terminal(sys.executable, "-c", EMPTY_APP) as screen:
            empty.append(screen.first_paint("painted"))
    return statistics.median(ours), statistics.median(empty)


def first_demo() -> tuple[float, float]:
    """Seconds to the demo's data on the screen, and to its segments, with nothing compiled."""
    with TemporaryDirectory() as folder:
        caches = {"XDG_CACHE_HOME": folder, "NUMBA_CACHE_DIR": folder}
        with terminal(*FCAREC, "demo", **caches) as screen:
            return screen.first_paint("500 people"), screen.first_paint("Have all")


def walk(path: Path) -> tuple[list[float], list[float]]:
    """The times of changes of user, and of steps."""
    with fcarec.open(path) as db:
        db.warm()  # so that the kernels are in numba's cache
        users = random.Random(0).sample([each.user for each in db.users(0)], USERS)
    visits, steps = [], []
    with terminal(*FCAREC, "tui", "--db", path) as screen:
        screen.first_paint("Whose recommendations?")
        time.sleep(WARM_UP)
        for user in users:
            screen.press(user)
            visits.append(screen.press(ENTER, f" {user}: "))
            steps += [screen.press(key, "Here:") for key in (ENTER, BACK, DOWN + ENTER)]
            screen.press("u", "Whose recommendations?")
    return visits, steps


def row(name: str, path: Path) -> list[object]:
    with fcarec.open(path) as db:
        info = db.info()
    ours, empty = first_paints(path)
    visits, steps = walk(path)
    spreads = [f"{duration(statistics.median(s))} / {duration(max(s))}" for s in (steps, visits)]
    sizes = [f"{count:,}" for count in (info.users, info.items, info.concepts)]
    return [name, *sizes, duration(ours), f"{ours / empty:.2f}x", *spreads]


def report() -> str:
    rows = []
    for name, budget in (("goodbooks", None), ("gowalla", None), ("ml-latest-small", 1_250_000)):
        db = harness.imported(name)
        db.build(max_concepts=budget)
        rows.append(row(name, db.path))
    headings = ["Data", "Users", "Items", "Concepts", "First paint", "Of an empty app"]
    headings += ["Step: median / worst", "Change of user: median / worst"]
    shown, built = map(duration, first_demo())
    return (
        f"`fcarec tui` runs in a {COLUMNS}x{LINES} pseudo-terminal. First paint is the time from"
        f" the start of the process to the user picker, the median of {STARTS} runs beside an"
        f" empty Textual app. After {WARM_UP:g} s in the picker, while the model loads, {USERS}"
        " users are picked at random, and from each the walk goes narrower, back and narrower."
        " These times run from the key to the last byte painted. The targets are 2x, and 50 ms at"
        f" the median with 200 ms at worst.\n\n{harness.table(headings, rows)}\n\n"
        f"With no compiled kernels, `fcarec demo` shows its data after {shown} (the target is 3 s),"
        f" and its segments and first recommendations after {built}."
    )


if __name__ == "__main__":
    print(report())
