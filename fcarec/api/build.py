"""The verbs that make the model: `build`, and `update`, which imports and builds again."""

import logging
from dataclasses import fields
from typing import Any

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_into
from fcarec.api.keywords import options_from
from fcarec.api.status import info
from fcarec.errors import InputError, UsageError, option
from fcarec.jobs import Job, Progress
from fcarec.model.importing import Dropped, ImportOptions, Source
from fcarec.model.settings import MIN_CONFIDENCE, BuildSettings, ConceptKind
from fcarec.model.status import BuildReport
from fcarec.model.text import some
from fcarec.store import model
from fcarec.store.write import write

log = logging.getLogger(__name__)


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

    support, confidence, start = (
        None if value is None else str(value) for value in (min_support, min_confidence, since)
    )
    settings = BuildSettings(
        support, confidence, min_rating, max_concepts, max_rules, start, concepts, rules
    )
    job = Job(progress)
    with job.timed("total"), write(db.path, job) as draft:
        if left := _left_behind(model.settings_of(draft), settings):
            log.warning(
                "The last build had %s, which this one leaves behind. Repeat what should hold.",
                " ".join(left),
            )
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

    `options` are those of `import_`. With `replace`, the saved plans still hold, and dropping
    more than half of the events takes `force`.
    """
    checked, job, imported = options_from(ImportOptions, options, "update"), Job(progress), None
    has_files = bool(sources) or items is not None or users is not None
    if not sources and (checked.replace or checked.orders is not None):
        cause = f"{option('replace')} and {option('orders')} need a file of events."
        raise UsageError(cause, "Name one.")
    with job.timed("total"), write(db.path, job) as draft:
        if has_files:
            with job.timed("import"):
                imported = import_into(draft, sources, items, users, checked, job)
            if imported.dropped and not checked.force:
                _refuse_large_loss(imported.dropped)
        if changed := model.is_stale(draft):
            from fcarec.api.build_stages import rebuild

            rebuild(draft, model.settings_of(draft) or BuildSettings(), job, "update")
    return BuildReport(**vars(info(db)), changed=changed, seconds=job.seconds, imported=imported)


def _left_behind(earlier: BuildSettings | None, now: BuildSettings) -> list[str]:
    """The options that the last build was given and this one is not."""
    left = []
    for field in fields(BuildSettings) if earlier else ():
        value = getattr(earlier, field.name)
        is_usual = value == field.default or (field.name, value) == (
            "min_confidence",
            MIN_CONFIDENCE,
        )
        if not is_usual and getattr(now, field.name) == field.default:
            left.append(option(field.name, f"{value:g}" if isinstance(value, float) else value))
    return left


def _refuse_large_loss(dropped: Dropped) -> None:
    """A failed export is often short, and would otherwise wipe the database overnight."""
    if 2 * dropped.events > dropped.events_before:
        raise InputError(
            f"{option('replace')} would remove {dropped.events:,} of the {dropped.events_before:,} "
            f"stored pairs, with {some(dropped.users, 'user')} and {some(dropped.items, 'item')}.",
            f"Nothing was changed. If the files are complete, add {option('force', True)}.",
        )
