"""The one parser of delimited text. It turns lines of text into the lines of a cell file.

Line n of the text becomes line n of the result: a row that spans several is followed by empty ones.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fcarec.errors import option
from fcarec.readers.cells import CELL, ESCAPES, FLAW

if TYPE_CHECKING:
    from _csv import Reader


_BLOCK = 2**18
_LINE_END = re.compile(r"\r\n?|\n")
_BREAKS = str.maketrans({end: ESCAPES[end] for end in "\r\n"})


def stray_quote() -> str:
    return f"a quotation mark is out of place ({option('quotes', False)} takes them as plain text)"


def blocks_in(text: str, start: int = 0) -> Iterator[str]:
    """Whole lines, each with its line end."""
    while start < len(text):
        found = _LINE_END.search(text, start + _BLOCK)
        block = text[start : found.end() if found else None]
        start += len(block)
        yield block if block.endswith(("\n", "\r")) else block + "\n"


def after_lines(text: str, count: int) -> int:
    """Where the text goes on after so many lines."""
    start = 0
    for _ in range(count):
        if not (found := _LINE_END.search(text, start)):
            return len(text)
        start = found.end()
    return start


def split(blocks: Iterable[str], separator: str, *, quotes: bool = True) -> Iterator[str]:
    rest = (block if separator == CELL else block.replace(CELL, ESCAPES[CELL]) for block in blocks)
    for block in rest:
        if quotes and len(separator) == 1 and '"' in block:
            yield _a_row_a_line(block, separator) or _with_quotes(_lines(block), rest, separator)
        else:
            yield _without_quotes(block, separator)


def _without_quotes(block: str, separator: str) -> str:
    if "\r" in block:
        block = block.replace("\r\n", "\n").replace("\r", "\n")
    if separator == " ":  # any run of them
        return "\n".join(CELL.join(line.split()) for line in block.split("\n"))
    return block.replace(separator, CELL)


def _a_row_a_line(block: str, separator: str) -> str | None:
    """The usual block, in which only the lines with quotes need the csv module.

    None if a quotation is still open at the end of a line, or is out of place.
    """
    lines = _without_quotes(block, separator).split("\n") if separator != " " else []
    quoted = [at for at, line in enumerate(lines) if '"' in line]
    rows = _rows((lines[at].replace(CELL, separator) for at in quoted), separator)
    try:
        for at, cells in zip(quoted, rows, strict=True):
            lines[at] = CELL.join(cells)
    except (csv.Error, ValueError):
        return None
    return "\n".join(lines)


def _rows(lines: Iterable[str], separator: str) -> "Reader":
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)


def _lines(block: str) -> list[str]:
    return io.StringIO(block, newline="").readlines()


def _with_quotes(lines: list[str], rest: Iterator[str], separator: str) -> str:
    """A stray quotation mark spoils only its own row. An open one takes more lines from `rest`."""
    padded = re.compile(f'" +(?=[{re.escape(separator)}\\r\\n])')
    done: list[str] = []
    while len(done) < len(lines):
        stop = _read_until_error(lines, done, separator)
        if (at := len(done)) == len(lines):
            break
        if stop == len(lines) and (more := next(rest, "")):
            lines += _lines(more)
        elif (trimmed := padded.sub('"', lines[stop - 1])) != lines[stop - 1]:
            lines[stop - 1] = trimmed  # the csv module takes no space after a closing quote
        else:
            done.append(FLAW + _without_quotes(lines[at], separator).rstrip("\n"))
    return "\n".join(done) + "\n"


def _read_until_error(lines: list[str], done: list[str], separator: str) -> int:
    """Add rows to `done`, and return the number of the last line that was looked at."""
    start = len(done)
    source = map(lines.__getitem__, range(start, len(lines)))
    reader = _rows(source, separator)
    try:
        for cells in reader:
            line = CELL.join(cells)
            if spanned := start + reader.line_num - len(done) - 1:
                done += [line.translate(_BREAKS), *[""] * spanned]
            else:
                done.append(line)
    except csv.Error:
        pass
    return start + reader.line_num
