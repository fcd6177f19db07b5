"""Burmeister's format for formal contexts: sizes, object names, attribute names, then crosses."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fcarec.errors import InputError
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import Table
from fcarec.readers.text import TextTable

Line = tuple[int, str]

_HINT = (
    "A .cxt file has B, a name or an empty line, the numbers of objects and of attributes, "
    "their names, and a row of X and . for each object."
)


def plan_cxt(plan: Plan) -> None:
    objects, attributes, rows = _parts(plan.table)

    def histories() -> Iterator[History]:
        for name, (line, row) in zip(objects, rows or [(0, "")] * len(objects), strict=True):
            if len(row) != len(attributes) or row.strip("Xx."):
                flaw = f"{row[:40]!r} is not a row of {len(attributes)} marks, each X or ."
                yield History(line, name, [], flaw=flaw)
            else:
                marks = zip(attributes, row, strict=True)
                yield History(line, name, [attribute for attribute, mark in marks if mark != "."])

    plan.notes.append("Objects are taken as users, and attributes as items.")
    plan.table.format = plan.table.format.partition(",")[0]
    plan.kind, plan.columns, plan.histories, plan.listed_items = (
        "context",
        {},
        histories,
        attributes,
    )


def _parts(table: Table) -> tuple[list[str], list[str], list[Line]]:
    if not isinstance(table, TextTable):
        raise InputError(f"{table.name} is not text, as a .cxt file is.", _HINT)
    lines = [(number, text) for number, line in table.lines() if (text := line.strip())]
    if lines[0][1] != "B":
        raise InputError(f"{table.name} does not begin with B.", _HINT)
    # A context's name may be a number too, so the sizes are the pair that the rest bears out.
    pairs = {start: lines[start - 2 : start] for start in (3, 4) if len(lines) >= start}
    sizes = {
        start: (int(first), int(second))
        for start, ((_, first), (_, second)) in pairs.items()
        if first.isdecimal() and second.isdecimal()
    }
    for start, (height, width) in sizes.items():
        rest = lines[start:]
        if len(rest) == height + width + (height if width else 0):
            objects, attributes = rest[:height], rest[height : height + width]
            return _names(table, objects), _names(table, attributes), rest[height + width :]
    if not sizes:
        raise InputError(
            f"{table.name} does not give its numbers of objects and attributes.", _HINT
        )
    start, (height, width) = min(sizes.items())
    raise InputError(
        f"{table.name} declares {height:,} objects and {width:,} attributes, so "
        f"{2 * height + width:,} lines should follow line {lines[start - 1][0]}, "
        f"but {len(lines) - start:,} do.",
        _HINT,
    )


def _names(table: Table, lines: Sequence[Line]) -> list[str]:
    counts = Counter(name for _, name in lines)
    if twice := next((name for name, count in counts.items() if count > 1), None):
        where = " and ".join(str(number) for number, name in lines if name == twice)
        raise InputError(
            f"In {table.name}, lines {where} have the same name, {twice!r}.",
            "Rename one, or they would be taken for the same.",
        )
    return list(counts)
