"""One import from start to end: read the files, check them against the database, and merge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from fcarec.errors import InputError
from fcarec.jobs import Job
from fcarec.model.importing import FileReport, ImportOptions, ImportReport
from fcarec.readers import saved_options
from fcarec.readers.files import read_files
from fcarec.readers.parse import Loaded
from fcarec.readers.sources import Input
from fcarec.store import model
from fcarec.store.descriptions import describe
from fcarec.store.draft import Draft
from fcarec.store.merge import Merged, clear, merge


def take_in(draft: Draft, files: Sequence[Input], options: ImportOptions, job: Job) -> ImportReport:
    if options.replace:
        clear(draft)
        model.drop(draft)
        saved_options.unlearn(draft)
    options = _settle_scale(draft, options)
    was_empty = not draft.rows("merge/totals")[0][0]
    loaded = read_files(draft, files, options, job)
    if not options.same_users:
        _refuse_number_clash(draft, loaded)
    events = [part.events for part in loaded if part.events]
    members = [part.members for part in loaded if part.members]
    left_out = sum((part.left_out for part in loaded), Counter[str]())
    merged = Merged()
    if events:
        merged = merge(draft, events, members, job, cancelling=bool(left_out["cancelled"]))
    if events and was_empty and not merged.changed:
        raise _nothing_in(loaded)
    describe(draft, [table for part in loaded for table in part.descriptions])
    if merged.changed:
        _settle_kind(draft, loaded, None if was_empty else draft.settings.get("kind"))
    ((users, items, ratings),) = draft.rows("merge/totals")
    return ImportReport(
        added=merged.added,
        replaced=merged.replaced,
        skipped=sum(part.report.skipped for part in loaded),
        already_present=merged.already_present + left_out["known"],
        returns=left_out["return"] + left_out["cancelled"] + merged.overruled,
        without_customer=left_out["no_customer"] + left_out["guest"],
        unrated=left_out["unrated"],
        removed=merged.removed,
        kind=draft.settings.get("kind", "ratings"),
        users=users,
        items=items,
        ratings=ratings,
        files=tuple(_with_coverage(draft, part) for part in loaded),
    )


def _settle_scale(draft: Draft, options: ImportOptions) -> ImportOptions:
    """A scale that was once given holds for later imports too, until `replace`."""
    stored, given = draft.settings.get("scale"), options.bounds()
    if given is None and not options.replace:
        return replace(options, scale=stored and tuple(stored))
    if given:
        ((lowest, highest),) = draft.rows("merge/rating_range")
        if lowest is not None and not given[0] <= lowest <= highest <= given[1]:
            raise InputError(
                f"The database has ratings from {lowest:g} to {highest:g}, outside that --scale.",
                "Give a scale that takes them in, or start afresh with --replace.",
            )
    if (scale := given and list(given)) != stored:
        draft.record("scale", scale)
    return options


def _settle_kind(draft: Draft, loaded: Sequence[Loaded], earlier: str | None) -> None:
    """The first kind of data sets the words, unless ratings come later."""
    kinds = [kind for kind in (earlier, *(part.kind for part in loaded)) if kind]
    draft.record("kind", "ratings" if "ratings" in kinds else kinds[0])


def _refuse_number_clash(draft: Draft, loaded: Sequence[Loaded]) -> None:
    if not draft.rows("read/numbered_files"):
        return
    for part in loaded:
        if part.events and not part.numbered:
            ((clash,),) = draft.rows("merge/number_clash", {"table": part.events})
            if clash is not None:
                raise InputError(
                    f"{part.report.name} has a user {clash}, but that is the number given to a "
                    "basket or a row without an id.",
                    "Use --same-users if they are the same. If not, choose another --db.",
                )


def _nothing_in(loaded: Sequence[Loaded]) -> InputError:
    reports = [part.report for part in loaded if part.events]
    bad = [f"\n  line {row.line}: {row.problem}" for report in reports for row in report.bad_rows]
    names = ", ".join(report.name for report in reports)
    return InputError(
        f"There is no row to import in {names}.{''.join(bad[:3])}", "Nothing was changed."
    )


def _with_coverage(draft: Draft, part: Loaded) -> FileReport:
    """Say so where a file of titles misses many items, as when its ids are of another sort."""
    report = replace(part.report, kind=part.kind)
    if part.events is None:
        fill = {"table": report.layout, "described": part.descriptions[0]}
        ((total, missed),) = draft.rows("merge/undescribed", fill)
        if missed:
            note = f"It lacks {missed:,} of the database's {total:,} {report.layout}."
            if missed == total:
                note += f" If another column has their ids, name it with --{report.layout}-key."
            return replace(report, notes=(*report.notes, note))
    return report
