"""Numbers for baskets and rows that have no ids, such that no file is counted twice.

Such a file is remembered by its length and a digest. One that begins with a remembered file
continues it, provided that it has the same name or that the match is too long for chance.
"""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from fcarec.store.draft import Draft

BEYOND_CHANCE = 10
"""Two days do not begin with this many different baskets in the same order."""

Content = tuple[Sequence[str], Sequence[str]]  # a row's items, and their ratings if it has any


@dataclass(frozen=True)
class Numbers:
    first: int  # for the first new row
    known: int  # the rows before it, which were imported earlier
    known_events: int
    notes: list[str]


class Numbering:
    def __init__(self, draft: Draft, named_events: Sequence[str]) -> None:
        """Numbers go on after every id in the database and in these tables of events."""
        self._draft = draft
        self._named = named_events

    def assign(self, file: str, noun: str, contents: Iterable[Content]) -> Numbers:
        name = _digest(PurePath(file).name.removesuffix(".gz"))
        earlier = self._draft.rows("read/numbered_files")
        lengths = {length for _, length, _ in earlier}
        running, different = hashlib.sha256(), set[bytes]()
        length = events = known = known_events = 0
        notes = []
        for length, content in enumerate(contents, 1):
            running.update(text := _canonical(content))
            events += len(content[0])
            if len(different) < BEYOND_CHANCE:
                different.add(text)
            if length in lengths:
                same = {row[0] for row in earlier if row[1:] == (length, running.hexdigest())}
                if name in same or (same and len(different) >= BEYOND_CHANCE):
                    known, known_events = length, events
                    notes = [f"Its first {known:,} {noun} were imported before."]
                elif same and not known:
                    notes = ["It begins like a short file of another name, but counts as new."]
        if not known and any(name == row[0] for row in earlier):
            notes = [f"An earlier file of this name had other {noun}, so these count as new."]
        first = self._highest() + 1
        if length > known:
            last = first + length - known - 1
            record = {"name": name, "length": length, "digest": running.hexdigest()}
            self._draft.rows("read/remember_file", first=first, last=last, **record)
            several = f"The new {noun} are users {first} to {last}."
            notes.append(several if last > first else f"The new {noun[:-1]} is user {first}.")
        return Numbers(first, known, known_events, notes)

    def _highest(self) -> int:
        ids = ["SELECT id FROM users", *(f'SELECT "user" FROM {table}' for table in self._named)]
        ((highest,),) = self._draft.rows("read/highest_number", {"ids": " UNION ALL ".join(ids)})
        return int(highest)


def _canonical(content: Content) -> bytes:
    """The same for a row however it was saved: items in any order, accents in either form."""
    items, ratings = content
    text = "\x1f".join([*items, *ratings] if ratings else sorted(items)) + "\x1e"
    return unicodedata.normalize("NFC", text).encode(errors="replace")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
