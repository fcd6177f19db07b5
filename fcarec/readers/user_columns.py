"""Which columns of a file of users describe groups of people. All others may single one out."""

import re
from collections.abc import Sequence

from fcarec.readers import names
from fcarec.readers.plan import Plan
from fcarec.readers.table import column
from fcarec.readers.values import NO, YES, is_number, is_time, mostly

_GROUP_WORDS = names.word_set(
    "age gender sex occupation profession job education income salary marital household kids "
    "children country region state province county city town language locale segment tier plan "
    "level type group club category class cohort channel status interests tags industry size year "
    "alter geschlecht land stadt ort beruf pays ville"
)
_PERSONAL_WORDS = names.word_set(
    "name names surname forename firstname lastname fullname nickname username login first last "
    "middle given family initials vorname nachname nom prenom nombre apellido cognome nome naam "
    "mail email phone telephone mobile cell tel fax telefon handy address addr street strasse "
    "adresse house zip zipcode postcode postal plz birth birthday birthdate dob born geburtstag "
    "geburtsdatum iban bic swift bank account routing sort card ssn passport licence license tax "
    "vat ip password token note notes comment comments contact latitude longitude lat lon lng"
)
# These make a heading personal even beside a word for a group, as in `household address`.
_ALWAYS_PERSONAL = {"address", "street", "phone", "mobile", "iban", "surname", "first", "last"}
_PERSONAL_VALUE = re.compile(
    r"\S+@\S+|https?://.*|\d{1,3}(\.\d{1,3}){3}"  # an e-mail address, a link, an IP address
    r"|[A-Z]{2} ?\d\d[ \dA-Z]{8,}|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}"  # an IBAN, a postcode
    r"|(?i:\d+\w?,? .*\b(st|street|rd|road|ave|avenue|lane|ln|drive|dr|way|blvd|rue|court)\b.*)"
    r"|(?i:.*(stra(ss|ß)e|str\.|weg|gasse|platz) \d+\w?)"
)
_LONG_NUMBER = re.compile(r"[+(]?(\d[-./ ()]*){7,}")  # a phone, card or account number
_FEW = 10
_MOST_GROUPS = 50  # in a column whose heading says nothing; first names come in more


def keeps(plan: Plan, at: int, parting: str) -> bool:
    """`parting` is the regular expression that parts a cell's values."""
    if is_personal(plan, at):
        return False
    scan = plan.scan()
    fill = {"source": scan.source, "cell": scan.texts[at]}
    ((count, groups, alone),) = plan.draft.rows("read/group_sizes", fill, parting=parting)
    if count < _FEW and plan.earlier and at not in plan.earlier.new:
        return at in plan.earlier.kept  # too few to judge by
    if _GROUP_WORDS.intersection(names.words(plan.headings[at])):
        is_measure = mostly(is_number, column(plan.sample, at))
        return bool(count < _FEW or 5 * groups <= 4 * count or is_measure)
    least_size = min(5, max(2, count / 4))
    return bool(0 < groups <= min(_MOST_GROUPS, count / least_size) and 2 * alone <= groups)


def is_personal(plan: Plan, at: int) -> bool:
    """By its values, or by its heading unless the values are only yes and no."""
    values, words = column(plan.sample, at), set(names.words(plan.headings[at]))
    if values and {value.lower() for value in values} <= YES | NO:
        return False
    is_money = bool(words & {"income", "salary"})
    shown = sum(
        bool(_PERSONAL_VALUE.fullmatch(value) or (not is_money and _is_dated_or_long(value)))
        for value in values
    )
    if 4 * shown > len(values) or words & _ALWAYS_PERSONAL:
        return True
    if words & _GROUP_WORDS:
        return False
    return bool(words & _PERSONAL_WORDS) or _is_echoed(plan, at)


def _is_dated_or_long(value: str) -> bool:
    is_date = is_time(value) and bool(re.search(r"\d{4}|\d[./-]\d+[./-]\d", value))
    return bool(_LONG_NUMBER.fullmatch(value)) or (is_date and not is_number(value))


def _is_echoed(plan: Plan, at: int) -> bool:
    """Whether its values turn up in the same rows' e-mail addresses, as names do."""

    def is_in_address(cells: Sequence[str]) -> bool:
        mailboxes = [cell.lower().partition("@")[0] for cell in cells if "@" in cell]
        first = "".join(cells[at : at + 1]).lower().partition(" ")[0]
        return len(first) > 2 and any(first in mailbox for mailbox in mailboxes)

    return 2 * sum(is_in_address(row.cells) for row in plan.sample) > len(plan.sample)
