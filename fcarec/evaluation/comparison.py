"""Methods side by side. Everything, validation included, is fitted on the training part alone."""

import statistics
import time
from dataclasses import replace

import numpy as np

from fcarec.arrays import Events
from fcarec.errors import InputError, UsageError
from fcarec.evaluation import splits
from fcarec.evaluation.metrics import Outcome, margin, query, ranked
from fcarec.evaluation.splits import Split, rated_counts
from fcarec.evaluation.validation import choose
from fcarec.jit import prefer_compiled
from fcarec.jobs import Job, blocks
from fcarec.methods.chain import Chain
from fcarec.methods.registry import METHODS, entry
from fcarec.methods.training import Training
from fcarec.model.evaluation import EvaluationOptions, MethodScore
from fcarec.model.settings import BuildSettings

_TIMED_QUERIES = 25
_PREDICTION_BLOCK = 2_000


def evaluate(
    events: Events,
    settings: BuildSettings,
    options: EvaluationOptions,
    job: Job,
    test: Events | None = None,
) -> list[MethodScore]:
    """Score each method on held-out events: `test`, with the rows of `events`, or a split."""
    for method in options.methods:
        entry(method)
    if test is not None:
        if options.split is not None:
            raise UsageError("--split and --test each say what is held out.", "Give only one.")
        return compare(splits.against(events, test), "test", settings, options, job)
    name = options.split or ("latest" if splits.has_times(events) else "random")
    split = job.run("Splitting", lambda: hold_out(events, replace(options, split=name)))
    return compare(split, name, settings, options, job)


def hold_out(events: Events, options: EvaluationOptions) -> Split:
    rng = np.random.default_rng(options.seed)
    sizes = events.rows.sizes
    if options.split == "given":
        return splits.given(events, options.given, options.test_share, rng)
    if options.split == "latest":
        if events.times is None:
            raise UsageError("--split latest needs times, and there are none.", "Use random.")
        return splits.latest(events, np.where(sizes > options.last, options.last, 0), rng)
    return splits.random(events, splits.shares_of(sizes, options.test_share, rng), rng)


def train(events: Events, settings: BuildSettings, job: Job, validate: bool = True) -> Training:
    """The model that `build` would make of these events."""
    training = Training(events, settings, job)
    if validate:
        choice = choose(training.recent, replace(settings, since=None), job)
        training.chosen, training.weighted_settings = choice.method, choice.weighted
    return training


def compare(
    split: Split, name: str, settings: BuildSettings, options: EvaluationOptions, job: Job
) -> list[MethodScore]:
    prefer_compiled()
    split = split.sample(options.max_users or len(split), np.random.default_rng(options.seed))
    liked = options.hits == "liked"
    scored = split.take(np.flatnonzero(split.targets(liked, options.include_seen).sizes))
    if not len(scored):
        raise InputError(
            "There is nothing to evaluate: no user has a held-out item that could be a hit.",
            "Try another --split, a smaller --last or --given, or more data.",
        )
    methods = dict.fromkeys([*(options.methods or METHODS), "popular"])
    validate = "auto" in methods or "weighted" in methods
    training = train(split.train, replace(settings, rules=True), job, validate)
    rows = []
    for method in methods:
        row = _score(training.suite.method(method), scored, name, options, job)
        if method == "auto":
            row = replace(row, chosen=training.chosen)
        if method == "neighbours":
            row = _with_errors(row, training, split, job)
        rows.append(row)
    return rows


def _score(
    method: Chain, split: Split, name: str, options: EvaluationOptions, job: Job
) -> MethodScore:
    lists = ranked(method, split, options.n, job, options.include_seen)
    outcome = Outcome(lists, split.targets(options.hits == "liked", options.include_seen))
    ndcg, recall = outcome.ndcg, outcome.recall
    precision, hit_rate = outcome.found / options.n, np.sign(outcome.found)
    known = split.train.rows.column_counts() > 0
    return MethodScore(
        method=method.name,
        ndcg=float(ndcg.mean()),
        precision=float(precision.mean()),
        recall=float(recall.mean()),
        hit_rate=float(hit_rate.mean()),
        coverage=float(known[np.unique(lists[lists >= 0])].sum() / max(known.sum(), 1)),
        query_ms=1000 * job.run(f"Timing {method.name}", lambda: _seconds(method, split, options)),
        ndcg_margin=margin(ndcg),
        precision_margin=margin(precision),
        recall_margin=margin(recall),
        hit_rate_margin=margin(hit_rate),
        users=len(split),
        n=options.n,
        split=name,
    )


def _seconds(method: Chain, split: Split, options: EvaluationOptions) -> float:
    """The median time of a lone query."""
    times = []
    for row in np.linspace(0, len(split) - 1, _TIMED_QUERIES, dtype=int):
        lone = query(split, row, row + 1, options.n, options.include_seen)
        start = time.perf_counter()
        method.rank(lone)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def _with_errors(row: MethodScore, training: Training, split: Split, job: Job) -> MethodScore:
    """Add how far `predict` is from the held-out ratings of users who have rated before."""
    split = split.take(np.flatnonzero((split.users >= 0) & (rated_counts(split.histories) > 0)))
    held_out = split.held_out.newest
    if held_out.ratings is None or not (rated := ~np.isnan(held_out.ratings)).any():
        return row
    owners, items = held_out.rows.owners()[rated], held_out.rows.indices[rated]
    neighbours, users = training.suite.neighbours, split.users[owners]
    spans = [slice(*span) for span in blocks(len(items), _PREDICTION_BLOCK)]
    parts = job.map("Predicting", lambda span: neighbours.predict(users[span], items[span]), spans)
    predictions = np.concatenate(list(parts))
    answered = ~np.isnan(predictions)
    guesses = np.where(answered, predictions, split.histories.means[owners])
    errors = np.abs(guesses - held_out.ratings[rated])
    rmse = float(np.sqrt(np.mean(errors**2)))
    return replace(
        row,
        rmse=rmse,
        mae=float(errors.mean()),
        rmse_margin=margin(errors**2) / (2 * rmse) if rmse else 0.0,  # by the delta method
        mae_margin=margin(errors),
        predicted=float(answered.mean()),
    )
