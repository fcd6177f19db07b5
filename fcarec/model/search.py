"""Search by words, in any order, letter case or accents, and forgiving a typo in each word."""

import re
import unicodedata
from collections.abc import Callable, Iterable

Finder = Callable[[str], set[int]]
"""Gives the rows that match one word."""

_FORGIVEN_LETTERS = 4  # a shorter word is one typo away from too many others
_ACCENTS = re.compile("[\u0300-\u036f]")


def folded(text: str) -> str:
    """In lower case and without accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def matching(text: str, holding: Finder, near: Finder) -> set[int]:
    """The rows that hold every word. If there are none, those that do with the fewest typos."""
    words = list(dict.fromkeys(folded(text).split())) or [""]
    exact = list(map(holding, words))
    if found := set.intersection(*exact):
        return found
    found = set.intersection(*(rows | near(word) for word, rows in zip(words, exact, strict=True)))
    typos = {row: sum(row not in rows for rows in exact) for row in found}
    fewest = min(typos.values(), default=0)
    return {row for row, count in typos.items() if count == fewest}


class Texts:
    """Texts to search. Each method gives positions in the list."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(map(folded, texts))

    def search(self, text: str) -> set[int]:
        return matching(text, self.holding, self.near)

    def holding(self, word: str) -> set[int]:
        return {row for row, text in enumerate(self._texts) if word in text}

    def starting(self, word: str) -> set[int]:
        """Those in which a word starts like this: "male" does not find "female"."""
        return self._with_pattern(re.escape(word), self.holding(word))

    def near(self, word: str) -> set[int]:
        """Those with this word but for one letter or one swap; else with a word that starts so."""
        if sum(map(str.isalpha, word)) < _FORGIVEN_LETTERS or any(map(str.isdigit, word)):
            return set()
        middle = len(word) // 2  # a typo leaves one side of this letter whole
        rows = self.holding(word[:middle]) | self.holding(word[middle + 1 :])
        typos = "|".join(_one_typo_from(word))
        starts = self._with_pattern(typos, rows)
        return self._with_pattern(rf"(?:{typos})s?\b", starts) or starts

    def _with_pattern(self, pattern: str, rows: set[int]) -> set[int]:
        if not rows:
            return rows
        search = re.compile(rf"(?<![^\W_])(?:{pattern})").search
        return {row for row in rows if search(self._texts[row])}


def _one_typo_from(word: str) -> Iterable[str]:
    """Patterns for a wrong or spare letter, a missing one, and two that are swapped."""
    for at in range(len(word)):
        before, letter, after = map(re.escape, (word[:at], word[at], word[at + 1 :]))
        yield rf"{before}\S?{after}"
        yield f"{before}.{letter}{after}"
        if after:
            yield before + re.escape(word[at + 1] + word[at] + word[at + 2 :])
