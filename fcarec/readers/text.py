"""Delimited text: its encoding, its separator and its rows."""

import csv
import io
import logging
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from pathlib import Path

import charset_normalizer

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers.table import SAMPLE, Row, Table, scan_text

log = logging.getLogger(__name__)

_SEPARATORS = {"::": "'::'", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "'|'"}
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_START = 1_000_000  # characters in which to look for the separator


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    hint = "If it is text, name its encoding with --encoding (cp1251, shift_jis...)."
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError as error:
            raise InputError(f"{name} is not in {encoding}: {error}.", hint) from None
    # Sampling one character turns off the judging of how text looks, by which sound UTF-8 with
    # symbols or rare ideographs can lose to cp1252.
    best = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.", hint)
    if best.encoding == "cp1252":  # as almost any bytes could be
        log.info("%s is not UTF-8. If names look wrong, give its encoding with --encoding.", name)
    return str(best), _ENCODINGS[best.encoding]


def delimited(name: str, path: Path, encoding: str, options: ImportOptions) -> Table:
    """The table in a UTF-8 file."""
    skip = options.skip_lines or 0
    with path.open(encoding="utf-8", newline="") as file:
        deque(islice(file, skip), maxlen=0)
        start = file.read(_START)
    told = re.match(r'"?sep=(.)"?[\r\n]', start)  # Excel's way to say it
    separator = options.delimiter() or (told[1] if told else _separator(start))
    quote = '"' if options.quotes and len(separator) == 1 else ""

    def lines() -> Iterator[str]:
        with path.open(encoding="utf-8", newline="") as file:
            yield from repeat("", skip + bool(told))  # so that later lines keep their numbers
            yield from islice(file, skip + bool(told), None)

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
    fits = {separator: _fit(start, separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    if any(fits[best]):
        return best
    return " " if any(_fit(start, " ")) else ","


def _fit(start: str, separator: str) -> tuple[int, bool, int]:
    """How well the lines agree; then, since commas and bars also occur in values, how wide."""
    rows = _split(io.StringIO(start, newline=""), separator, '"') if separator in start else ()
    widths = Counter(len(row.cells) for row in islice(rows, SAMPLE) if not row.flaw)
    del widths[1]
    if not widths:
        return 0, False, 0
    ((width, count),) = widths.most_common(1)
    # Lines that it splits at all count too, since baskets have no one width.
    return count + widths.total(), separator not in ",|", width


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
