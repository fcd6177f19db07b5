"""A table's shape, by which a later file is known to be like an earlier one.

Headings are kept only as short digests, since a row of data may have been taken for a header.
"""

import hashlib
from collections import Counter
from collections.abc import Sequence

from fcarec.model.values import is_number, is_time, mostly
from fcarec.readers import names
from fcarec.readers.plan import headings_of
from fcarec.readers.table import Table, column, usual_width

MOST_HEADINGS = 200
"""So many are enough to know a wide matrix by."""


def keys(headings: Sequence[str]) -> list[str]:
    """A key for each column: its heading's digest, and which column of that heading it is."""
    seen, found = Counter[str](), []
    for name in map(names.plain, headings):
        seen[name] += 1
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8] if name else ""
        found.append(digest if name and seen[name] == 1 else f"{digest}#{seen[name]}")
    return found


def named_keys(headings: Sequence[str]) -> list[str]:
    """The keys of the columns that have a heading, whatever their order."""
    named = (key for key, name in zip(keys(headings), headings, strict=True) if name)
    return sorted(named)[:MOST_HEADINGS]


def pattern_of(table: Table, layout: str) -> str:
    """The shape of a table without a header: whether each column has times, numbers or words."""
    if layout == "baskets":
        return layout
    if layout in ("matrix", "table"):
        return f"{layout} of {len(headings_of(table, None, layout))}"
    sorts = "".join(_sort(column(table.head, at)) for at in range(usual_width(table.head)))
    firsts = (column(table.head[:1], at) for at, sort in enumerate(sorts) if sort != "w")
    return sorts + " below words" * any(first and _sort(first) == "w" for first in firsts)


def _sort(values: Sequence[str]) -> str:
    return "t" if mostly(is_time, values) else "n" if mostly(is_number, values) else "w"
