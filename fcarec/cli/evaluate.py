"""`evaluate`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from fcarec.cli.import_ import file_options
from fcarec.cli.options import DEFAULT_DB, Db, Format, Output, database
from fcarec.cli.output import Columns, say, show_rows
from fcarec.cli.progress import progress_bar
from fcarec.model.evaluation import EvaluationOptions, Hits, MethodScore, SplitName
from fcarec.model.text import some

_USUAL = EvaluationOptions()


@file_options
def evaluate(
    split: Annotated[
        SplitName | None,
        typer.Option(
            help="What to hold out. By default future with dates, latest with steps, else random."
        ),
    ] = None,
    test: Annotated[Path | None, typer.Option(help="A file of held-out events instead.")] = None,
    test_share: Annotated[
        float | None,
        typer.Option(
            help="For future, of the events (0.08); for random, of each user's items (0.2);"
            " for given, of the users (0.2)."
        ),
    ] = None,
    cut: Annotated[
        str | None,
        typer.Option(help="For future: a date (2024-01-31), or a span from the end (14d)."),
    ] = None,
    last: Annotated[int, typer.Option(help="For latest: items of each user.")] = _USUAL.last,
    given: Annotated[
        int, typer.Option(help="For given: items in each unseen user's query.")
    ] = _USUAL.given,
    n: Annotated[int, typer.Option("--limit", "-n", help="The length of the lists.")] = _USUAL.n,
    hits: Annotated[Hits, typer.Option(help="Which held-out items count.")] = _USUAL.hits,
    include_seen: Annotated[
        bool, typer.Option("--include-seen", help="Recommend reorders, and count them.")
    ] = False,
    method: Annotated[
        list[str] | None,
        typer.Option(help="Only this method, beside the bestsellers; repeat it for more."),
    ] = None,
    max_users: Annotated[int | None, typer.Option(help="Score a sample of the users.")] = None,
    seed: Annotated[int, typer.Option(help="For the split and the sample.")] = _USUAL.seed,
    *,
    reading: dict[str, Any],
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """Score the methods side by side on held-out data, without altering the database.

    Example: `fcarec evaluate --split future --cut 14d`
    """
    with progress_bar() as progress:
        rows = database(db).evaluate(
            test=test,
            reading=reading,
            progress=progress,
            split=split,
            test_share=test_share,
            cut=cut,
            last=last,
            given=given,
            n=n,
            hits=hits,
            include_seen=include_seen,
            methods=tuple(method or ()),
            max_users=max_users,
            seed=seed,
        )
    columns: Columns[MethodScore] = {
        "Method": lambda row: f"{row.method} ({row.chosen})" if row.chosen else row.method,
        f"nDCG@{n}": lambda row: _interval(row.ndcg, row.ndcg_margin),
        "Precision": lambda row: _interval(row.precision, row.precision_margin),
        "Recall": lambda row: _interval(row.recall, row.recall_margin),
        "Hit rate": lambda row: _interval(row.hit_rate, row.hit_rate_margin),
        "Coverage": lambda row: row.coverage,
        "ms a query": lambda row: row.query_ms,
    }
    show_rows(rows, MethodScore, output, columns)
    if output is Format.table:
        first = rows[0]
        after = f", the {some(first.days, 'day')} from {first.cut}" if first.days else ""
        say(f"Split: {first.split}{after}; {first.users:,} users scored; ± is a 95% interval.")
        for row in rows:
            if row.rmse is not None and row.mae is not None:
                rmse, mae = _interval(row.rmse, row.rmse_margin), _interval(row.mae, row.mae_margin)
                say(f"predict: RMSE {rmse}, MAE {mae}; {row.predicted:.0%} had neighbours.")


def _interval(mean: float, margin: float | None) -> str:
    return f"{mean:.3f} ±{margin or 0:.3f}"
