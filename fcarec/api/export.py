"""`export`: tables, the context and the diagram, as files for other tools."""

import logging
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from fcarec.api.handle import Handle
from fcarec.api.hasse import hasse
from fcarec.api.implications import implications
from fcarec.api.listed_concepts import built_crosses
from fcarec.api.names import Id
from fcarec.api.queries import Ids
from fcarec.api.recommend import recommend_all
from fcarec.api.segments import segment_members, segments
from fcarec.api.snapshot import Snapshot
from fcarec.diagram import figure
from fcarec.errors import Option, UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.concepts import Implication, Member, Segment
from fcarec.model.export import ConceptWithExtent, FileFormat, Subject
from fcarec.model.hasse import MAX_DRAWN, Labels
from fcarec.model.recommendations import Recommendation
from fcarec.store import model
from fcarec.store.statements import statement

if TYPE_CHECKING:
    from fcarec.writers.files import Target

log = logging.getLogger(__name__)

_FORMATS = {"context": ("cxt",), "diagram": figure.FORMATS}
_OPTIONS = {
    "recommendations": {"n", "method"},
    "concepts": {"extents"},
    "segments": {"extents"},
    "members": {"segment", "most"},
    "diagram": {
        "n",
        "items",
        "users",
        "whole",
        "lattice",
        "telling",
        "labels",
        "counts",
        "caption",
    },
}


def export(
    db: Handle,
    what: Subject,
    path: "Target" = None,
    *,
    format: FileFormat | None = None,
    n: int | None = None,
    method: str | None = None,
    extents: bool | None = None,
    segment: Id | None = None,
    most: bool | None = None,
    items: Ids | None = None,
    users: Ids | None = None,
    whole: bool | None = None,
    lattice: int | None = None,
    telling: bool | None = None,
    labels: Labels | None = None,
    counts: bool | None = None,
    caption: bool | None = None,
    progress: Progress | None = None,
) -> int:
    """Write to `path`, all or nothing, or to standard output; return the rows or concepts written.

    The format is that of the path's suffix unless given. Recommendations are `n` (10) for each
    user, by `method`. `extents` adds the users to concepts and segments. Members are those of one
    `segment` or of all; `most` includes those who have most of its items. The diagram is of the
    whole lattice, or of `n` (24) concepts around the one that `items` or `users` generate; its
    other options are those of `hasse`.
    """
    from fcarec.writers.cxt import write_cxt
    from fcarec.writers.files import delivered, format_of, from_database
    from fcarec.writers.tables import FORMATS, write_rows

    drawing = _given(items=items, users=users, whole=whole, lattice=lattice, telling=telling)
    drawing |= _given(labels=labels, counts=counts, caption=caption)
    _check(what, _given(n=n, method=method, extents=extents, segment=segment, most=most) | drawing)
    chosen = format_of(path, _FORMATS.get(what, FORMATS), format)
    snapshot, path = db.snapshot(), from_database(path, db.path)
    if what == "recommendations":
        rows = recommend_all(db, 10 if n is None else n, method=method or "auto", progress=progress)
        return write_rows(rows, Recommendation, path, chosen)
    if what == "segments":
        return write_rows(segments(db, 0, extents=bool(extents)), Segment, path, chosen)
    if what == "implications":
        return write_rows(implications(db, 0, progress=progress), Implication, path, chosen)
    if what == "members":
        return write_rows(segment_members(db, segment, most=bool(most)), Member, path, chosen)
    if what == "concepts" and extents:
        return write_rows(_with_extents(snapshot), ConceptWithExtent, path, chosen)
    if what == "context":
        crosses, names = snapshot.crosses, snapshot.users
        return write_cxt(
            crosses.context.rows,
            names.of(crosses.users),
            snapshot.items.ids,
            path,
            crosses.context.attributes,
        )
    if what == "diagram":
        drawn = _figure(db, drawing | _given(most=n))
        with delivered(path) as fresh:
            fresh.write_bytes(drawn.render(chosen).encode())
        return len(drawn.intents)
    return _table(db, what, path, chosen, Job(progress))


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _check(what: str, options: dict[str, Any]) -> None:
    if what not in get_args(Subject):
        raise UsageError(f"Cannot export {what!r}.", f"Use one of {', '.join(get_args(Subject))}.")
    for option in options:
        if option not in _OPTIONS.get(what, ()):
            takers = " and ".join(name for name, taken in _OPTIONS.items() if option in taken)
            raise UsageError(
                [Option(option), f" does not apply to {what}."], f"It is for {takers}."
            )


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


def _with_extents(snapshot: Snapshot) -> Iterator[ConceptWithExtent]:
    crosses, intents = built_crosses(snapshot), snapshot.lattice.intents
    for concept in range(len(intents)):
        users = snapshot.users.of(crosses.users[crosses.context.extent(intents.row(concept))])
        yield ConceptWithExtent(concept, snapshot.items.of(intents.row(concept)), len(users), users)


def _figure(db: Handle, options: dict[str, Any]) -> figure.Figure:
    """The whole lattice, unless the options name a concept or a size, or it is too large."""
    has_focus = not {"items", "users"}.isdisjoint(options)
    if has_focus or options.get("telling"):
        options = {"whole": False} | options
    elif {"whole", "lattice", "most"}.isdisjoint(options):
        concepts = db.snapshot().built().concepts
        options = {"whole": concepts <= MAX_DRAWN} | options
        if not options["whole"]:
            log.info("%s concepts are too many to draw, so this is the top.", f"{concepts:,}")
    drawn = hasse(db, **options)
    return replace(drawn, focus=None) if drawn.whole and not has_focus else drawn
