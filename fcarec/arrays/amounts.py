"""Numbers as shops write them: with a currency, thousands marks or a decimal comma."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from fcarec.arrays.csr import Floats

_CURRENCY = r"(?:[A-Z]{3}|[A-Z]{0,2}[^\w\s.,-]|kr\.?)"
_AMOUNT = re.compile(rf"(-?)\s*{_CURRENCY}?\s*(-?[.,]?\d[\d.,' ]*)([eE][-+]?\d+)?\D{{0,4}}")
_DECIMAL_COMMA = re.compile(r",(\d{1,2}|\d{4,})$|\.\d{3},|^-?0,")
_DECIMAL_POINT = re.compile(r"\.(\d{1,2}|\d{4,})$|,\d{3}\.|^-?0\.")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}([.,]\d{3})+")


def amounts(
    texts: Sequence[str | None], *, decimal_comma: bool = False, counts: bool = False
) -> Floats:
    """Each text's number, or NaN.

    1.300 and 1,300 are read by the decimal mark of the other texts, or else by `decimal_comma`.
    Where the numbers are `counts`, both are thousands.
    """
    plain = {text: unicodedata.normalize("NFKC", text).strip() for text in set(texts) if text}
    found = {text: match for text in plain if (match := _AMOUNT.fullmatch(plain[text]))}
    digits = {text: re.sub(r"[' ]", "", match[1] + match[2]) for text, match in found.items()}
    has_point = any(map(_DECIMAL_POINT.search, digits.values()))
    has_comma = any(map(_DECIMAL_COMMA.search, digits.values())) or (
        decimal_comma and not has_point
    )
    values = {
        text: _number(_with_point(digits[text], has_comma, counts) + (match[3] or ""))
        for text, match in found.items()
    }
    return np.array([values.get(text or "", np.nan) for text in texts], np.float64)


def _with_point(digits: str, has_comma: bool, counts: bool) -> str:
    if counts and _THOUSANDS.fullmatch(digits):
        return re.sub(r"[.,]", "", digits)
    if has_comma and not _DECIMAL_POINT.search(digits):
        return digits.replace(".", "").replace(",", ".")
    return digits.replace(",", "")


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan
