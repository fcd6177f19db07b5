"""The verb `import`: read files, and merge them into the database all at once or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import normalize

from fcarec.api.handle import Handle
from fcarec.api.keywords import options_from
from fcarec.errors import UsageError, option
from fcarec.jobs import Job, Progress
from fcarec.model.importing import ImportOptions, ImportReport, Source
from fcarec.readers import saved_plans
from fcarec.readers.pairs import pairs_in
from fcarec.readers.pipeline import take_in
from fcarec.readers.sources import inputs
from fcarec.readers.text import decode
from fcarec.store.draft import Draft
from fcarec.store.settings import SCALE
from fcarec.store.write import write


def import_(
    db: Handle,
    *sources: Source,
    items: Source | None = None,
    users: Source | None = None,
    dry_run: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> ImportReport:
    """Add ratings, baskets or orders from files or data frames, creating the database if need be.

    `items` and `users` add titles and attributes. `options` are the fields of `ImportOptions`.
    With `dry_run`, the report is the same but nothing is written.
    """
    checked, job = options_from(ImportOptions, options, "import"), Job(progress)
    if not sources and items is None and users is None:
        raise UsageError("There is nothing to import.", "Name a file, or - for standard input.")
    with _rehearsal(db.path) if dry_run else write(db.path, create=True) as draft:
        if checked.replace:  # unlike `update`, it starts afresh
            saved_plans.clear(draft)
            SCALE.set(draft, None)
        report = import_into(draft, sources, items, users, checked, job)
        job.report("Saving")
    return replace(report, dry_run=dry_run)


def import_into(
    draft: Draft,
    sources: Sequence[Source],
    items: Source | None,
    users: Source | None,
    options: ImportOptions,
    job: Job,
) -> ImportReport:
    """Import into a draft, which the caller saves or discards."""
    roles = [(source, "events") for source in sources]
    others = {"orders": options.orders, "items": items, "users": users}
    roles += [(source, role) for role, source in others.items() if source is not None]
    if sum(isinstance(source, str) and source == "-" for source, _ in roles) > 1:
        raise UsageError("Standard input can be read only once.", "Give - for one file at most.")
    if options.replace and not sources:
        raise UsageError(
            f"{option('replace', True)} needs ratings to put in place of the old.", "Name a file."
        )
    files = [file for source, role in roles for file in inputs(source, role)]
    return take_in(draft, files, options, job)


def read_lines(path: Source) -> list[str]:
    """The lines of a text file that hold anything, such as a list of ids."""
    file = inputs(path, "items")[0]
    text, _ = decode(file.name, file.data, None)
    return [item for line in normalize("NFC", text).splitlines() if (item := line.strip())]


def read_pairs(source: Source) -> list[tuple[str, str]]:
    """The users and items in a table, such as the output of `recommend --all`."""
    with _rehearsal(None) as draft:
        return pairs_in(draft, inputs(source, "events")[0])


def import_like(db: Handle, target: Handle, source: Source, **options: Any) -> ImportReport:
    """Import into a new database, reading the file by the plans that `db` has saved."""
    checked = options_from(ImportOptions, options, "import")
    with write(target.path, create=True) as draft:
        saved_plans.copy(db.snapshot().store, draft)
        return import_into(draft, [source], None, None, replace(checked, force=True), Job())


@contextmanager
def _rehearsal(path: Path | None) -> Iterator[Draft]:
    """A draft that is never saved, and needs no room beside the database."""
    with (
        TemporaryDirectory(prefix="fcarec-") as folder,
        closing(Draft(path or Path(folder, "none.duckdb"), Path(folder))) as draft,
    ):
        yield draft
