"""Methods side by side. Everything, validation included, is fitted on the training part alone."""

import logging
import math
import statistics
import time
from dataclasses import replace

import numpy as np

from fcarec.arrays import Events, Mask
from fcarec.arrays.events import DAY, date_of
from fcarec.arrays.terms import WORD
from fcarec.errors import InputError, Message, Option, UsageError
from fcarec.evaluation import splits
from fcarec.evaluation.metrics import Outcome, margin, query, ranked
from fcarec.evaluation.splits import Split, rated_counts
from fcarec.evaluation.validation import validate
from fcarec.jit import prefer_compiled
from fcarec.jobs import Job, blocks
from fcarec.methods.chain import Chain
from fcarec.methods.registry import METHODS, entry
from fcarec.methods.training import Training
from fcarec.methods.trending import newest_date
from fcarec.model.evaluation import EvaluationOptions, MethodScore, SplitName

log = logging.getLogger(__name__)

_FEWEST_RETURNING = 10
_TIMED_QUERIES = 25
_PREDICTION_BLOCK = 2_000


def evaluate(
    whole: Training, options: EvaluationOptions, job: Job, test: Split | None = None
) -> list[MethodScore]:
    """Score each method on held-out events: `test`, or a split of those that `whole` has."""
    for method in options.methods:
        entry(method)
    if test is not None:
        if options.split is not None or options.cut is not None:
            given = Option("split" if options.split else "cut")
            cause: Message = [given, " and ", Option("test"), " each say what is held out."]
            raise UsageError(cause, "Give only one.")
        return compare(test, "test", whole, options, job)
    events = whole.recent
    usual: SplitName = "latest" if splits.has_times(events) else "random"
    if options.split is None and (options.cut is not None or splits.has_dates(events)):
        split = job.run("Splitting", lambda: hold_out(events, replace(options, split="future")))
        if options.cut is not None or len(_scored(split, options)) >= _FEWEST_RETURNING:
            return compare(split, "future", whole, options, job)
        log.info("Too few users return after a date to cut at, so the split is %s.", usual)
    name = options.split or usual
    split = job.run("Splitting", lambda: hold_out(events, replace(options, split=name)))
    return compare(split, name, whole, options, job)


def hold_out(events: Events, options: EvaluationOptions) -> Split:
    rng = np.random.default_rng(options.seed)
    sizes, share = events.rows.sizes, options.share()
    if options.split == "future":
        return _future(events, options)
    if options.split == "given":
        return splits.given(events, options.given, share, rng)
    if options.split == "latest":
        if events.times is None:
            raise UsageError("The split latest needs times, and there are none.", "Use random.")
        events = replace(events, calendar=False)  # each user has a present of their own
        return splits.latest(events, np.where(sizes > options.last, options.last, 0), rng)
    return splits.random(events, splits.shares_of(sizes, share, rng), rng)


def _future(events: Events, options: EvaluationOptions) -> Split:
    """Only returning users are asked: a newcomer's list is the same for every method but one."""
    if not splits.has_dates(events):
        cause = "The split future needs dates on more than one day, and there are none."
        raise UsageError(cause, "Use latest or random.")
    cut = options.cutoff(newest := newest_date(events))
    if cut is not None and not (oldest := splits.date_at(events, 0)) < cut <= newest:
        first, last = (date_of(int(time // DAY)) for time in (oldest, newest))
        raise UsageError(
            [Option("cut"), f" leaves no events {'after' if cut > newest else 'before'} it."],
            f"They run from {first} to {last}.",
        )
    split = splits.future(
        events, splits.date_at(events, 1 - options.share()) if cut is None else cut
    )
    return split.take(np.flatnonzero(split.histories.rows.sizes))


def train(events: Events, like: Training, job: Job, validating: bool = True) -> Training:
    """The model that `build` would make of these events, with the settings of another."""
    settings = replace(like.settings, since=None, rules=True)
    training = Training(events, settings, job, like.catalogue, like.scale)
    if validating:
        validate(training, job)
    return training


def compare(
    split: Split, name: str, like: Training, options: EvaluationOptions, job: Job
) -> list[MethodScore]:
    prefer_compiled()
    split = split.sample(options.max_users or len(split), np.random.default_rng(options.seed))
    if split.allowed is None:
        split = replace(split, allowed=_known_items(split.train, like))
    if not len(scored := _scored(split, options)):
        raise InputError(
            "There is nothing to evaluate: no user has a held-out item that could be a hit.",
            ["Try another ", Option("split"), ", hold out less, or import more data."],
        )
    has_dates = not math.isnan(newest_date(split.train))
    if name == "latest" and any(entry(method).needs_dates for method in options.methods):
        cause = "The split latest gives each user a present of their own, so nothing is trending."
        raise UsageError(cause, "Use the split future.")
    usable = [method for method, listed in METHODS.items() if has_dates or not listed.needs_dates]
    baselines = ["popular", "trending"] if splits.has_dates(split.train) else ["popular"]
    methods = dict.fromkeys([*(options.methods or usable), *baselines])
    training = train(
        split.train, like, job, not {"auto", "weighted", "trending"}.isdisjoint(methods)
    )
    rows = []
    for method in methods:
        row = _score(training.suite.method(method), scored, name, options, job)
        if method == "auto":
            row = replace(row, chosen=training.chosen)
        if method == "neighbours":
            row = _with_errors(row, training, split, job)
        rows.append(row)
    return rows


def _scored(split: Split, options: EvaluationOptions) -> Split:
    targets = split.targets(options.hits == "liked", options.include_seen)
    return split.take(np.flatnonzero(targets.sizes))


def _known_items(train: Events, like: Training) -> Mask:
    """Marks items with a training event or an attribute. A title alone may be from the test."""
    terms = like.catalogue.terms
    is_attribute = np.array([name != WORD for name, _ in terms.labels], np.bool_)
    known: Mask = terms.rows.row_sums(is_attribute[terms.rows.indices]) > 0
    known[train.rows.indices] = True
    if train.interest is not None:
        known[train.interest.rows.indices] = True
    return known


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
        cut=None if split.cut is None else str(date_of(int(split.cut // DAY))),
        days=split.days,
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
    split = split.take(
        np.flatnonzero(
            (split.train.rows.sizes[split.users] > 0) & (rated_counts(split.histories) > 0)
        )
    )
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
