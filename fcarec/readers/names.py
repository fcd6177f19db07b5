"""What people call their columns, and finding a column by its name or number."""

import re
import unicodedata
from collections.abc import Sequence

from fcarec.errors import InputError
from fcarec.model.importing import Column, ImportOptions


def _names(words: str, *endings: str) -> set[str]:
    return {word + ending for word in words.split() for ending in endings or [""]}


_ID = ("id", "no", "nr", "num", "number", "code", "key", "ref", "idx")
_PEOPLE = (
    "user customer cust client member person reader reviewer rater visitor buyer shopper "
    "listener viewer player profile kunde kunden benutzer nutzer usuario cliente utilisateur "
    "household"
)
_THINGS = (
    "item product prod movie film book article artist song track joke game anime place venue "
    "business recipe video stock artikel produkt produit producto articulo"
)
_ORDERS = "order invoice basket transaction receipt cart bill session rechnung bestellung"

# For each role, sets of names from the surest to the least sure.
ROLES = {
    "user": [
        _names(_PEOPLE, *_ID) | {"uid"},
        _names(_PEOPLE) | {"users"},
        _names(_PEOPLE, "email") | {"email"},
        _names(_PEOPLE, "name") | {"object"},
    ],
    "item": [
        _names(_THINGS, *_ID) | _names("iid sku asin isbn lineitemsku"),
        _names(_THINGS) - {"stock"} | {"items"},
        _names(_THINGS, "name", "title", "description") | _names("title lineitemname attribute"),
    ],
    "rating": [
        _names("rating ratings bewertung") | _names("user book movie my star review", "rating"),
        _names("stars score overall vote grade reviewscore"),
    ],
    "time": [
        _names("timestamp datetime ts unixtime unixreviewtime eventtime")
        | _names(_ORDERS + " purchase rating review event", "date", "datetime", "timestamp"),
        _names("date datum fecha day when tdat daterated")
        | _names("created rated purchased ordered watched", "at", "on"),
        _names(_ORDERS + " purchase rating review", "time") | {"time"},
    ],
    "order": [_names(_ORDERS, *_ID) | {"tid"}, _names(_ORDERS)],
    "quantity": [
        _names("quantity qty units menge anzahl cantidad quantite lineitemquantity"),
        _names("count plays playcount listens listencount views clicks"),
    ],
    "title": [
        _names(_THINGS, "title") | {"title", "titel"},
        _names(_THINGS, "name") | {"lineitemname"},
        _names(_THINGS, "description") | {"description"} | _names(_THINGS) - {"stock"},
    ],
    # No option names these: they help to read the columns above, or describe the user.
    "country": [{"country"}],
    "clock": [_names(_ORDERS + " purchase rating review", "time") | _names("time uhrzeit heure")],
    "status": [
        _names("status") | _names("order line item return", "status"),
        _names("transactiontype type"),
    ],
    "payment": [_names("financial payment refund", "status")],
    "cancelled": [_names("cancelled canceled returned", "", "at", "on", "date")],
    "amount": [_names("amount total linetotal sales revenue price unitprice")],
}
STATES = ("status", "payment", "cancelled")
HELPING = ("country", "clock", "amount", *STATES)
KNOWN = {name for role in ROLES if role not in HELPING for names in ROLES[role] for name in names}
LISTS = _names("items products articles itemset basket")
PERHAPS_RATING = _names("value weight rate preference pref points label like liked mark")


def plain(name: str) -> str:
    """A name without case, accents, spaces, punctuation, or a unit in brackets."""
    bare = re.sub(r"(?<=\w)\s*[(\[].*[)\]]$|:(token|float)$", "", name.strip())
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare).casefold()))


def matches(names: Sequence[str], ranks: Sequence[set[str]]) -> list[int]:
    """The columns that have the surest of these names."""
    found = ([at for at, name in enumerate(names) if plain(name) in rank] for rank in ranks)
    return next(filter(None, found), [])


def fits(name: str, role: str) -> bool:
    return bool(matches([name], ROLES[role]))


def chosen(options: ImportOptions) -> dict[str, Column]:
    """The columns that options give, by role."""
    given = {role: getattr(options, f"{role}_column", None) for role in ROLES}
    return {role: column for role, column in given.items() if column is not None}


def is_none(column: Column | None) -> bool:
    return isinstance(column, str) and column.lower() == "none"


def position(names: Sequence[str], column: Column) -> int | None:
    """Where a column is, given by name or by number from 1."""
    text = str(column).strip()
    if text.isdecimal() and 1 <= int(text) <= len(names):
        return int(text) - 1
    if text in names:
        return names.index(text)
    return next(iter(matches(names, [{plain(text)} - {""}])), None)


def locate(file: str, names: Sequence[str], column: Column) -> int:
    if (found := position(names, column)) is None:
        raise InputError(f"{file} has no column {str(column)!r}.", listing(names))
    return found


def listing(names: Sequence[str]) -> str:
    if not any(names):
        return f"It has no header, and its columns are numbered 1 to {len(names)}."
    more = ", ..." if len(names) > 20 else ""
    return f"Its columns are {', '.join(repr(name[:40]) for name in names[:20])}{more}."


def label(names: Sequence[str], index: int) -> str:
    return names[index] or f"column {index + 1}"
