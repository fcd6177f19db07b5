"""`export`: tables, the context and the diagram, as files for other tools."""

import logging
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, get_args

from fcarec.api.handle import Handle
from fcarec.api.hasse import NEIGHBOURHOOD, hasse
from fcarec.api.queries import Ids
from fcarec.api.recommend import recommend_all
from fcarec.errors import UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.export import FileFormat, Subject
from fcarec.model.hasse import MAX_DRAWN, Hasse
from fcarec.model.recommendations import Recommendation
from fcarec.store import model
from fcarec.store.statements import statement

if TYPE_CHECKING:
    from fcarec.writers.files import Target

log = logging.getLogger(__name__)

_FORMATS = {"context": ("cxt",), "diagram": ("svg", "dot")}
_OPTIONS = {
    "recommendations": {"limit", "method"},
    "diagram": {"limit", "item", "user", "whole"},
}


def export(
    db: Handle,
    what: Subject,
    path: "Target" = None,
    *,
    format: FileFormat | None = None,
    n: int | None = None,
    method: str | None = None,
    items: Ids | None = None,
    users: Ids | None = None,
    whole: bool | None = None,
    progress: Progress | None = None,
) -> int:
    """Write to `path`, all or nothing, or to standard output; return the rows or concepts written.

    The format is that of the path's suffix unless given. Recommendations are `n` (10) for each
    user, by `method`. The diagram is of the whole lattice, or of `n` (24) concepts around the one
    that `items` or `users` generate.
    """
    from fcarec.writers.cxt import write_cxt
    from fcarec.writers.files import format_of
    from fcarec.writers.tables import FORMATS, write_rows

    _check(what, limit=n, method=method, item=items, user=users, whole=whole)
    chosen = format_of(path, _FORMATS.get(what, FORMATS), format)
    snapshot = db.snapshot()
    if what == "recommendations":
        rows = recommend_all(db, 10 if n is None else n, method=method or "auto", progress=progress)
        return write_rows(rows, Recommendation, path, chosen)
    if what == "context":
        crosses, names = snapshot.crosses, snapshot.users
        return write_cxt(crosses.context.rows, names.of(crosses.users), snapshot.items.ids, path)
    if what == "diagram":
        return _diagram(db, _drawn(db, items, users, whole, n), path, chosen)
    return _table(db, what, path, chosen, Job(progress))


def _check(what: str, **options: object) -> None:
    if what not in get_args(Subject):
        raise UsageError(f"Cannot export {what!r}.", f"Use one of {', '.join(get_args(Subject))}.")
    for option, value in options.items():
        if value is not None and option not in _OPTIONS.get(what, ()):
            takers = " and ".join(name for name, taken in _OPTIONS.items() if option in taken)
            raise UsageError(f"--{option} does not apply to {what}.", f"It is for {takers}.")


def _table(db: Handle, what: str, path: "Target", format: str, job: Job) -> int:
    from fcarec.writers.tables import write_query

    # On a connection of its own, so that a long export holds up no other thread's queries.
    with closing(Handle(db.path)) as own:
        snapshot = own.snapshot()
        if what not in ("ratings", "events"):
            snapshot.built(with_rules=what in ("rules", "weights"))
            if model.is_stale(snapshot.store):
                log.info("The ratings have changed since the %s were built.", what)
        job.report(f"Writing the {what}")
        return write_query(snapshot.store, statement(f"export/{what}"), path, format)


def _drawn(
    db: Handle, items: Ids | None, users: Ids | None, whole: bool | None, most: int | None
) -> Hasse:
    has_focus = items is not None or users is not None
    if whole is None and not has_focus and most is None:
        concepts = db.snapshot().built().concepts
        if not (whole := concepts <= MAX_DRAWN):
            log.info("%s concepts are too many to draw, so this is the top.", f"{concepts:,}")
    drawn = hasse(
        db,
        () if items is None else items,
        () if users is None else users,
        whole=bool(whole) if has_focus else whole,
        most=NEIGHBOURHOOD if most is None else most,
    )
    return replace(drawn, focus=None) if drawn.whole and not has_focus else drawn


def _diagram(db: Handle, drawn: Hasse, path: "Target", format: str) -> int:
    from fcarec.diagram.dot import as_dot
    from fcarec.diagram.svg import as_svg
    from fcarec.writers.files import delivered

    with delivered(path) as fresh:
        render = as_svg if format == "svg" else as_dot
        fresh.write_bytes(render(drawn, db.snapshot().items.title).encode())
    return len(drawn.intents)
