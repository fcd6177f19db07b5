"""Delimited text: its encoding, its separator and its rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import charset_normalizer

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers.table import SAMPLE, Row, Table, scan_text

_SEPARATORS = {"::": "'::'", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "'|'"}
_START = 1_000_000  # characters in which to look for the separator


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    hint = "If it is text, name its encoding with --encoding (cp1251, shift_jis...)."
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError as error:
            raise InputError(f"{name} is not in {encoding}: {error}.", hint) from None
    best = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.", hint)
    return str(best), best.encoding.replace("_", "-").upper()


def delimited(name: str, path: Path, encoding: str, options: ImportOptions) -> Table:
    """The table in a UTF-8 file."""
    with path.open(encoding="utf-8", newline="") as file:
        start = file.read(_START)
    separator = options.delimiter() or _separator(start)
    quote = '"' if options.quotes and len(separator) == 1 else ""

    def lines() -> Iterator[str]:
        with path.open(encoding="utf-8", newline="") as file:
            yield from file

    def rows() -> Iterator[Row]:
        return _split(lines(), separator, quote)

    def scan(first: Row, width: int) -> str:
        return scan_text(path, width, separator, quote=quote, skip=first.line - 1)

    # DuckDB takes each of several spaces for a separator, and a quote after them for text.
    scannable = "  " not in start if separator == " " else '  "' not in start
    between = (_SEPARATORS | {" ": "spaces"}).get(separator, repr(separator))
    described = f"{encoding} text, separated by {between}"
    return Table(name, described, rows, scan if scannable else None, separator, lines)


def _separator(start: str) -> str:
    """The one that gives the most lines one width; spaces only where there is no other."""
    if told := re.match(r'"?sep=(.)"?\s', start):  # Excel's way to say it
        return told[1]
    agreement = partial(_agreement, start)
    best = max(_SEPARATORS, key=agreement)
    return best if agreement(best) or not agreement(" ") else " "


def _agreement(start: str, separator: str) -> int:
    if separator not in start:
        return 0
    rows = islice(_split(io.StringIO(start, newline=""), separator, '"'), SAMPLE)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1 and not row.flaw)
    # Lines that it splits at all count too, since baskets have no one width.
    return max(widths.values(), default=0) + widths.total() if widths else 0


def _split(lines: Iterable[str], separator: str, quote: str) -> Iterator[Row]:
    source = _Lines(lines)
    for number, line in source:
        if not (text := line.rstrip("\r\n")):
            continue
        if quote and quote in text and len(separator) == 1:
            yield _quoted(number, line, source, separator)
        else:
            yield Row(number, text.split(None if separator == " " else separator))


class _Lines:
    """Numbered lines, some of which can be put back."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = enumerate(lines, 1)
        self.put_back: deque[tuple[int, str]] = deque()

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> tuple[int, str]:
        return self.put_back.popleft() if self.put_back else next(self._lines)


def _quoted(number: int, line: str, source: _Lines, separator: str) -> Row:
    """A row with quotes, which may go on for several lines. A stray one spoils only its own."""
    taken = []

    def lines() -> Iterator[str]:
        yield line
        for following in source:
            taken.append(following)
            yield following[1]

    try:
        cells = next(csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        source.put_back.extendleft(reversed(taken))
        flaw = "a quotation mark is out of place (--no-quotes takes them as plain text)"
        return Row(number, line.rstrip("\r\n").split(separator), flaw)
    return Row(number, cells)
