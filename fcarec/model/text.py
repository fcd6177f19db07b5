"""Users' text, made safe to put on a terminal."""

_CONTROLS = {code: "\ufffd" for code in (*range(0x20), *range(0x7F, 0xA0))}
_CONTROLS |= dict.fromkeys(map(ord, "\t\n\r"), " ")


def printable(text: str) -> str:
    """One line, with no control character that could move the cursor or start an escape."""
    return text.translate(_CONTROLS)
