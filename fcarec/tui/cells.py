"""What a table's cell can hold, and how each kind fits itself to a width."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from fcarec.model.text import printable

Tint = Literal["plain", "muted", "strong", "accent", "key", "good", "bad", "track"]

_YEAR_AND_ALIAS = re.compile(r"(?<=.)( \([^()]*\))? \(\d{4}\)$")  # its other name, and its year
_BAR_WIDTH = 24
_LEAST_TITLE = 16  # cut any shorter, a title is no longer recognised


@dataclass(frozen=True)
class Span:
    text: str
    tint: Tint = "plain"
    is_title: bool = True  # which is cut in the middle; other text is cut at its end


@dataclass(frozen=True)
class Bar:
    share: float
    tint: Tint = "accent"


@dataclass(frozen=True)
class Titles:
    """The first titles of `total`. Those that do not fit are counted."""

    titles: tuple[str, ...]
    total: int
    nothing: str = ""
    least: int = _LEAST_TITLE  # rather than cut titles shorter than this, fewer are shown

    def __str__(self) -> str:
        """As part of a sentence."""
        rest = self.total - len(self.titles)
        *first, last = (*self.titles, f"{rest:,} more") if rest else self.titles or (self.nothing,)
        return f"{', '.join(first)} and {last}" if first else last


Cell = str | Span | Bar | Titles
Line = list[Span]


def natural_width(cell: Cell) -> int:
    match cell:
        case Bar():
            return _BAR_WIDTH
        case Titles():
            return cell_len(" · ".join(cell.titles) or cell.nothing)
        case Span():
            return cell_len(cell.text)
    return cell_len(cell)


def fitted(cell: Cell, width: int, right: bool = False) -> Line:
    """Cut or pad a cell to exactly `width` columns."""
    match cell:
        case Bar():
            spans = _bar(cell, width)
        case Titles():
            spans = _names(cell, width)
        case Span():
            cut = abridged if cell.is_title and cell.tint != "muted" else clipped
            spans = [Span(cut(cell.text, width), cell.tint)]
        case _:
            spans = [Span(abridged(cell, width))]
    padding = Span(" " * (width - sum(cell_len(span.text) for span in spans)))
    return [padding, *spans] if right else [*spans, padding]


def clipped(text: str, width: int) -> str:
    text = printable(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def joined(remarks: Sequence[str], width: int) -> str:
    """Join as many remarks as fit whole, or else cut the first."""
    lines = (" · ".join(remarks[:count]) for count in range(len(remarks), 0, -1))
    return clipped(next((x for x in lines if cell_len(x) <= width), "".join(remarks[:1])), width)


def without_year(title: str) -> str:
    return _YEAR_AND_ALIAS.sub("", title)


def abridged(title: str, width: int) -> str:
    """Shorten a title by its year, then in the middle, since a series differs at the end."""
    title = printable(title)
    if cell_len(title) > width:
        title = without_year(title)
    if cell_len(title) <= width + 3 or width < _LEAST_TITLE:
        return clipped(title, width)
    end = set_cell_size(title[::-1], width // 2)[::-1]
    _, space, words = end.partition(" ")
    end = words if space and words else end
    return clipped(title, width - cell_len(end)) + end


def wrapped(text: str, width: int, most: int) -> list[str]:
    lines = [line.plain for line in Content(printable(text)).wrap(max(width, 2))]
    if len(lines) > most > 0:
        lines[most - 1] = clipped(" ".join(map(str.strip, lines[most - 1 :])), width)
    return [line.rstrip() for line in lines[: max(most, 0)]]


def _bar(bar: Bar, width: int) -> Line:
    full, half = divmod(round(2 * width * min(max(bar.share, 0), 1)), 2)
    return [Span("━" * full + "╸" * half, bar.tint), Span("┈" * (width - full - half), "track")]


def _names(names: Titles, width: int) -> Line:
    if not names.titles:
        return [Span(clipped(names.nothing, width), "muted")]
    for shown in range(len(names.titles), 0, -1):
        rest = f" +{names.total - shown:,}" if shown < names.total else ""
        titles = names.titles[:shown]
        room = width - len(rest) - 3 * (shown - 1)
        if sum(min(cell_len(title), names.least) for title in titles) <= room:
            break
    if room < 2:
        return [Span(abridged(titles[0], width))]
    spans = []
    for title, own in zip(titles, share_out(room, list(map(cell_len, titles))), strict=True):
        spans += [Span(" · ", "muted"), Span(abridged(title, own))]
    return [*spans[1:], Span(rest, "muted")]


def share_out(room: int, wishes: list[int], weights: list[int] | None = None) -> list[int]:
    """Share out `room` by weight. Nobody gets more than they wish for."""
    weights = weights or [1] * len(wishes)
    shares, left = [0] * len(wishes), sum(weights)
    for place in sorted(range(len(wishes)), key=lambda place: wishes[place] / weights[place]):
        shares[place] = min(wishes[place], room * weights[place] // left)
        room, left = room - shares[place], left - weights[place]
    return shares
