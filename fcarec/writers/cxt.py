"""A formal context in Burmeister's format."""

import logging
from collections.abc import Sequence
from itertools import compress

import numpy as np

from fcarec.arrays import Csr, Mask
from fcarec.errors import LimitError
from fcarec.model.text import printable
from fcarec.writers.files import Target, delivered

log = logging.getLogger(__name__)

MAX_CELLS = 100_000_000  # a byte each


def write_cxt(
    crosses: Csr, users: Sequence[str], items: Sequence[str], path: Target, kept: Mask | None = None
) -> int:
    """Write the context and return its number of rows. `kept` marks the items to include."""
    if kept is not None:
        items = list(compress(items, kept))
        places = np.cumsum(kept, dtype=np.int32) - 1
        crosses = Csr(crosses.indptr, places[crosses.indices], len(items))
    if len(users) * len(items) > MAX_CELLS:
        raise LimitError(
            f"The context has {len(users):,} by {len(items):,} cells, "
            f"and a .cxt export holds {MAX_CELLS:,}.",
            "`fcarec export ratings` writes only the crosses.",
        )
    if not set(users).isdisjoint(items):  # which the `concepts` package would refuse
        log.info("Some users and items have the same id, so users are written as 'user ID'.")
        users = [f"user {name}" for name in users]
    names = _distinct_lines([*users, *items])
    with delivered(path) as fresh, fresh.open("wb") as file:
        file.write("\n".join(["B", "", str(len(users)), str(len(items)), "", *names, ""]).encode())
        blank = np.frombuffer(b"." * len(items) + b"\n", np.uint8)
        for user in range(len(users)):
            marks = blank.copy()
            marks[crosses.row(user)] = ord("X")
            file.write(marks.data)
    return len(users)


def _distinct_lines(names: Sequence[str]) -> list[str]:
    """Put each name on one line, as the format needs. A name that then repeats gets a prime."""
    lines: dict[str, None] = {}
    for name in names:
        line = " ".join(printable(name).splitlines())
        while line in lines:
            line += "'"
        lines[line] = None
    return list(lines)
