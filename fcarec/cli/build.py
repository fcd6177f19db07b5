"""`build` and `update`."""

import sys
import time
from collections.abc import Callable
from typing import Annotated, Any, NoReturn

import typer

from fcarec.cli.import_ import reading_options
from fcarec.cli.import_report import describe_import
from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database
from fcarec.cli.output import say, show_one
from fcarec.cli.progress import notice, progress_bar, report
from fcarec.cli.status import describe_model
from fcarec.errors import UsageError
from fcarec.model import settings
from fcarec.model.status import BuildReport


def build(
    min_support: Annotated[
        str | None,
        typer.Option(
            help="Users a concept needs: 20, 30% or 0.3. By default, what fits the budget."
        ),
    ] = None,
    min_confidence: Annotated[
        str | None,
        typer.Option(
            help="The confidence a rule needs: 0.8 or 80%.", show_default=settings.MIN_CONFIDENCE
        ),
    ] = None,
    min_rating: Annotated[
        float | None, typer.Option(help="Count only ratings from here up as crosses.")
    ] = None,
    max_concepts: Annotated[
        int | None,
        typer.Option(
            help=f"The budget of concepts: {settings.MAX_CONCEPTS:,}, "
            f"or {settings.MAX_CONCEPTS_BY_HAND:,} with --min-support."
        ),
    ] = None,
    max_rules: Annotated[
        int | None,
        typer.Option(
            help=f"The budget of rules: {settings.MAX_RULES:,}, "
            f"or {settings.MAX_RULES_BY_HAND:,} with --min-support."
        ),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(help="Use only events from a date (2024-01-31), or the newest 90d, 6mo, 2y."),
    ] = None,
    concepts: Annotated[
        settings.ConceptKind, typer.Option(help="All frequent concepts, or those of user pairs.")
    ] = "closed",
    no_rules: Annotated[bool, typer.Option("--no-rules", help="Concepts and edges only.")] = False,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Build the lattice and the rules, and choose the method that recommends best.

    Example: `fcarec build --min-support 30% --min-confidence 0.8`
    """
    with progress_bar() as progress:
        built = database(db).build(
            min_support=min_support,
            min_confidence=min_confidence,
            min_rating=min_rating,
            max_concepts=max_concepts,
            max_rules=max_rules,
            since=since,
            concepts=concepts,
            rules=not no_rules,
            progress=progress,
        )
    show_one(built, output, _describe)


@reading_options
def update(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Files to import first.")
    ] = None,
    every: Annotated[
        str | None, typer.Option(metavar="SPAN", help="Repeat until stopped: 30min, 24h, 1w.")
    ] = None,
    *,
    reading: dict[str, Any],
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Import files, then bring the model up to date with its stored settings.

    Example: `fcarec update orders.csv --every 24h`
    """

    def round_() -> None:
        with progress_bar() as progress, database(db) as source:
            updated = source.update(*(files or ()), progress=progress, **reading)
        show_one(updated, output, _describe)
        sys.stdout.flush()

    if every is None:
        round_()
        return
    if not (seconds := settings.span_seconds(every)):
        raise UsageError(f"--every is {every!r}.", "Give a span such as 30s, 15min, 24h or 1w.")
    if "-" in (files or ()):
        raise UsageError("--every cannot read standard input more than once.", "Give a file.")
    _repeat(round_, seconds)


def _repeat(work: Callable[[], None], seconds: float) -> NoReturn:
    """Rounds start `seconds` apart; those that a long round overran are skipped."""
    start = time.monotonic()
    while True:
        try:
            work()
        except BrokenPipeError:
            raise
        except Exception as error:  # noqa: BLE001  (the timer must outlive any failed round)
            report(error)
        wait = seconds - (time.monotonic() - start) % seconds
        notice(f"Next round at {time.strftime('%F %T', time.localtime(time.time() + wait))}.")
        time.sleep(wait)


def _describe(built: BuildReport) -> None:
    if built.imported:
        describe_import(built.imported)
    if built.changed:
        describe_model(built)
        say(f"Built in {built.seconds['total']:.1f} s.")
    else:
        say("The model is up to date.")
