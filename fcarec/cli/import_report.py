"""An import's report, in words."""

from fcarec.cli.output import say
from fcarec.model.importing import FileReport, ImportReport
from fcarec.model.text import some
from fcarec.model.words import WORDS

_REPEATS = {"ratings": "re-rating", "purchases": "repeat purchase", "views": "repeat view"}
_ROWS = {
    "purchases": "purchases, by customer",
    "baskets": "order lines, by invoice",
    "pairs": "pairs of user and item",
    "views": "views",
}
_LAYOUTS = {"table": "a many-valued table", "matrix": "a matrix", "cxt": "a context"}


def describe_import(report: ImportReport) -> None:
    for file in report.files:
        for line in about_file(file):
            say(line)
    say()
    if any(file.kind for file in report.files):
        _say_added(report)
    _say_removed(report)
    words, holds = WORDS[report.kind], "would hold" if report.dry_run else "holds"
    people, items = some(report.users, words.person, words.people), some(report.items, "item")
    say(f"The database {holds} {people} and {items}, in {some(report.ratings, 'pair')}.")
    if report.dry_run:
        say("This was a dry run: nothing was written.")


def about_file(file: FileReport) -> list[str]:
    rows = _ROWS.get(file.kind or "", "ratings") if file.layout == "ratings" else file.layout
    lines = [f"{file.name}: read as {_LAYOUTS.get(rows, rows)} ({file.format})"]
    if file.columns:
        lines.append("  " + ", ".join(f"{role} = {name}" for role, name in file.columns.items()))
    lines += [f"  {note}" for note in file.notes]
    lines += [f"  Skipped line {row.line}: {row.problem}" for row in file.bad_rows]
    if more := file.skipped - len(file.bad_rows):
        lines.append(f"  Skipped {more:,} more.")
    return lines


def _say_added(report: ImportReport) -> None:
    words, verb = WORDS[report.kind], "Would add" if report.dry_run else "Added"
    if words.event == "item":  # which would read as so many different items
        say(f"{verb} {some(report.added, 'pair')} of {words.person} and item.")
    else:
        say(f"{verb} {some(report.added, words.event, words.events)}.")
    if report.replaced:
        say(f"{verb} {some(report.replaced, _REPEATS.get(report.kind, 'repeat'))} as well.")
    if report.interest:
        say(f"{verb} {some(report.interest, 'view, cart or wish', 'views, carts or wishes')}.")
    counts = {
        "already present": report.already_present,
        "without a customer, left out": report.without_customer,
        "returned or cancelled, left out": report.returns,
        "marked as not rated or as no item, left out": report.unrated,
        "of other events, left out": report.ignored,
        "of forgotten users or items, left out (see `fcarec forget --undo`)": report.forgotten,
        "bad, skipped": report.skipped,
    }
    for label, count in counts.items():
        if count:
            say(f"  {some(count, 'row')} {label}")


def _say_removed(report: ImportReport) -> None:
    words, verb = WORDS[report.kind], "Would remove" if report.dry_run else "Removed"
    if report.removed:
        say(f"{verb} {some(report.removed, 'earlier purchase')}, now cancelled or returned.")
    if dropped := report.dropped:
        people, items = some(dropped.users, words.person, words.people), some(dropped.items, "item")
        pairs = f"{dropped.events:,} of {some(dropped.events_before, 'earlier pair')}"
        say(f"{verb} {pairs}, {people} and {items}, which the new files lack.")
    if report.unlisted:
        say(f"{some(report.unlisted, 'item')} that the catalogue omits no longer show as in stock.")
