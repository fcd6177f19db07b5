"""Tables whose rows are split in Python, and handed to DuckDB as a cell file.

A cell file has a line for each row and `CELL` between its cells. It has no quoting, since the
characters that would need any are escaped, so there is only one way to read it.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from fcarec.readers.table import Row, Scan, Table, pattern, scratch_file
from fcarec.store.draft import Draft
from fcarec.store.statements import literal, statement

CELL = "\x1f"
# Unicode reserves these for use inside a program.
ESCAPES = {"\n": "\ufdd0", "\r": "\ufdd1", CELL: "\ufdd2"}
FLAW = "\ufdd3"  # starts a line that could not be split

_ESCAPE = str.maketrans(ESCAPES)
_UNESCAPE = str.maketrans({code: plain for plain, code in ESCAPES.items()})
_WATCHED = (*ESCAPES.values(), FLAW, "+", "#", " ", "\t")
_NOT_STRUCTURE = bytes(byte for byte in range(256) if chr(byte) not in ("\n", CELL))
_BATCH = 20_000


class CellTable(Table):
    def __init__(
        self,
        draft: Draft,
        name: str,
        format: str,
        rows: Callable[[], Iterator[Row]],
        *,
        named: bool = False,
        unit: str = "row",
    ) -> None:
        super().__init__(draft, name, format)
        self._rows, self.named, self.unit = rows, named, unit
        self._files: dict[int | None, CellFile] = {}

    def rows(self) -> Iterator[Row]:
        return self._rows()

    def scan(self, header: Row | None, width: int) -> Scan:
        if (line := header.line if header else None) not in self._files:
            self._files[line] = write_cells(self.draft, self._blocks(header))
        return self._files[line].scan(width)

    def release(self) -> None:
        self._rows = lambda: iter(())
        while self._files:
            self._files.popitem()[1].path.unlink()

    def _blocks(self, header: Row | None) -> Iterator[str]:
        lines = (FLAW * bool(row.flaw) + line_of(row.cells) for row in self.below(header))
        return blocks_of(lines)


def derived(table: Table, rows: Callable[[], Iterator[Row]], *, named: bool) -> CellTable:
    """Other rows made from a table's, which keep its name and its line numbers."""
    return CellTable(table.draft, table.name, table.format, rows, named=named, unit=table.unit)


def line_of(cells: Sequence[str]) -> str:
    line = CELL.join(cells)
    if "\n" in line or "\r" in line or line.count(CELL) >= len(cells):
        line = CELL.join(cell.translate(_ESCAPE) for cell in cells)
    return line or CELL  # DuckDB would skip an empty line


def cells_of(line: str) -> list[str]:
    cells = line.removeprefix(FLAW).split(CELL)
    return cells if line.isascii() else [cell.translate(_UNESCAPE) for cell in cells]


def blocks_of(lines: Iterable[str]) -> Iterator[str]:
    rest = iter(lines)
    while batch := list(islice(rest, _BATCH)):
        yield "\n".join(batch) + "\n"


@dataclass(frozen=True)
class CellFile:
    path: Path
    narrowest: int
    widest: int
    holds: frozenset[str]  # those of `_WATCHED` that it has
    is_ascii: bool

    def scan(self, width: int) -> Scan:
        count = max(width, self.widest, 2)  # with one column, an empty line would be a row
        columns = ", ".join(f"c{at}: 'VARCHAR'" for at in range(count))
        source = statement("read/cells").format(
            path=pattern(self.path), columns="{" + columns + "}"
        )
        flaws = [f"prefix(c0, {literal(FLAW)})"] * (FLAW in self.holds)
        if self.widest > width:
            extra = ", ".join(f"c{at}" for at in range(width, self.widest))
            flaws.append(f"trim(concat({extra})) != ''")
        texts = [self._unescaped(f"nullif(c{at}, '')") for at in range(width)]
        lacks = {"+", "#"} - self.holds | ({"\n"} if ESCAPES["\n"] not in self.holds else set())
        is_flawed = f"({' OR '.join(flaws) or 'false'})"
        is_clean = self.is_ascii and self.holds.isdisjoint(" \t")
        return Scan(source, texts, is_flawed, {}, self.narrowest < width, "".join(lacks), is_clean)

    def _unescaped(self, text: str) -> str:
        for plain, code in ESCAPES.items():
            if code in self.holds:
                text = f"replace({text}, {literal(code)}, chr({ord(plain)}))"
        return text


def write_cells(draft: Draft, blocks: Iterable[str]) -> CellFile:
    """Each block is whole lines of a cell file."""
    path, holds, widths, is_ascii = scratch_file(draft), set[str](), set[int](), True
    with path.open("wb") as file:
        for block in filter(None, blocks):
            file.write(data := block.encode(errors="replace"))
            holds.update(mark for mark in _WATCHED if mark in block)
            widths |= _widths(data)
            is_ascii &= block.isascii()
    narrowest, widest = min(widths, default=0), max(widths, default=0)
    return CellFile(path, narrowest, widest, frozenset(holds), is_ascii)


def _widths(lines: bytes) -> set[int]:
    marks = lines.translate(None, _NOT_STRUCTURE)
    first = marks[: marks.index(b"\n") + 1]
    if marks == first * (len(marks) // len(first)):  # as is usual, and quick to see
        return {len(first)}
    return {len(line) + 1 for line in marks[:-1].split(b"\n")}


def scan_rows(draft: Draft, rows: Iterable[Sequence[str]], width: int) -> Scan:
    return write_cells(draft, blocks_of(map(line_of, rows))).scan(width)
