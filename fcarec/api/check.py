"""`check`: the stored model against the ratings that it was built from."""

import logging
from collections.abc import Iterator
from dataclasses import fields, is_dataclass

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.snapshot import Snapshot
from fcarec.errors import LimitError, NotBuiltError
from fcarec.jobs import Job, Progress
from fcarec.lattice import verify
from fcarec.methods.weighted import WeightedSettings
from fcarec.model.status import CheckReport
from fcarec.store import events, model, segments

log = logging.getLogger(__name__)


def check(db: Handle, *, progress: Progress | None = None) -> CheckReport:
    """Mine and fit again and compare everything; then derive a sample from the definitions.

    The first finds any damage to the file; the second would find a fault in the miners.
    """
    snapshot = db.snapshot()
    problems = [fault for (fault,) in snapshot.store.rows("upkeep/faults")]
    record = snapshot.built()
    if snapshot.store.settings.get("removed_in", 0) > record.batch:
        cause = "Events, titles or attributes that the model was built from have changed."
        raise NotBuiltError(cause, "Run `fcarec update`, then check again.")
    if model.is_stale(snapshot.store):
        log.info("The model is stale, so it is checked against the ratings that it was built from.")
    try:
        problems = problems or list(_model_problems(snapshot, record, Job(progress)))
    except LimitError as error:
        problems = [f"The ratings no longer give a model with these settings. {error.cause}"]
    counts = record.concepts, record.edges, record.rules, record.weights
    return CheckReport(not problems, *counts, tuple(problems))


def _model_problems(snapshot: Snapshot, record: model.ModelRecord, job: Job) -> Iterator[str]:
    from fcarec.methods.training import Training

    settings, stored = snapshot.settings, snapshot.lattice
    ratings = events.load(snapshot.store, range(record.users), record.items, record.batch)
    fresh = Training(ratings, settings, job, WeightedSettings(**record.weighted))
    lattice, context = fresh.lattice, fresh.context
    compared: dict[str, tuple[object, object]] = {
        "concepts": ((stored.intents, stored.counts), (lattice.intents, lattice.counts)),
        "edges": (stored.narrower, lattice.narrower),
        "item counts": (snapshot.built_popularity, fresh.popularity),
    }
    if settings.rules:
        compared["rules"] = snapshot.rules, fresh.rules
        compared["weights"] = snapshot.weights, fresh.weights
    for name, (found, due) in compared.items():
        if not _same(found, due):
            yield f"The stored {name} are not those that the ratings give."
    job.report("Deriving a sample from the definitions")
    wrong = {
        "concepts": verify.wrong_concepts(context, lattice),
        "edges": verify.wrong_edges(context, lattice) if settings.concepts == "closed" else 0,
        "rules": verify.wrong_rules(context, fresh.rules) if settings.rules else 0,
    }
    if kept := segments.load(snapshot.store, record):
        wrong["segments"] = verify.wrong_segments(context, fresh.crosses.users, kept)
    yield from (f"{n} sampled {name} break their definition." for name, n in wrong.items() if n)


def _same(found: object, due: object) -> bool:
    if is_dataclass(found):
        return all(_same(getattr(found, f.name), getattr(due, f.name)) for f in fields(found))
    if isinstance(found, tuple) and isinstance(due, tuple):
        return all(map(_same, found, due))
    if isinstance(found, np.ndarray) and isinstance(due, np.ndarray):
        if found.dtype.kind == "f":  # another processor may round a fitted weight differently
            return found.shape == due.shape and np.allclose(found, due, atol=1e-4)
        return np.array_equal(found, due)
    return found == due
