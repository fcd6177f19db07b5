"""Text for a person: counts with their nouns, and users' text made safe for a terminal."""

FORMULA = r"'*(?:[=@\t\r\n＝＠＋－]|[+-](?:$|[^0-9]|[0-9.]+[^0-9.]))"
"""How text begins that a spreadsheet would run, so that CSV output puts an apostrophe before it.

A plain signed number is safe. Text that has such apostrophes already gets one more, so that
removing the first from a cell that matches always gives the text back.
"""

_CONTROLS = dict.fromkeys((*range(32), *range(127, 160), *range(0xDC80, 0xDD00)), "�")
_CONTROLS |= dict.fromkeys(map(ord, "\t\n\r"), " ")


def some(count: int, one: str, many: str = "") -> str:
    """`1 edge`, `1,200 edges`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """One line, with no control character that could move the cursor or start an escape.

    The stray bytes of a file name that is not UTF-8 are replaced too.
    """
    return text.translate(_CONTROLS)
