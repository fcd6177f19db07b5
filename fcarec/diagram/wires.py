"""Edges between two layers of a character grid, as wires that never share a stretch by accident.

Each upper point drops a stem to a horizontal bus, and the bus drops into a column of its own on
each lower point. Upper points with the same lower ones share a bus, which implies no false edge.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cmp_to_key

_CROWDING = 3  # how far a wire goes out of its way, rather than run beside another


@dataclass(eq=False)
class Bus:
    stems: dict[int, int]  # each upper point's column
    ports: dict[int, int] = field(default_factory=dict)  # each lower point's

    @property
    def span(self) -> range:
        columns = [*self.stems.values(), *self.ports.values()]
        return range(min(columns), max(columns) + 1)


def sharing(
    layer: Sequence[int], below: Sequence[Sequence[int]]
) -> dict[frozenset[int], list[int]]:
    """For each bus under a layer, its lower points and its upper ones."""
    uppers = defaultdict(list)
    for point in layer:
        if below[point]:
            uppers[frozenset(below[point])].append(point)
    return uppers


def wire(
    shared: Mapping[frozenset[int], Sequence[int]], stems: Mapping[int, int], spans: Sequence[range]
) -> list[list[Bus]]:
    """The buses of one gap, row by row.

    Stems must not touch, and a point's span needs two columns for each bus that reaches it.
    """
    buses, arriving = [], defaultdict(list)
    for lowers, uppers in shared.items():
        buses.append(Bus({upper: stems[upper] for upper in uppers}))
        for lower in sorted(lowers):
            arriving[lower].append(buses[-1])
    taken = {column for bus in buses for column in bus.stems.values()}
    for lower, reaching in arriving.items():
        _plug(lower, spans[lower], reaching, taken)
    return sorted(_packed(buses), key=cmp_to_key(_cost_of_order))


def _plug(point: int, span: range, buses: Sequence[Bus], taken: set[int]) -> None:
    """Straight down from a stem where it can be; else around the middle, in the stems' order."""
    middle = span[len(span) // 2]
    for place, bus in enumerate(buses):
        if straight := [column for column in bus.stems.values() if column in span]:
            bus.ports[point] = min(straight, key=lambda column: abs(column - middle))
            continue
        ideal = middle + 2 * place - len(buses) + 1
        _, bus.ports[point] = min(
            (abs(column - ideal) + _CROWDING * len(taken & {column - 1, column + 1}), column)
            for column in span
            if column not in taken
        )
        taken.add(bus.ports[point])


def _packed(buses: Sequence[Bus]) -> list[list[Bus]]:
    """The fewest rows in which no two buses overlap."""
    rows: list[list[Bus]] = []
    for bus in sorted(buses, key=lambda bus: bus.span.start):
        start = bus.span.start
        if row := next((row for row in rows if row[-1].span.stop <= start), None):
            row.append(bus)
        else:
            rows.append([bus])
    return rows


def _cost_of_order(upper: Sequence[Bus], lower: Sequence[Bus]) -> int:
    return _crossed(upper, lower) - _crossed(lower, upper)


def _crossed(upper: Sequence[Bus], lower: Sequence[Bus]) -> int:
    """The crossings between two rows of buses, in this order."""
    stems = [column for bus in lower for column in bus.stems.values()]
    ports = [column for bus in upper for column in bus.ports.values()]
    return sum(
        column in span
        for buses, columns in ((upper, stems), (lower, ports))
        for span in (bus.span for bus in buses)
        for column in columns
    )
