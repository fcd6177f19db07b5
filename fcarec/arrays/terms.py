"""The catalogue as a formal context: items by their attribute values and their titles' words."""

import re
from collections import Counter
from collections.abc import Sequence

from fcarec.arrays.attributes import Attributes
from fcarec.arrays.csr import Csr

WORD = "word"
"""The attribute name under which a word of a title is listed."""

_WORD = re.compile(r"\b[^\W\d_]{3,}\b|\b(?:19|20)\d\d\b")
_FILLERS = frozenset(("the", "and", "for", "with", "from", "les", "der", "die", "das", "und"))


def words_of(title: str) -> list[str]:
    """The distinct words of three letters or more, and years, in lower case and in order."""
    return [word for word in dict.fromkeys(_WORD.findall(title.casefold())) if word not in _FILLERS]


def terms_of(attributes: Attributes, titles: Sequence[str]) -> Attributes:
    """Each item's terms: the attribute values and title words that it shares with another item."""
    rows = [
        {attributes.labels[label] for label in attributes.rows.row(item).tolist()}
        | {(WORD, word) for word in words_of(title)}
        for item, title in enumerate(titles)
    ]
    counts = Counter(term for row in rows for term in row)
    labels = sorted(term for term, count in counts.items() if count > 1)
    column = {term: place for place, term in enumerate(labels)}
    coded = (sorted(column[term] for term in row if term in column) for row in rows)
    return Attributes(labels, Csr.from_rows(coded, len(labels)))
