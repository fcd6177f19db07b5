"""The stages of a build, from the events in a draft to a model in it. This loads numba."""

import logging
import time
from contextlib import nullcontext
from dataclasses import asdict, replace
from datetime import UTC, datetime

from fcarec.api.training import training_of
from fcarec.arrays import Csr, Events
from fcarec.errors import NotBuiltError, UsageError, option
from fcarec.evaluation.validation import validate
from fcarec.jobs import Job
from fcarec.lattice import closed, segments
from fcarec.lattice.context import Context
from fcarec.methods.training import Training
from fcarec.methods.weighted.fitting import Learned
from fcarec.model.settings import BuildSettings
from fcarec.model.status import PastBuild
from fcarec.store import codes, events, model, weights
from fcarec.store import segments as stored_segments
from fcarec.store.draft import Draft
from fcarec.store.settings import BATCH

log = logging.getLogger(__name__)

_BUILD_WITHOUT = "Run `fcarec build` with another value for that option, or without it."
_REVALIDATE_AT = 1.5  # times as many ratings, or as few, as the method was chosen on
_KEPT_BUILDS = 10


def rebuild(draft: Draft, settings: BuildSettings, job: Job, command: str) -> None:
    """Make and save the model. `build` always validates; other commands only when it is due."""
    start = time.perf_counter()
    job.report("Loading the ratings")
    with job.timed("load"), job.beside("Loading the kernels", _load_kernels):
        codes.renumber(draft)
        users, items = events.shape(draft)
        training = _training(draft, events.load(draft, range(users), items), settings, job)
    ratings = int(training.recent.is_newest.sum())
    earlier = None if command == "build" else model.record_of(draft)
    if earlier and not _still_holds(earlier, ratings, training):
        earlier = None
    counting = job.beside("Fitting weights", training.count_rules)
    with counting if earlier and settings.rules else nullcontext():  # else validation counts them
        with job.timed("lattice"):
            lattice = training.lattice
        record = model.ModelRecord(
            batch=BATCH.get(draft),
            users=users,
            items=items,
            concepts=len(lattice),
            edges=len(lattice.narrower.indices),
            min_support=lattice.min_support,
            method="neighbours",
            validated_on=ratings,
        )
        if settings.rules:
            record = _with_rules(training, record, earlier, job)
        with job.timed("segments"):
            found = segments.find(training.context, training.crosses.users, job)
    if settings.rules:
        with job.timed("weights"):
            record = replace(record, weights=training.weights.stored_rules)
    _save(draft, training, record)
    stored_segments.save(draft, record, found)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    seconds = round(time.perf_counter() - start, 2)
    past = PastBuild(now, command, ratings, record.concepts, record.method, seconds)
    model.BUILDS.set(draft, [asdict(past), *model.BUILDS.get(draft)][:_KEPT_BUILDS])


def _load_kernels(job: Job) -> None:
    """Load or compile the miner on a tiny context, so that this is not timed as mining."""
    closed.mine(Context(Csr.from_rows([[0, 1, 2], [0, 1], [1, 2], [0, 2], [3]], 4)), 1, 99, job)


def _training(draft: Draft, all_events: Events, settings: BuildSettings, job: Job) -> Training:
    """Refuses settings that leave nothing to build from."""
    if not len(all_events.rows.indices):
        raise NotBuiltError("There are no ratings to build from.", "Run `fcarec import FILE`.")
    training = training_of(draft, all_events, settings, job)
    recent = training.recent
    if settings.since is not None:
        used, every = len(recent.rows.indices), len(all_events.rows.indices)
        if not used:
            raise UsageError(f"There are no ratings since {settings.since}.", _BUILD_WITHOUT)
        log.info(f"{option('since', settings.since)} keeps {used:,} of the {every:,} events.")
    if settings.min_rating is not None:
        if recent.ratings is None:
            cause = f"{option('min_rating')} needs rating values, and there are none."
            raise UsageError(cause, _BUILD_WITHOUT)
        if not len(recent.crosses(settings.min_rating).indices):
            cause = f"No rating reaches {option('min_rating')} {settings.min_rating:g}."
            raise UsageError(cause, _BUILD_WITHOUT)
    return training


def _with_rules(
    training: Training,
    record: model.ModelRecord,
    earlier: model.ModelRecord | None,
    job: Job,
) -> model.ModelRecord:
    with job.timed("rules"):
        rules = training.rules
    if earlier:
        training.learned = Learned.from_json(earlier.weighted)
        kept = ("method", "validated_on", "weighted", "validation", "trials", "half_life")
        record = replace(record, **{name: getattr(earlier, name) for name in kept})
    else:
        with job.timed("validation"):
            scores, trials = validate(training, job)
        record = replace(
            record,
            method=training.chosen,
            weighted=training.learned.as_json() | {"inputs": training.inputs},
            validation=scores,
            trials=list(map(asdict, trials)),
            half_life=training.half_life,
        )
    return replace(record, rules=len(rules), rule_support=rules.min_support)


def _save(draft: Draft, training: Training, record: model.ModelRecord) -> None:
    model.drop(draft)
    model.save_record(draft, record, training.settings)
    model.save_lattice(draft, training.lattice)
    model.save_crosses(draft, *training.popularity)
    if training.settings.rules:
        model.save_rules(draft, training.rules)
        weights.save(draft, training.weights)


def _still_holds(record: model.ModelRecord, ratings: int, training: Training) -> bool:
    """Whether the last validation stands: the data is of like size, with no new kind of input."""
    fewer, more = sorted((record.validated_on, ratings))
    is_alike = record.weighted.get("inputs") == training.inputs
    return bool(record.validation) and is_alike and more < _REVALIDATE_AT * fewer
