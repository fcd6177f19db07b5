"""Users' text, made safe to put on a terminal."""

_CONTROLS = dict.fromkeys((*range(32), *range(127, 160)), "�")
_CONTROLS |= dict.fromkeys(map(ord, "\t\n\r"), " ")


def printable(text: str) -> str:
    """One line, with no control character that could move the cursor or start an escape."""
    return text.translate(_CONTROLS)
