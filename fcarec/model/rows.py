"""Long results, made a block at a time and column by column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import islice
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")

Block = dict[str, list[Any]]
"""Some rows: the values of each field of their dataclass, and perhaps of other columns."""

_BLOCK_ROWS = 1_000


class Rows(Iterator[T]):
    """An iterator of dataclass rows. A writer takes its blocks, and so never makes the rows."""

    def __init__(self, kind: type[T], blocks: Iterable[Block], shown: Sequence[str] = ()) -> None:
        self.kind = kind
        self.shown = shown  # the keys of each row's `details`
        self._blocks = iter(blocks)
        self._begun: Iterator[T] = iter(())

    def __next__(self) -> T:
        while (row := next(self._begun, None)) is None:
            self._begun = rows_of(self.kind, next(self._blocks))
        return row

    def blocks(self) -> Iterator[Block]:
        """All the rows that have not been taken yet."""
        yield from blocks_of(self.kind, self._begun)
        yield from self._blocks


def rows_of(kind: type[T], block: Block) -> Iterator[T]:
    """Each row gets `details` of its own, which in a block may be shared.

    The fields are set at once. A frozen dataclass's `__init__` sets them one by one, and takes
    nearly twice as long, which a million rows feel.
    """
    names = tuple(kind.__dataclass_fields__)  # type: ignore[attr-defined]
    columns = [map(dict, block[name]) if name == "details" else block[name] for name in names]
    for values in zip(*columns, strict=True):
        row = object.__new__(kind)
        row.__dict__.update(zip(names, values))  # noqa: B905 - of one length, and `strict` is slow
        yield row


def blocks_of(kind: type[Any], rows: Iterable[Any]) -> Iterator[Block]:
    if isinstance(rows, Rows):
        yield from rows.blocks()
        return
    rest = iter(rows)
    while some := list(islice(rest, _BLOCK_ROWS)):
        yield {field.name: list(map(attrgetter(field.name), some)) for field in fields(kind)}
