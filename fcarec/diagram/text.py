"""The layout on a character grid, with box-drawing characters for its edges."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor

from rich.cells import cell_len, set_cell_size

from fcarec.diagram.labels import wrapped
from fcarec.diagram.layout import LayeredGraph, centres, layout
from fcarec.diagram.wires import Bus, sharing, wire
from fcarec.model.hasse import Hasse
from fcarec.model.text import printable

Position = tuple[int, int]
"""A row and a column."""

_UP, _DOWN, _LEFT, _RIGHT = 1, 2, 4, 8
_GLYPHS = " │││─╯╮┤─╰╭├─┴┬┼"  # by the sum of the ways that a wire leaves the cell
_GAP = 2  # between labels, at least
_PORT = 2  # columns for each wire that comes down on a point
_NARROWEST = 10  # rather than cut labels further, the drawing grows past the width
_MOST_LINES = 3
_WIDEST_GAP = 16
_MOST_PADDING = 4  # rows, between two layers


@dataclass(frozen=True)
class NodeText:
    label: str
    tail: str = ""  # follows the label and is never cut, such as a count
    users: str = ""  # on lines of their own, under the label


@dataclass(frozen=True)
class Box:
    """Where a label is, in cells."""

    row: int
    column: int
    width: int
    height: int
    user_rows: int  # the last of its rows


@dataclass(frozen=True)
class Drawing:
    lines: tuple[str, ...]  # each `width` cells wide
    width: int
    boxes: tuple[Box, ...]  # for each concept
    paths: tuple[tuple[Position, ...], ...]  # for each of the Hasse's edges, from the top down
    layers: tuple[tuple[int, ...], ...]  # concepts, from the top down and from left to right
    is_cut: bool  # some label is


def draw(hasse: Hasse, texts: Sequence[NodeText], width: int, height: int) -> Drawing:
    """Fit the diagram into `width` by `height` cells; it is larger only where it must be.

    Labels are wrapped as far as the height allows, then cut, if that makes it fit. A wire that is
    broken by another passes under it.
    """
    laid = layout(hasse)
    texts = [NodeText(*map(printable, (each.label, each.tail, each.users))) for each in texts]
    plan = _Plan(laid, texts, width, _MOST_LINES)
    for most_lines in range(_MOST_LINES - 1, 0, -1):
        if (
            plan.height > height
            and (lower := _Plan(laid, texts, width, most_lines)).height <= height
        ):
            plan = lower
    spare = max(height - plan.height, 0) // max(len(plan.gaps), 1)
    return plan.drawn(padding=min(spare, _MOST_PADDING))


class _Plan:
    """Every column of the drawing. Rows are settled last, once the spare ones are known."""

    def __init__(
        self, laid: LayeredGraph, texts: Sequence[NodeText], width: int, most_lines: int
    ) -> None:
        self.laid = laid
        shared = [sharing(layer, laid.graph.below) for layer in laid.layers[:-1]]
        ports = Counter(lower for buses in shared for lowers in buses for lower in lowers)
        fitted = list(_labels(laid, texts, width, most_lines))
        self.labels = {concept: label + users for concept, label, users in fitted}
        self.user_rows = {concept: len(users) for concept, _, users in fitted}
        widths = [
            max(_PORT * ports[point], 1, *map(cell_len, self.labels.get(point, ())))
            for point in range(laid.points)
        ]
        self.spans = _spans(laid, widths, width)
        self.heights = [max(len(self.labels.get(p, ())) for p in layer) for layer in laid.layers]
        self.gaps: list[list[list[Bus]]] = []
        stems = {concept: _middle(self.spans[concept]) for concept in self.labels}
        for buses in shared:
            self.gaps.append(wire(buses, stems, self.spans))
            # A bend carries straight on from where its wire came down.
            stems = {p: x for row in self.gaps[-1] for b in row for p, x in b.ports.items()} | stems
        self.height = sum(self.heights) + sum(map(len, self.gaps))

    def _rows(self, padding: int) -> tuple[dict[int, int], dict[int, tuple[int, Bus]], int]:
        """Each point's first row, the bus under it with that bus's row, and the whole height."""
        tops: dict[int, int] = {}
        buses: dict[int, tuple[int, Bus]] = {}
        row = 0
        for depth, layer in enumerate(self.laid.layers):
            tops |= dict.fromkeys(layer, row)
            row += self.heights[depth]
            if depth < len(self.gaps):
                for at, track in enumerate(self.gaps[depth], row + padding // 2):
                    buses |= {upper: (at, bus) for bus in track for upper in bus.stems}
                row += len(self.gaps[depth]) + padding
        return tops, buses, row

    def drawn(self, padding: int) -> Drawing:
        tops, buses, height = self._rows(padding)
        boxes = [
            Box(
                tops[concept],
                self.spans[concept].start,
                len(self.spans[concept]),
                len(lines),
                self.user_rows[concept],
            )
            for concept, lines in sorted(self.labels.items())
        ]
        paths = [list(_path(route, boxes, buses)) for route in self.laid.routes]
        width = max((span.stop for span in self.spans), default=0)
        grid = _wires(paths, height, width)
        for concept, box in enumerate(boxes):
            for at, line in enumerate(self.labels[concept], box.row):
                text = set_cell_size(" " * ((box.width - cell_len(line)) // 2) + line, box.width)
                grid[at][box.column : box.column + box.width] = [text] + [""] * (box.width - 1)
        return Drawing(
            lines=tuple(map("".join, grid)),
            width=width,
            boxes=tuple(boxes),
            paths=tuple(tuple(path[1:-1]) for path in paths),
            layers=tuple(tuple(p for p in layer if p < len(boxes)) for layer in self.laid.layers),
            is_cut=any("…" in line for lines in self.labels.values() for line in lines),
        )


def _labels(
    laid: LayeredGraph, texts: Sequence[NodeText], width: int, most_lines: int
) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each concept's label and users, in the room that the gaps and bends of its layer leave."""
    for layer in laid.layers:
        concepts = [point for point in layer if point < len(texts)]
        room = width - _GAP * (len(layer) - 1) - _PORT * (len(layer) - len(concepts))
        own = [texts[concept] for concept in concepts]
        cap = _cap([max(cell_len(f"{x.label} {x.tail}"), cell_len(x.users)) for x in own], room)
        for concept, text in zip(concepts, own, strict=True):
            users = _fitted(text.users, "", cap, most_lines) if text.users else []
            yield concept, _fitted(text.label, text.tail, cap, most_lines), users


def _cap(widths: Sequence[int], room: int) -> int:
    """The widest that labels may be, if the short ones leave their share to the long."""
    for done, width in enumerate(sorted(widths)):
        if width > (share := room // (len(widths) - done)):
            return max(share, _NARROWEST)
        room -= width
    return max(widths, default=0)


def _fitted(label: str, tail: str, width: int, most_lines: int) -> list[str]:
    whole = wrapped(f"{label} {tail}".strip(), width, cell_len)
    if len(whole) <= most_lines:
        return whole
    first, last = wrapped(label, width, cell_len)[: most_lines - 1], label
    for line in first:
        last = last.removeprefix(line).removeprefix(" ")
    ending = f"… {tail}".strip() if last else tail
    return [*first, set_cell_size(last, max(width - cell_len(ending), 0)).rstrip() + ending]


def _spans(laid: LayeredGraph, widths: Sequence[int], width: int) -> list[range]:
    """Each point's columns. Crowded layers keep the least gap, and roomy ones a wider."""
    claims = [0] * laid.points
    for layer in laid.layers:
        spare = (width + _GAP - sum(widths[point] for point in layer)) // len(layer)
        for point in layer:
            claims[point] = widths[point] + min(max(spare, _GAP), _WIDEST_GAP)
    xs = centres(laid, claims, width + _GAP)
    # The nudge keeps rounding errors from parting two points that are in line.
    starts = [floor(x - own / 2 + 0.501) for x, own in zip(xs, widths, strict=True)]
    left = min(starts, default=0)
    return [range(at - left, at - left + own) for at, own in zip(starts, widths, strict=True)]


def _middle(span: range) -> int:
    return span[len(span) // 2]


def _path(
    route: Sequence[int], boxes: Sequence[Box], buses: dict[int, tuple[int, Bus]]
) -> Iterator[Position]:
    """An edge's cells, from the last row of one label to the first of the other."""
    row, column = boxes[route[0]].row + boxes[route[0]].height - 1, 0
    for upper, lower in pairwise(route):
        turn, bus = buses[upper]
        stem, column = bus.stems[upper], bus.ports[lower]
        yield from ((at, stem) for at in range(row, turn + 1))
        step = 1 if column > stem else -1
        yield from ((turn, at) for at in range(stem + step, column + step, step))
        row = turn + 1
    yield from ((at, column) for at in range(row, boxes[route[-1]].row + 1))


def _wires(paths: Iterable[Sequence[Position]], height: int, width: int) -> list[list[str]]:
    ways: dict[Position, set[int]] = defaultdict(set)
    for path in paths:
        for before, cell, after in zip(path, path[1:], path[2:], strict=False):
            ways[cell].add(_towards(cell, before) | _towards(cell, after))
    grid = [[" "] * width for _ in range(height)]
    for (row, column), each in ways.items():
        joined = sum(way for way in (_UP, _DOWN, _LEFT, _RIGHT) if any(way & one for one in each))
        is_crossing = each == {_UP | _DOWN, _LEFT | _RIGHT}
        grid[row][column] = "│" if is_crossing else _GLYPHS[joined]
    return grid


def _towards(cell: Position, other: Position) -> int:
    if cell[0] == other[0]:
        return _LEFT if other[1] < cell[1] else _RIGHT
    return _UP if other[0] < cell[0] else _DOWN
