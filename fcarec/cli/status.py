"""`info` and `check`."""

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database
from fcarec.cli.output import Columns, say, show_one, table
from fcarec.cli.progress import progress_bar, report
from fcarec.errors import DatabaseError
from fcarec.model.status import CheckReport, Info, PastBuild, Trial
from fcarec.model.text import some
from fcarec.model.words import WORDS, Words


def info(db: Db = DEFAULT_DB, output: Output = Format.table) -> None:
    """Show what the file holds, whether its model is up to date, and its recent builds.

    Example: `fcarec info --format json`
    """
    show_one(database(db).info(), output, _describe)


def check(db: Db = DEFAULT_DB, output: Output = Format.table) -> None:
    """Verify the concepts, edges, rules and weights against the ratings. Exits 1 on a fault.

    Example: `fcarec check`
    """
    with progress_bar() as progress:
        result = database(db).check(progress=progress)

    def describe(found: CheckReport) -> None:
        if found.ok:
            say(
                f"Sound: {some(found.concepts, 'concept')}, {some(found.edges, 'edge')}, "
                f"{some(found.rules, 'rule')} and {some(found.weights, 'weight')} "
                "agree with the ratings."
            )

    show_one(result, output, describe)
    if not result.ok:
        report(DatabaseError("\n".join(result.problems), "`fcarec build` makes the model again."))
        raise typer.Exit(1)


def describe_model(held: Info) -> None:
    words, settings = WORDS[held.kind], held.settings
    entries = some(held.ratings, "rating" if held.scale else "pair")
    scale = f" from {held.scale[0]:g} to {held.scale[1]:g}" if held.scale else ""
    people = some(held.users, words.person, words.people)
    say(f"Data:     {people}, {some(held.items, 'item')}, {entries}{scale}")
    if not held.built or settings is None:
        return
    if settings.since is not None:
        say(f"Since:    {settings.since}")
    if settings.min_rating is not None:
        say(f"Crosses:  ratings from {settings.min_rating:g} up")
    is_fitted = settings.min_support is None and settings.concepts == "closed"
    fitted = " (the lowest that fits the budget)" if is_fitted else ""
    fitted = fitted if held.min_support else " (the whole lattice)"
    say(
        f"Lattice:  {some(held.concepts, f'{settings.concepts} concept')} and"
        f" {some(held.edges, 'edge')} at support {held.min_support:,}{fitted}"
    )
    if held.min_confidence is not None:
        raised = (held.rule_support or 0) > max(held.min_support or 0, 1)
        say(
            f"Rules:    {held.rules:,} at confidence {held.min_confidence:g} and support"
            f" {held.rule_support:,}{' (raised to fit the budget)' if raised else ''};"
            f" {some(held.weights, 'weight')}"
        )
    say(f"Method:   {held.method}{_why_chosen(held)}")
    for trial in held.trials:
        say(f"Tested:   {_in_plain_words(trial, words)}")


def _in_plain_words(trial: Trial, words: Words) -> str:
    who, when = words.people, "With a share of their items held out"
    if trial.split == "future":
        who, when = f"returning {who}", f"In the last {some(trial.days or 1, 'day')}"
    elif trial.split == "latest":
        when = "At their next step"
    verb = "liked" if words.verb == "rated" else words.verb
    return (
        f"{when}, {100 * trial.hit_rate:.0f} of 100 {who} {verb} something from their list;"
        f" {100 * trial.bestsellers_hit_rate:.0f} from the bestsellers ({trial.users:,} tested)"
    )


def _why_chosen(held: Info) -> str:
    if held.method not in held.validation:
        return " (too little data to validate on)" if held.min_confidence is not None else ""
    scores = held.validation
    baseline = "trending" if "trending" in scores else "popular"
    return (
        f" (nDCG@10 on held-out data: {scores[held.method]:.3f},"
        f" against {scores[baseline]:.3f} for {baseline})"
    )


def _describe(held: Info) -> None:
    say(f"File:     {held.path} ({held.bytes / 1e6:,.1f} MB)")
    describe_model(held)
    if not held.built:
        say("State:    no model; run `fcarec build`")
    elif held.stale:
        say(f"State:    stale, with {some(held.new_events, 'new event')}; run `fcarec update`")
    else:
        say("State:    up to date")
    if held.hidden:
        say(f"Hidden:   {', '.join(held.hidden)}")
    if held.builds:
        columns: Columns[PastBuild] = {
            "Built": lambda build: build.time,
            "By": lambda build: build.command,
            "Ratings": lambda build: build.ratings,
            "Concepts": lambda build: build.concepts,
            "Method": lambda build: build.method,
            "Seconds": lambda build: build.seconds,
        }
        say()
        table(held.builds, columns)
