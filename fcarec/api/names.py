"""From what a person types to a user's or an item's code."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

import numpy as np

from fcarec.arrays import Codes, Mask
from fcarec.errors import UnknownError
from fcarec.model.search import Texts, matching

Id = str | int
"""Ids are text; a whole number stands for its digits."""

_HINTS = {
    "user": "`fcarec users` lists them. For someone new, name the items that they like.",
    "item": "`fcarec items --search TEXT` finds items by title.",
}
_SUGGESTIONS = 3
_COMPARED = 20_000  # difflib takes a second for about this many


class Names:
    """The ids of all users or all items, by code, and their titles (an id is its own title)."""

    def __init__(self, kind: Literal["user", "item"], ids: list[str], titles: list[str]) -> None:
        self.kind = kind
        self.ids = ids
        self.titles = titles

    def __len__(self) -> int:
        return len(self.ids)

    def of(self, codes: Codes | Iterable[int]) -> tuple[str, ...]:
        plain = codes.tolist() if isinstance(codes, np.ndarray) else codes
        return tuple(map(self.ids.__getitem__, plain))

    def exactly(self, name: str) -> int | None:
        return self._by_id.get(name)

    def title(self, name: str) -> str:
        code = self.exactly(name)
        return name if code is None else self.titles[code]

    def code(self, name: Id, also: "Names | None" = None) -> int:
        """`also` is the other kind, which the name may have been meant for."""
        text = str(name)
        matches = self.matches(text)
        if len(matches) == 1:
            return matches[0]
        if matches:
            choices = "; ".join(self._described(code) for code in matches[:8])
            cause = f"{len(matches)} items are called {text!r}: {choices}."
            raise UnknownError(cause, "Give the id.", self.of(matches))
        near = self._near(text)
        guess = f"Did you mean {' or '.join(map(self._described, near))}? " if near else ""
        other = f", only an {also.kind} of that name" if also and also.matches(text) else ""
        cause = f"There is no {self.kind} {text!r}{other}."
        raise UnknownError(cause, guess + _HINTS[self.kind], self.of(near))

    def codes(self, names: Id | Iterable[Id]) -> Codes:
        """Ascending, without repeats."""
        return np.array(sorted({self.code(name) for name in several(names)}), np.int32)

    def matches(self, text: str) -> list[int]:
        """An id, else a title, else a title in other letter case or without its year."""
        if (code := self.exactly(text)) is not None:
            return [code]
        if self.kind == "user":
            return []
        loose = self._by_bare_title.get(_bare(text), [])
        exact = [code for code in loose if self.titles[code] == text]
        folded = [code for code in loose if _folded(self.titles[code]) == _folded(text)]
        return exact or folded or (loose if _bare(text) == _folded(text) else [])

    def search(self, text: str, among: Codes | None = None) -> Mask:
        """Marks those whose id or title holds every word of the text, or else comes near.

        With `among`, a typo is forgiven as soon as none of those matches exactly.
        """
        texts = self.texts
        if among is None:
            return marks(texts.search(text), len(self))
        codes = set(among.tolist())
        found = matching(text, lambda w: texts.holding(w) & codes, lambda w: texts.near(w) & codes)
        return marks(found, len(self))

    @cached_property
    def _by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def _by_bare_title(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for code, title in enumerate(self.titles):
            index[_bare(title)].append(code)
        return dict(index)

    @cached_property
    def texts(self) -> Texts:
        pairs = zip(self.titles, self.ids, strict=True)
        return Texts(name if title == name else f"{title} {name}" for title, name in pairs)

    def _near(self, text: str) -> list[int]:
        wanted = _bare(text)
        holding = np.flatnonzero(self.search(wanted)).tolist() if wanted else []
        holding.sort(key=lambda code: len(self.titles[code]))
        index = self._by_bare_title if self.kind == "item" else {}
        if not index:
            index = {name.casefold(): [code] for name, code in self._by_id.items()}
        compared = sorted(index, key=lambda name: name[:2] != wanted[:2])[:_COMPARED]
        close = [index[name][0] for name in difflib.get_close_matches(wanted, compared)]
        return list(dict.fromkeys(holding + close))[:_SUGGESTIONS]

    def _described(self, code: int) -> str:
        name, title = self.ids[code], self.titles[code]
        return repr(name) if name == title else f"{title!r} (id {name})"


def marks(codes: set[int], size: int) -> Mask:
    marked = np.zeros(size, np.bool_)
    marked[np.fromiter(codes, np.int64, len(codes))] = True
    return marked


def several(names: Id | Iterable[Id]) -> list[str]:
    """One id, or many: a lone string must not be taken letter by letter."""
    if isinstance(names, str) or not hasattr(names, "__iter__"):
        return [str(names)]
    return list(map(str, names))


def _folded(title: str) -> str:
    """MovieLens writes "The Matrix (1999)" as "Matrix, The (1999)"."""
    return re.sub(r"^(.+), (the|an|a)(?= \(|$)", r"\2 \1", title.casefold().strip())


def _bare(title: str) -> str:
    return re.sub(r" \(\d{4}\)$", "", _folded(title))
