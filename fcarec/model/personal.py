"""Whether a column about users may single a person out."""

import re
from collections.abc import Sequence

from fcarec.model.headings import word_set, words
from fcarec.model.person_names import are_names
from fcarec.model.values import NO, YES, is_number, is_time

GROUP_WORDS = word_set(
    "age gender sex occupation profession job education income salary marital household kids "
    "children country region state province county city town language locale segment tier plan "
    "level type group club category class cohort channel status interests tags industry size year "
    "alter geschlecht land stadt ort beruf pays ville"
)
# Places are often named after people.
_PLACE_WORDS = word_set("country region state province county city town stadt ort ville")
_PERSONAL_WORDS = word_set(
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
    r"|(?i:\d+\w?,? .*\b(st|street|rd|road|ave|avenue|lane|ln|drive|dr|way|blvd|rue|court|ct"
    r"|close|place|crescent|terrace|square|gardens|grove|row|hill|boulevard|highway)\b.*)"
    r"|(?i:(via|calle|rua|avenida) .* \d+\w?|p\.? ?o\.? box \d+)"
    r"|(?i:.*(stra(ss|ß)e|str\.|weg|gasse|platz|allee|straat|laan|gatan) \d+\w?)"
)
_LONG_NUMBER = re.compile(r"[+(]?(\d[-./ ()]*){7,}")  # a phone, card or account number


def singles_out(heading: str, values: Sequence[str]) -> bool:
    """By its values, or by its heading unless the values are only yes and no."""
    said = set(words(heading))
    if values and {value.lower() for value in values} <= YES | NO:
        return False
    is_money = bool(said & {"income", "salary"})
    shown = sum(
        bool(_PERSONAL_VALUE.fullmatch(value) or (not is_money and _is_dated_or_long(value)))
        for value in values
    )
    if 4 * shown > len(values) or said & _ALWAYS_PERSONAL:
        return True
    if are_names(values, share=0.6 if said & _PLACE_WORDS else 0.25):
        return True
    is_compound = any(word.endswith(("name", "adresse")) for word in said)  # as in Kundenname
    return bool((is_compound or said & _PERSONAL_WORDS) and not said & GROUP_WORDS)


def _is_dated_or_long(value: str) -> bool:
    is_date = is_time(value) and bool(re.search(r"\d{4}|\d[./-]\d+[./-]\d", value))
    return bool(_LONG_NUMBER.fullmatch(value)) or (is_date and not is_number(value))
