"""Headings and words, whatever their case and spelling."""

import re
import unicodedata
from functools import lru_cache


def word_set(words: str, *endings: str) -> set[str]:
    """Each word with each ending."""
    return {word + ending for word in words.split() for ending in endings or [""]}


@lru_cache(4096)
def plain(name: str) -> str:
    """A name without case, accents, spaces, punctuation, or a unit in brackets."""
    bare = re.sub(r"(?<=\w)\s*[(\[].*[)\]]$", "", without_type(name.strip()))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare).casefold()))


def without_type(name: str) -> str:
    """RecBole's files have headings such as `class:token_seq`."""
    return re.sub(r":(token|float)(_seq)?$", "", name)


def words(name: str) -> list[str]:
    """The words of `dateOfBirth` or `DATE_OF_BIRTH`, in lower case and without accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", without_type(name)))
    return [plain(word) for word in re.findall(r"[^\W\d_]+", spaced)]
