"""Text for a person: counts with their nouns, and users' text made safe for a terminal."""

_CONTROLS = dict.fromkeys((*range(32), *range(127, 160)), "�")
_CONTROLS |= dict.fromkeys(map(ord, "\t\n\r"), " ")


def some(count: int, one: str, many: str = "") -> str:
    """`1 edge`, `1,200 edges`."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """One line, with no control character that could move the cursor or start an escape."""
    return text.translate(_CONTROLS)
