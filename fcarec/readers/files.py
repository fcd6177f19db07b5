"""Reading all the files of one import, each by the reader for its layout."""

from collections.abc import Sequence
from dataclasses import replace

from fcarec.errors import InputError
from fcarec.jobs import Job
from fcarec.model.importing import ImportOptions
from fcarec.readers.basket_numbers import Numbering
from fcarec.readers.baskets import read_baskets
from fcarec.readers.cxt import read_cxt
from fcarec.readers.descriptions import read_descriptions
from fcarec.readers.events import read_ratings
from fcarec.readers.formats import open_table
from fcarec.readers.layout import find_layout
from fcarec.readers.matrix import read_matrix
from fcarec.readers.parse import Loaded
from fcarec.readers.sources import Input
from fcarec.readers.table import Table
from fcarec.store.draft import Draft


def read_files(
    draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job
) -> list[Loaded]:
    draft.rows("read/macros")
    draft.rows("read/fate")
    # Files of titles seldom come from the same hand as the events that they go with.
    others = replace(options, header=None, skip_lines=None, separator=None, sheet=None)
    if all(file.role != "events" for file in files):
        others = options
    loaded: dict[int, Loaded] = {}
    unnamed = {}
    for number, file in enumerate(files):
        job.report(f"Reading {file.name}", number, len(files))
        if file.role != "events":
            continue
        table = _open(draft, file, options)
        if (layout := find_layout(table, options)) == "ratings":
            loaded[number] = read_ratings(draft, table, options)
        elif layout == "cxt":
            loaded[number] = read_cxt(draft, table, options)
        else:
            unnamed[number] = table, read_baskets if layout == "baskets" else read_matrix
    # These come next, so that the numbers they are given pass every other file's ids.
    for number, (table, read) in unnamed.items():
        job.report(f"Reading {table.name}", number, len(files))
        named = [part.events for part in loaded.values() if part.events and not part.numbered]
        loaded[number] = read(draft, table, options, Numbering(draft, named))
    events = list(loaded.values())
    for number, file in enumerate(files):
        if file.role != "events":
            table, kind = _open(draft, file, others), file.role.removesuffix("s")
            loaded[number] = read_descriptions(draft, table, kind, others, events)
    return [loaded[number] for number in range(len(files))]


def _open(draft: Draft, file: Input, options: ImportOptions) -> Table:
    table = open_table(draft, file, options)
    if not table.head:
        raise InputError(f"{file.name} is empty.", "Nothing was imported.")
    return table
