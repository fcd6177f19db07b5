"""The catalogue: every column of the files of items, as it was given."""

import re
from dataclasses import dataclass
from functools import cached_property

from fcarec.arrays.amounts import amounts
from fcarec.arrays.csr import Floats
from fcarec.errors import UnknownError
from fcarec.store.draft import Draft
from fcarec.store.file import Store

_STOCK = re.compile(
    r"(in|outof)?stock(s|ed|level|status|qty)?|inventory|availab\w+|quantity|qty|on ?hand"
    r"|sold ?out|(units|items) left|active|enabled|published$|discontinued"
    r"|(lager)?bestand|lager|verfügbar\w*|voorraad|existencias|disponib\w+|estoque"
)
STOCK_WORDS = r"(?i)(in|out[ _-]?of)[ _-]?stock|sold[ _-]?out"
"""Values that make a column one of stock, whatever its heading."""

_OFFER = re.compile(
    r"(unit|list|sale|retail)?prices?|cost|msrp|rrp|margin|profit|discount|preis|prix|precio"
    r"|(image)?urls?|uri|(perma)?links?|href|images?|img|photos?|pictures?|thumb(nail)?s?"
)
_GROUPING = re.compile(r"\b(band|tier|range|class|group|category|type|ingredients?|year|date)\b")


def is_offer(heading: str) -> bool:
    """Whether a column is about selling an item, such as its price, stock, link or image.

    These change from day to day and describe no taste, so they are not attributes.
    """
    return _is_named(_STOCK, heading) or _is_named(_OFFER, heading)


def _is_named(names: re.Pattern[str], heading: str) -> bool:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()
    words = " ".join(re.findall(r"[^\W_]+", parted))
    return bool(re.search(rf"\b(?:{names.pattern})\b", words)) and not _GROUPING.search(words)


def take_feed(draft: Draft, table: str) -> int:
    """Merge one file's cells, and return how many items lose their stock by being left out."""
    draft.rows("catalogue/feed", {"table": table})
    columns = draft.rows("catalogue/feed_columns", stock_words=STOCK_WORDS)
    stock = [name for name, by_values in columns if by_values or _is_named(_STOCK, name)]
    draft.rows("catalogue/unlisted", stock=stock)
    draft.rows("catalogue/next_catalogue")
    draft.adopt("catalogue")
    return int(draft.rows("catalogue/count_unlisted")[0][0])


@dataclass(frozen=True)
class Column:
    name: str
    texts: list[str | None]  # by item code
    decimal_comma: bool = False  # as the catalogue's prices show

    @cached_property
    def is_stock(self) -> bool:
        """In such a column, an item without a value was left out of the last feed."""
        by_values = (re.fullmatch(STOCK_WORDS, text) for text in set(self.texts) if text)
        return _is_named(_STOCK, self.name) or any(by_values)

    @cached_property
    def numbers(self) -> Floats:
        """NaN where there is none."""
        return amounts(self.texts, decimal_comma=self.decimal_comma, counts=self.is_stock)


class Catalogue:
    """Reads one column at a time. Item attributes that have no column of their name count too."""

    def __init__(self, store: Store, items: int) -> None:
        self._store = store
        self._items = items
        self._columns: dict[str, Column] = {}

    @cached_property
    def _sources(self) -> dict[str, bool]:
        """Each name, and whether it is a column of the catalogue rather than an attribute."""
        rows = self._store.rows("catalogue/names")
        given = {_plain(name) for name, is_given in rows if is_given}
        return {name: is_given for name, is_given in rows if is_given or _plain(name) not in given}

    @cached_property
    def _has_decimal_comma(self) -> bool:
        offers = list(filter(is_offer, self._sources))
        return bool(self._store.rows("catalogue/has_decimal_comma", names=offers)[0][0])

    @property
    def names(self) -> list[str]:
        return list(self._sources)

    def column(self, name: str) -> Column:
        """By its name in any letter case, singular or plural."""
        if name not in self._sources:
            name = self._named_like(name)
        if name not in self._columns:
            query = "catalogue/cells" if self._sources[name] else "catalogue/attribute_cells"
            cells = dict(self._store.rows(query, name=name))
            texts = list(map(cells.get, range(self._items)))
            self._columns[name] = Column(name, texts, self._has_decimal_comma)
        return self._columns[name]

    def _named_like(self, name: str) -> str:
        for known in self._sources:
            if _plain(known) == _plain(name):
                return known
        hint = "Columns come from `fcarec import --items FILE`."
        hint = f"The columns are {', '.join(self.names)}." if self.names else hint
        raise UnknownError(f"The catalogue has no column {name!r}.", hint, self.names)


def _plain(name: str) -> str:
    return re.sub(r"(ies|y|s)$", "", re.sub(r"[\s_-]+", " ", name.strip().casefold()))
