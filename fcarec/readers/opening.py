"""Opening a file as an earlier one of its shape was opened: the same sheet, encoding and so on."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers import saved_plans
from fcarec.readers.formats import open_table
from fcarec.readers.saved_plans import SavedPlan
from fcarec.readers.sources import Input
from fcarec.readers.table import Table
from fcarec.readers.text import GUESSED_ENCODING, TextTable
from fcarec.store.draft import Draft


def open_as_before(
    draft: Draft, file: Input, options: ImportOptions, plans: list[SavedPlan]
) -> tuple[Table, ImportOptions]:
    """The table, and the options with which it was opened. Saved ones count only if they fit."""
    table, failure = None, None
    try:
        table = open_table(draft, file, options)
    except InputError as error:
        failure = error
    found = saved_plans.find(plans, table, options) if table else None
    for saved in ([found[0]] if found else plans) * callable(file.content):  # a frame opens once
        if gaps := _gaps(saved, table, options, is_known=bool(found)):
            with suppress(InputError):
                other = open_table(draft, file, filled := replace(options, **gaps))
                if saved_plans.find([saved], other, options):
                    return other, filled
    if table is None:
        raise failure or AssertionError
    return table, options


def _gaps(
    saved: SavedPlan, table: Table | None, options: ImportOptions, *, is_known: bool
) -> dict[str, Any]:
    """The saved options that were not given again, unless the file itself shows otherwise."""
    default = ImportOptions()
    gaps = {k: v for k, v in saved.opening.items() if getattr(options, k) == getattr(default, k)}
    if options.query is not None:
        gaps.pop("table", None)
    if isinstance(table, TextTable):
        if table.encoding != GUESSED_ENCODING:
            gaps.pop("encoding", None)
        if (is_known or not saved.headings) and table.separator != " " and _is_split(table):
            gaps.pop("separator", None)
        if (is_known and saved.headings) or not _may_have_title(table):
            gaps.pop("skip_lines", None)
    elif table is not None:
        return {name: value for name, value in gaps.items() if name in ("sheet", "table")}
    return gaps


def _is_split(table: Table) -> bool:
    return any(len(row.cells) > 1 for row in table.head)


def _may_have_title(table: Table) -> bool:
    """Whether the first row has words that are nowhere else."""
    first = set(filter(None, table.head[0].cells))
    is_worded = table.separator == " " or any(" " in cell for cell in first)
    return is_worded and not any(first.intersection(row.cells) for row in table.head[1:])
