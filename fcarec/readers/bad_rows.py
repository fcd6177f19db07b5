"""Rows that cannot be read: naming them by line, and refusing a file that has any."""

from collections.abc import Callable, Mapping, Sequence

from fcarec.errors import InputError, option
from fcarec.model.importing import BadRow
from fcarec.model.text import some
from fcarec.readers.plan import Plan
from fcarec.readers.table import Row

MAX_NAMED = 20
"""How many of a file's bad rows are named."""


def name_bad_rows(
    plan: Plan, table: str, problems: Mapping[str, str], word: Callable[[Row, str], str]
) -> list[BadRow]:
    """The first rows of a parsed table with a status in `problems`. Only now are lines counted."""
    found = dict(
        plan.draft.rows("read/bad_rows", {"table": table}, bad=list(problems), n=MAX_NAMED)
    )
    rows = zip(range(max(found, default=-1) + 1), plan.table.below(plan.header), strict=False)
    return [BadRow(row.line, word(row, found[at])) for at, row in rows if at in found]


def shape_problem(row: Row, width: int) -> str:
    return row.flaw or f"it has {some(len(row.cells), 'field')} where {width} are expected"


def refuse_bad_rows(plan: Plan, named: Sequence[BadRow], count: int) -> None:
    if count and not plan.options.skip_bad_rows:
        lines = [f"  {plan.table.unit} {row.line}: {row.problem}" for row in named[:MAX_NAMED]]
        more = [f"  and {count - len(lines):,} more"] if count > len(lines) else []
        raise InputError(
            "\n".join([f"{plan.name} has {some(count, 'bad row')}:", *lines, *more]),
            "Nothing was imported. Mend them, or leave them out with "
            f"{option('skip_bad_rows', True)}.",
        )
