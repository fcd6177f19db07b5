"""The verb `import`: read files, and merge them into the database all at once or not at all."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from fcarec.api.handle import Handle
from fcarec.errors import UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.importing import ImportOptions, ImportReport, Source

if TYPE_CHECKING:
    from fcarec.store.draft import Draft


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
    from fcarec.store.write import write

    if unknown := options.keys() - {option.name for option in fields(ImportOptions)}:
        raise UsageError(f"import has no option {min(unknown)!r}.", "See ImportOptions.")
    if not sources and items is None and users is None:
        raise UsageError("There is nothing to import.", "Name a file, or - for standard input.")
    checked, job = ImportOptions(**options), Job(progress)
    with _rehearsal(db.path) if dry_run else write(db.path, create=True) as draft:
        report = import_into(draft, sources, items, users, checked, job)
        job.report("Saving")
    return replace(report, dry_run=dry_run)


def import_into(
    draft: "Draft",
    sources: Sequence[Source],
    items: Source | None,
    users: Source | None,
    options: ImportOptions,
    job: Job,
) -> ImportReport:
    """Import into a draft, which the caller saves or discards."""
    from fcarec.readers.pipeline import take_in
    from fcarec.readers.sources import inputs

    roles = [(source, "events") for source in sources]
    roles += [
        (file, role) for file, role in ((items, "items"), (users, "users")) if file is not None
    ]
    if sum(isinstance(source, str) and source == "-" for source, _ in roles) > 1:
        raise UsageError("Standard input can be read only once.", "Give - for one file at most.")
    if options.replace and not sources:
        raise UsageError("--replace needs ratings to put in place of the old.", "Name a file.")
    files = [file for source, role in roles for file in inputs(source, role)]
    return take_in(draft, files, options, job)


def read_lines(path: Source) -> list[str]:
    """The lines of a text file that hold anything, such as a list of ids."""
    from fcarec.readers.sources import inputs
    from fcarec.readers.text import decode

    file = inputs(path, "items")[0]
    text, _ = decode(file.name, file.read(), None)
    return [item for line in normalize("NFC", text).splitlines() if (item := line.strip())]


@contextmanager
def _rehearsal(path: Path) -> Iterator["Draft"]:
    """A draft that is never saved, and needs no room beside the database."""
    from tempfile import TemporaryDirectory

    from fcarec.store.draft import Draft

    with (
        TemporaryDirectory(prefix="fcarec-") as folder,
        closing(Draft(path, Path(folder))) as draft,
    ):
        yield draft
