"""Numbers for baskets and rows that have no ids, such that none is counted twice.

Each such file is remembered by its length and a digest, which shows at once a file that repeats
or extends it. Any other overlap is found by lining the new rows up with the stored ones.
"""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from fcarec.readers.overlap import GONE, align
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import scratch_name

BEYOND_CHANCE = 10
"""Two days do not begin with this many different baskets in the same order."""


class Numbering:
    """Rows after the first `repeated` are parsed as users `first` and up, and then settled."""

    def __init__(self, plan: Plan, rows: Iterable[History], named_events: Sequence[str]) -> None:
        self._plan, self._draft = plan, plan.draft
        self._name = _digest(PurePath(plan.name).name.removesuffix(".gz"))
        self._earlier = self._draft.rows("read/numbered_files")
        self.repeated = self._repeated_events = self._length = self._added = 0
        self._digest = self._find_repeated(rows)
        ids = ["SELECT id FROM users", *(f'SELECT "user" FROM {table}' for table in named_events)]
        ((highest,),) = self._draft.rows("read/highest_number", {"ids": " UNION ALL ".join(ids)})
        self.first = int(highest) + 1

    def settle(self, table: str) -> int:
        """Take known rows out of the parsed events, and return how many events were known."""
        self._added, dropped = self._length - self.repeated, 0
        if self._added and self._earlier:
            dropped = self._drop_known(table)
        if self._added:
            record = {"name": self._name, "length": self._length, "digest": self._digest}
            last = self.first + self._added - 1
            self._draft.rows("read/remember_file", first=self.first, last=last, **record)
        self._plan.notes += self._notes()
        return self._repeated_events + dropped

    def new_ids(self) -> list[str]:
        return list(map(str, range(self.first, self.first + self._added)))

    def _find_repeated(self, rows: Iterable[History]) -> str:
        """Count the rows, find the longest earlier file that they begin with, and digest them."""
        lengths = {length for _, length, *_ in self._earlier}
        running, different, events = hashlib.sha256(), set[bytes](), 0
        for self._length, row in enumerate(rows, 1):
            running.update(text := _canonical(row))
            events += len(row.items)
            if len(different) < BEYOND_CHANCE:
                different.add(text)
            if self._length in lengths:
                found = self._length, running.hexdigest()
                same = {file[0] for file in self._earlier if file[1:3] == found}
                if self._name in same or (same and len(different) >= BEYOND_CHANCE):
                    self.repeated, self._repeated_events = self._length, events
        return running.hexdigest()

    def _drop_known(self, table: str) -> int:
        """A row that was edited keeps its old number, so that only its new items are added."""
        stored = self._draft.arrays("read/stored_baskets")
        old, numbers = np.where(stored["is_gone"], GONE, stored["digest"]), stored["number"]
        rating = "rating" if self._plan.kind == "ratings" else "NULL"
        arriving = self._draft.arrays("read/arriving_baskets", {"table": table, "rating": rating})
        new = np.zeros(self._added, np.int64)
        new[arriving["number"] - self.first] = arriving["digest"]
        starts = np.searchsorted(numbers, [file[3] for file in self._earlier]).tolist()
        places = align(old, new, starts)
        if (is_new := places < 0).all():
            return 0
        final = np.where(is_new, self.first + np.cumsum(is_new) - 1, numbers[places])
        final[~is_new & ((old[places] == new) | (old[places] == GONE))] = 0
        self._added = int(is_new.sum())
        return self._renumber(table, final)

    def _renumber(self, table: str, final: NDArray[np.int64]) -> int:
        fill = {"table": table, "numbers": scratch_name()}
        given = np.arange(len(final)) + self.first
        self._draft.scratch(fill["numbers"], given=given, final=final)
        ((dropped,),) = self._draft.rows("read/drop_known_baskets", fill)
        self._draft.rows("read/renumber_baskets", fill)
        return int(dropped)

    def _notes(self) -> list[str]:
        noun = "basket" if self._plan.layout == "baskets" else "row"
        notes = []
        if (known := self._length - self._added) and known == self.repeated:
            notes.append(f"Its first {known:,} {noun}s were imported before.")
        elif known:
            notes.append(f"{known:,} of its {self._length:,} {noun}s were imported before.")
        elif any(self._name == file[0] for file in self._earlier):
            notes.append(f"An earlier file of this name had other {noun}s, so these count as new.")
        if self._added > 1:
            last = self.first + self._added - 1
            notes.append(f"The new {noun}s are users {self.first} to {last}.")
        return notes + [f"The new {noun} is user {self.first}."] * (self._added == 1)


def _canonical(row: History) -> bytes:
    """The same for a row however it was saved: items in any order, accents in either form."""
    cells = [*row.items, *row.ratings] if row.ratings else sorted(row.items)
    return unicodedata.normalize("NFC", "\x1f".join(cells) + "\x1e").encode(errors="replace")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
