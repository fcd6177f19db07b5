"""Names for segments: the words that their titles share, else their themes, else their titles."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, groupby

from fcarec.api.names import Names
from fcarec.arrays.terms import words_of
from fcarec.model.concepts import Theme
from fcarec.model.search import folded

_TOKEN = re.compile(r"[^\W_]+(?:['’/-][^\W_]+)*|&")
_ASIDE = re.compile(r"(?<=\S)( \([^()]*\))+$")  # a year, a series or another title
_NUMBERING = frozenset(("vol", "volume", "part", "episode"))
_LONGEST_TITLE = 32
_MOST_COMMON_WORD = 0.3  # a word in more of the catalogue's titles says nothing


def name_of(catalogue: Names, items: Sequence[int], themes: Sequence[Theme], used: set[str]) -> str:
    """A name that is not among those `used`. The items come from the rarest to the commonest."""
    titles = [catalogue.titles[item] for item in items]
    words = _shared_words(catalogue, titles, len(titles) // 2 + 1)
    if " " not in words and (
        half := _shared_words(catalogue, titles, max(2, (len(titles) + 1) // 2))
    ):
        words = half if words else f"{half} and others"
    if words and words.casefold() not in used:
        return words
    # The commonest items may be bestsellers and the rarest obscure, so the middle ones speak.
    middle = [_brief(title) for title in titles[max(len(titles) // 2 - 1, 0) :][:3]]
    values = [theme for theme in themes if 2 * theme.count > theme.of]
    if about := words or ", ".join(_values(values)[:2]):
        return f"{about}, like {middle[0]}"
    return " + ".join(middle) if len(titles) <= 3 else f"{middle[0]} + {middle[1]} + ..."


def _brief(title: str) -> str:
    title = _ASIDE.sub("", title)
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1].rstrip()}…"


def _values(themes: list[Theme]) -> list[str]:
    """Words speak for themselves. A number or a range needs its attribute, and is a last resort."""
    words = [theme.value for theme in themes if theme.value[:1].isalpha()]
    return words or [f"{theme.attribute} {theme.value}" for theme in themes[:1]]


def _shared_words(catalogue: Names, titles: list[str], least: int) -> str:
    """The words of at least so many titles, as the title that has most of them writes them."""
    tokens = [_TOKEN.findall(title) for title in titles]
    counts = Counter(word for title in tokens for word in set(map(str.casefold, title)))
    shared = {word for word, count in counts.items() if count >= least}
    most = max(_MOST_COMMON_WORD * len(catalogue), len(titles))
    telling = {
        word
        for word in shared
        if words_of(word) and not word.isdecimal() and word not in _NUMBERING
        if len(catalogue.texts.starting(folded(word))) <= most
    }
    model = max(tokens, key=lambda title: (len(telling & {*map(str.casefold, title)}), -len(title)))
    name: list[str] = []
    for is_shared, run in groupby(model, lambda token: token.casefold() in shared):
        if is_shared:
            name += _trimmed(list(run), telling - {*map(str.casefold, name)})
    return " ".join(name)


def _trimmed(run: list[str], telling: set[str]) -> list[str]:
    """From the first telling word to the last new one: "Harry Potter and the" loses two."""
    run = list(dropwhile(lambda token: token.casefold() not in telling, run))
    words = [token.casefold() for token in run]
    return run[: max((words.index(word) + 1 for word in telling & {*words}), default=0)]
