"""Reading all the files of one import, each by the reader for its layout."""

from collections.abc import Sequence
from dataclasses import replace

from fcarec.errors import InputError
from fcarec.jobs import Job
from fcarec.model.importing import ImportOptions
from fcarec.readers.baskets import read_baskets
from fcarec.readers.cxt import read_cxt
from fcarec.readers.descriptions import read_descriptions
from fcarec.readers.formats import open_table
from fcarec.readers.layout import find_layout
from fcarec.readers.loading import Loaded
from fcarec.readers.matrix import read_matrix
from fcarec.readers.numbering import Numbering
from fcarec.readers.ratings import read_ratings
from fcarec.readers.sources import Input
from fcarec.store.draft import Draft


def read_files(
    draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job
) -> list[Loaded]:
    draft.rows("read/macros")
    draft.rows("read/fate")
    loaded: list[Loaded] = []
    for done, file in enumerate(files):
        job.report(f"Reading {file.name}", done, len(files))
        named = [part.events for part in loaded if part.events and not part.numbered]
        loaded.append(_read(draft, file, options, Numbering(draft, named)))
    return loaded


def _read(draft: Draft, file: Input, options: ImportOptions, numbering: Numbering) -> Loaded:
    # The separator is that of the events: files of titles often come from somewhere else.
    opening = options if file.role == "events" else replace(options, separator=None)
    table = open_table(draft, file, opening)
    if not table.head:
        raise InputError(f"{file.name} is empty.", "Nothing was imported.")
    if file.role != "events":
        return read_descriptions(draft, table, file.role.removesuffix("s"), options)
    match find_layout(table, options):
        case "ratings":
            return read_ratings(draft, table, options)
        case "baskets":
            return read_baskets(draft, table, options, numbering)
        case "matrix":
            return read_matrix(draft, table, options, numbering)
        case "cxt":
            return read_cxt(draft, table, options)
