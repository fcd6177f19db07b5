"""The catalogue as a formal context: items by their attribute values and their titles' words."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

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
    having = defaultdict(list)
    for item, title in enumerate(titles):
        for word in words_of(title):
            having[word].append(item)
    words = [word for word, items in having.items() if len(items) > 1]
    by_value = attributes.rows.transposed
    by_value = by_value.keep(by_value.indices < len(titles))
    shared = np.flatnonzero(by_value.sizes > 1)
    labels = [(WORD, word) for word in words] + [attributes.labels[at] for at in shared.tolist()]
    by_word = Csr.from_rows((having[word] for word in words), len(titles))
    return Attributes.of_holders(labels, Csr.stacked([by_word, by_value.take(shared)]))
