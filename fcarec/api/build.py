"""The verbs that make the model: `build`, and `update`, which imports and builds again."""

from typing import Any

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_into
from fcarec.api.status import info
from fcarec.jobs import Job, Progress
from fcarec.model.importing import ImportOptions, Source
from fcarec.model.settings import BuildSettings, ConceptKind
from fcarec.model.status import BuildReport
from fcarec.store import model


def build(
    db: Handle,
    *,
    min_support: float | str | None = None,
    min_confidence: float | str | None = None,
    min_rating: float | None = None,
    max_concepts: int | None = None,
    max_rules: int | None = None,
    since: object = None,
    concepts: ConceptKind = "closed",
    rules: bool = True,
    progress: Progress | None = None,
) -> BuildReport:
    """Mine the lattice and the rule library, choose a method, and fit the weighted rules.

    A whole `min_support` is a count of users; `0.3` or `"30%"` is a share. Without one, the
    lowest that fits `max_concepts` is found. `since` is a date, or a span such as `"90d"`.
    """
    from fcarec.api.build_stages import rebuild
    from fcarec.store.write import write

    support, confidence, start = (
        None if value is None else str(value) for value in (min_support, min_confidence, since)
    )
    settings = BuildSettings(
        support, confidence, min_rating, max_concepts, max_rules, start, concepts, rules
    )
    job = Job(progress)
    with job.timed("total"), write(db.path, job) as draft:
        rebuild(draft, settings, job, "build")
    return BuildReport(**vars(info(db)), changed=True, seconds=job.seconds, imported=None)


def update(
    db: Handle,
    *sources: Source,
    items: Source | None = None,
    users: Source | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> BuildReport:
    """Import, then bring the model up to date with its stored settings, all in one write.

    `options` are those of `import_`.
    """
    from fcarec.store.write import write

    job, imported = Job(progress), None
    with job.timed("total"), write(db.path, job) as draft:
        if sources or items is not None or users is not None:
            with job.timed("import"):
                imported = import_into(draft, sources, items, users, ImportOptions(**options), job)
        if changed := model.is_stale(draft):
            from fcarec.api.build_stages import rebuild

            rebuild(draft, model.settings_of(draft) or BuildSettings(), job, "update")
    return BuildReport(**vars(info(db)), changed=changed, seconds=job.seconds, imported=imported)
