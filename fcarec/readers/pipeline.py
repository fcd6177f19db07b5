"""One import from start to end: read the files, check them against the database, and merge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fcarec.errors import InputError, option
from fcarec.jobs import Job
from fcarec.model.importing import Dropped, FileReport, ImportOptions, ImportReport
from fcarec.readers import unplanned
from fcarec.readers.files import read_files
from fcarec.readers.parse import Loaded
from fcarec.readers.sources import Input
from fcarec.store import merge, model
from fcarec.store.codes import UNCOUNTED_USERS
from fcarec.store.descriptions import describe
from fcarec.store.draft import Draft
from fcarec.store.settings import KIND, SCALE


def take_in(draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job) -> ImportReport:
    if not options.replace:
        return _add(draft, files, options, job)
    model.drop(draft)
    with merge.replacing(draft) as removal:
        report = _add(draft, files, options, job)
    dropped = Dropped(removal.events, removal.before, removal.users, removal.items)
    return replace(report, dropped=dropped)


def _add(draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job) -> ImportReport:
    options = _settle_scale(draft, options)
    was_empty = not draft.rows("read/any_event")
    usual = unplanned.usual_headings(draft)
    loaded = read_files(draft, files, options, job)
    events = [part for part in loaded if part.events]
    if usual and not options.force:
        for part in events:
            unplanned.refuse_new_reading(part, usual)
    statuses = sum((part.statuses for part in loaded), Counter[str]())
    merged = _merge(draft, events, options, job, was_empty) if events else merge.Merged()
    reports = tuple(_with_coverage(draft, part) for part in loaded)
    described = describe(
        draft,
        [part.descriptions for part in loaded if part.descriptions and not part.events],
        [part.catalogue for part in loaded if part.catalogue],
        [part.descriptions for part in events if part.descriptions],
    )
    ((users, items, ratings),) = draft.rows("merge/totals", uncounted=UNCOUNTED_USERS.get(draft))
    return ImportReport(
        added=merged.added,
        replaced=merged.replaced,
        skipped=sum(report.skipped for report in reports),
        already_present=merged.already_present + statuses["known"],
        returns=statuses["return"] + statuses["cancelled"] + statuses["refund"] + merged.overruled,
        without_customer=statuses["no_customer"] + statuses["guest"],
        unrated=statuses["unrated"],
        removed=merged.removed,
        kind=KIND.get(draft),
        users=users,
        items=items,
        ratings=ratings,
        files=reports,
        interest=merged.interest,
        ignored=statuses["ignored"],
        forgotten=merged.forgotten,
        unlisted=described.unlisted,
    )


def _merge(
    draft: Draft, parts: Sequence[Loaded], options: ImportOptions, job: Job, was_empty: bool
) -> merge.Merged:
    if not options.same_users:
        _refuse_number_clash(draft, parts)
    _refuse_steps_among_dates(draft, parts)
    members = [part.members for part in parts if part.members]
    merged = merge.merge(draft, [part.events for part in parts if part.events], members, job)
    if was_empty and not merged.changed and not any(part.report.rows for part in parts):
        raise _nothing_in(parts)
    if merged.changed:
        _settle_kind(draft, parts, None if was_empty else KIND.get(draft))
    return merged


def _settle_scale(draft: Draft, options: ImportOptions) -> ImportOptions:
    """A scale that was once given holds for later imports too."""
    stored, given = SCALE.get(draft), options.bounds()
    if given is None:
        return replace(options, scale=(stored[0], stored[1]) if stored else None)
    ((lowest, highest),) = draft.rows("merge/rating_range")
    if lowest is not None and not given[0] <= lowest <= highest <= given[1]:
        raise InputError(
            f"The database has ratings from {lowest:g} to {highest:g}, outside that "
            f"{option('scale')}.",
            f"Give a scale that takes them in, or start afresh with {option('replace', True)}.",
        )
    SCALE.set(draft, list(given))
    return options


def _settle_kind(draft: Draft, parts: Sequence[Loaded], earlier: str | None) -> None:
    """The first kind of data sets the words, unless ratings come later. Views last only alone."""
    kinds = [kind for kind in (earlier, *(part.plan.kind for part in parts)) if kind]
    kinds = [kind for kind in kinds if kind != "views"]
    kind = (
        "views"
        if merge.only_interest(draft)
        else "ratings"
        if "ratings" in kinds
        else [*kinds, "purchases"][0]
    )
    if draft.settings.get(KIND.name) != kind:
        draft.record(KIND.name, kind)


def _refuse_number_clash(draft: Draft, parts: Sequence[Loaded]) -> None:
    if not draft.rows("read/numbered_files"):
        return
    for part in parts:
        if part.events and not part.numbered:
            ((clash,),) = draft.rows("read/number_clash", {"table": part.events})
            if clash is not None:
                raise InputError(
                    f"{part.report.name} has a user {clash}, but that is the number given to a "
                    "basket or a row without an id.",
                    f"Use {option('same_users', True)} if they are the same. If not, choose "
                    "another database.",
                )


def _refuse_steps_among_dates(draft: Draft, parts: Sequence[Loaded]) -> None:
    words, usual = {"time": "dates", "step": "step numbers"}, str(merge.timing(draft) or "")
    for plan in (part.plan for part in parts):
        for role in (role for role in words if plan.seen(role)):
            if (usual := usual or role) != role:
                raise InputError(
                    f"{plan.name} has {words[role]}, but earlier events have {words[usual]}, and "
                    "the two cannot be put in one order.",
                    f"Leave them out with {option('time_column', 'none')}, or start afresh with "
                    f"{option('replace', True)}.",
                )


def _nothing_in(parts: Sequence[Loaded]) -> InputError:
    reports = [part.report for part in parts]
    bad = [f"\n  line {row.line}: {row.problem}" for report in reports for row in report.bad_rows]
    names = ", ".join(report.name for report in reports)
    hint = "Nothing was changed."
    if any(
        part.statuses["no_customer"] + part.statuses["guest"] and "order" in part.plan.columns
        for part in parts
    ):
        hint += (
            f" Its lines have no customer; {option('by', 'invoice')} reads each order as a basket."
        )
    return InputError(f"There is no row to import in {names}.{''.join(bad[:3])}", hint)


def _with_coverage(draft: Draft, part: Loaded) -> FileReport:
    """Say so where a file of titles misses many items, as when its ids are of another sort."""
    report = part.report
    if part.events is None and part.descriptions:
        fill = {"kind": report.layout.removesuffix("s"), "described": part.descriptions}
        ((total, missed),) = draft.rows("read/undescribed", fill)
        if missed:
            note = f"It lacks {missed:,} of the database's {total:,} {report.layout}."
            if missed == total:
                key = option(f"{report.layout}_key")
                note += f" If another column has their ids, name it with {key}."
            return replace(report, notes=(*report.notes, note))
    return report
