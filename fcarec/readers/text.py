"""Delimited text: its encoding, its separator and its rows."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.readers.cells import CELL, FLAW, CellTable, cells_of
from fcarec.readers.split import after_lines, blocks_in, split, stray_quote
from fcarec.readers.table import SAMPLE, Row
from fcarec.store.draft import Draft

log = logging.getLogger(__name__)

GUESSED_ENCODING = "Windows-1252"

_SEPARATORS = {"::": "'::'", "\t": "tabs", ";": "semicolons", ",": "commas", "|": "'|'"}
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": GUESSED_ENCODING}
_NO_SEPARATOR = "\ufdd4"


def decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    hint = f"If it is text, name its encoding with {option('encoding')} (cp1251, shift_jis...)."
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError as error:
            raise InputError(f"{name} is not in {encoding}: {error}.", hint) from None
    import charset_normalizer  # slow to load, and most commands read no text

    # Sampling one character turns off the judging of how text looks, by which sound UTF-8 with
    # symbols or rare ideographs can lose to cp1252.
    best = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False
    ).best()
    if best is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252.", hint)
    if best.encoding == "cp1252":  # as almost any bytes could be
        hint = f"If names look wrong, give its encoding with {option('encoding')}."
        log.info("%s is not UTF-8. %s", name, hint)
    return str(best), _ENCODINGS[best.encoding]


class TextTable(CellTable):
    separator: str

    def __init__(
        self, draft: Draft, name: str, text: str, encoding: str, options: ImportOptions
    ) -> None:
        self._text, self._quotes, self.encoding = text, options.quotes, encoding
        self._skipped = options.skip_lines or 0
        start = after_lines(text, self._skipped)
        told = re.match(r'"?sep=(.)"?[\r\n]', text[start : start + 9])  # Excel's way to say it
        self._skipped += bool(told)
        self._is_wrapped = False
        self.separator = options.delimiter() or (told[1] if told else self._find_separator())
        between = (_SEPARATORS | {" ": "spaces"}).get(self.separator, repr(self.separator))
        described = f"{encoding} text, separated by {between}"
        described += ", each line in quotes" * self._is_wrapped
        super().__init__(draft, name, described, self._split_rows, unit="line")

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered, and not split into cells."""
        whole = split(self._source(), _NO_SEPARATOR, quotes=False)
        return enumerate(_lines_in(whole), self._skipped + 1)

    def release(self) -> None:
        super().release()
        self._text = ""

    def _split_rows(self) -> Iterator[Row]:
        for number, line in enumerate(_lines_in(self._split(self.separator)), self._skipped + 1):
            if line:
                yield Row(number, cells_of(line), stray_quote() if line[0] == FLAW else "")

    def _blocks(self, header: Row | None) -> Iterator[str]:
        above = header.line - self._skipped if header else 0
        for block in self._split(self.separator):
            if above:
                *dropped, block = block.split("\n", above)
                above -= len(dropped)
            yield block

    def _source(self) -> Iterator[str]:
        return blocks_in(self._text, after_lines(self._text, self._skipped))

    def _split(self, separator: str) -> Iterator[str]:
        blocks = split(self._source(), _NO_SEPARATOR) if self._is_wrapped else self._source()
        return split(blocks, separator, quotes=self._quotes)

    def _find_separator(self) -> str:
        """The one that gives the most lines one width; spaces only where there is no other."""
        # A spreadsheet that had each line in one cell saves the whole line in quotes.
        for is_wrapped in (False, self._quotes):
            self._is_wrapped = is_wrapped
            fits = {separator: self._fit(separator) for separator in _SEPARATORS}
            if any(fits[best := max(fits, key=fits.__getitem__)]):
                return best
        self._is_wrapped = False
        return " " if any(self._fit(" ")) else ","

    def _fit(self, separator: str) -> tuple[int, bool, int]:
        """How well the lines agree; then, since commas and bars also occur in values, how wide."""
        if separator not in self._text[: after_lines(self._text, self._skipped + SAMPLE)]:
            return 0, False, 0
        lines = islice(_lines_in(self._split(separator)), SAMPLE)
        widths = Counter(line.count(CELL) + 1 for line in lines if not line.startswith(FLAW))
        del widths[1]
        if not widths:
            return 0, False, 0
        ((width, count),) = widths.most_common(1)
        # Lines that it splits at all count too, since baskets have no one width.
        return count + widths.total(), separator not in ",|", width


def _lines_in(blocks: Iterator[str]) -> Iterator[str]:
    return chain.from_iterable(block[:-1].split("\n") for block in blocks)
