"""What people call their columns, and finding a column by its name or number."""

from collections.abc import Sequence

from fcarec.errors import InputError
from fcarec.model.headings import plain as plain
from fcarec.model.headings import without_type as without_type
from fcarec.model.headings import word_set as word_set
from fcarec.model.headings import words as words
from fcarec.model.importing import Column, ImportOptions

_ID = ("id", "no", "nr", "num", "number", "nummer", "code", "key", "ref", "idx")
_PEOPLE = (
    "user customer cust client member person reader reviewer rater visitor buyer shopper "
    "listener viewer player profile household patron borrower kunde kunden benutzer nutzer "
    "usuario cliente utilisateur"
)
_THINGS = (
    "item product prod movie film book article artist song track joke game anime place venue "
    "business recipe video listing stock artikel produkt produit producto articulo"
)
_ORDERS = "order invoice basket transaction receipt cart bill session rechnung bestellung"
_OCCASIONS = _ORDERS + " purchase sale sales sold trans txn rating review event visit loan rental"
_EMAILS = word_set("email emailaddress billingemail emailbilling") | word_set(_PEOPLE, "email")
SKUS = word_set("sku lineitemsku variantsku productsku itemsku")
TALLIES = word_set("count plays playcount listens listencount views clicks")


def _counts_of(undone: str) -> set[str]:
    return word_set(undone, "qty", "quantity") | word_set("qty quantity", *undone.split())


# For each role, sets of names from the surest to the least sure.
ROLES = {
    "user": [
        word_set(_PEOPLE, *_ID) | word_set("uid customeruserid buyeruserid"),
        word_set(_PEOPLE) | word_set("users userpseudoid"),
        _EMAILS,
        word_set(_PEOPLE, "username"),
        word_set(_PEOPLE, "name") | {"object"},
    ],
    "item": [
        word_set(_THINGS, *_ID) | word_set("iid aid asin isbn artikelnummer"),
        SKUS,
        word_set(_THINGS) - {"stock"} | word_set("items products articles"),
        word_set(_THINGS, "name", "title", "description")
        | word_set("title lineitemname attribute"),
    ],
    "rating": [
        word_set("rating ratings bewertung") | word_set("user book movie my star review", "rating"),
        word_set("stars score overall vote grade reviewscore"),
    ],
    "time": [
        word_set("timestamp datetime ts unixtime unixreviewtime eventtime")
        | word_set(_OCCASIONS, "date", "dt", "datetime", "timestamp", "ts"),
        word_set("date dt datum fecha day when tdat daterated datecreated dateordered datesold")
        | word_set("created rated purchased ordered watched viewed sold occurred", "at", "on"),
        word_set(_OCCASIONS, "time") | word_set("time createddate bestelldatum rechnungsdatum"),
        word_set("originaltimestamp"),
        word_set("receivedat"),
    ],
    "step": [word_set("step timestep seq sequence orderseq ordersequence visitnumber visitno")],
    "order": [
        {"orderid"},
        word_set(_ORDERS, *_ID)
        | word_set("tid bestellnummer rechnungsnummer amazonorderid incrementid"),
        word_set(_ORDERS),
    ],
    "quantity": [
        word_set("quantity qty units menge anzahl cantidad quantite lineitemquantity itemquantity"),
        word_set("item product line lineitem order ordered net", "qty", "quantity")
        | word_set("qty quantity units", "ordered", "purchased", "sold"),
        TALLIES,
    ],
    "event": [
        word_set("event action behavior behaviour interaction activity", "type", "name", "")
        | word_set("feedbacktype useraction"),
        word_set("event action behavior behaviour interaction activity", "kind", "code", "action"),
    ],
    "title": [
        word_set(_THINGS, "title") | {"title", "titel"},
        word_set(_THINGS, "name") | {"lineitemname"},
        word_set(_THINGS, "description") | {"description"} | word_set(_THINGS) - {"stock"},
    ],
    "status": [
        word_set("status") | word_set("order line item return", "status"),
        {"state", "orderstate"},
    ],
    # No option names the rest: they help to read the columns above, or describe the user.
    "line_status": [word_set("status") | word_set("order line item lineitem return", "status")],
    "payment": [word_set("financial payment refund", "status")],
    "type": [word_set("type kind") | word_set("transaction line order record", "type")],
    "cancelled": [
        word_set("cancelled canceled", "", "at", "on", "date") | word_set("iscancelled"),
        word_set("refunded isrefunded"),
    ],
    "returned": [word_set("returned", "", "at", "on", "date") | {"isreturned"}],
    "taken_back": [_counts_of("refunded returned refund return"), _counts_of("cancelled canceled")],
    "amount": [word_set("amount total linetotal sales netsales revenue price unitprice")],
    "country": [{"country"}],
    "clock": [word_set(_OCCASIONS, "time") | word_set("time uhrzeit heure")],
}
WORDED = ("status", "line_status", "payment", "type")
STATES = (*WORDED, "cancelled", "returned", "taken_back")
HELPING = ("country", "clock", "amount", *STATES)
KNOWN = {name for role in ROLES if role not in HELPING for names in ROLES[role] for name in names}
LISTS = word_set("items products articles itemset basket")
PERHAPS_RATING = word_set("value weight rate preference pref points label like liked mark")
PERHAPS_STEP = word_set("order", "number", "no", "num", "nr")
TOTALS = word_set("total totals grandtotal subtotal sum average mean")


def matches(names: Sequence[str], ranks: Sequence[set[str]]) -> list[int]:
    """The columns that have the surest of these names."""
    found = ([at for at, name in enumerate(names) if plain(name) in rank] for rank in ranks)
    return next(filter(None, found), [])


def has(names: Sequence[str], role: str) -> bool:
    return bool(matches(names, ROLES[role]))


def fits(name: str, role: str) -> bool:
    return has([name], role)


def id_sort(name: str) -> str:
    """What a heading says that its ids are: an id, an SKU, an e-mail address, a name, or ''."""
    bare = plain(name)
    sorts = {"SKU": ("sku",), "e-mail address": ("email", "emailaddress"), "id": _ID}
    sorts["name"] = ("name", "title", "description")
    return next((sort for sort, endings in sorts.items() if bare.endswith(endings)), "")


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
