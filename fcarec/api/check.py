"""`check`: the stored model against the ratings that it was built from."""

import logging
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.snapshot import Snapshot
from fcarec.arrays.weights import Weights
from fcarec.errors import LimitError, NotBuiltError
from fcarec.jobs import Job, Progress
from fcarec.lattice import verify
from fcarec.model.status import CheckReport
from fcarec.store import events, model, segments
from fcarec.store.settings import REMOVED_IN

log = logging.getLogger(__name__)


def check(db: Handle, *, progress: Progress | None = None) -> CheckReport:
    """Mine and fit again and compare everything; then derive a sample from the definitions.

    The first finds any damage to the file; the second would find a fault in the miners.
    """
    snapshot = db.snapshot()
    problems = [fault for (fault,) in snapshot.store.rows("upkeep/faults")]
    record = snapshot.built()
    if REMOVED_IN.get(snapshot.store) > record.batch:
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
    from fcarec.api.training import training_of  # these load numba
    from fcarec.methods.training import Training
    from fcarec.methods.weighted.fitting import Learned

    settings, stored = snapshot.settings, snapshot.lattice
    ratings = events.load(snapshot.store, range(record.users), record.items, record.batch)
    fresh = training_of(snapshot.store, ratings, settings, job)
    if (record.min_support, fresh.lattice.min_support) == (1, 0):  # format 1 kept no empty bottom
        fresh.lattice = Training(ratings, replace(settings, min_support="1"), job).lattice
    lattice, context = fresh.lattice, fresh.context
    compared: dict[str, tuple[object, object]] = {
        "concepts": ((stored.intents, stored.counts), (lattice.intents, lattice.counts)),
        "edges": (stored.narrower, lattice.narrower),
        "item counts": (snapshot.built_popularity, fresh.popularity),
    }
    if settings.rules:
        compared["rules"] = snapshot.rules, fresh.rules
        if record.half_life is None:
            log.info(
                "The weights are of an earlier kind, and are not checked. `build` renews them."
            )
        else:
            fresh.learned = Learned.from_json(record.weighted)
            compared["weights"] = _table(snapshot.weights), _table(fresh.weights)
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


def _table(weights: Weights) -> tuple[object, ...]:
    links = ((each.indptr, each.indices) for each in (weights.concepts, weights.groups))
    counts = weights.counts, weights.premise_counts, weights.recent_counts
    return weights.rules, weights.values, *counts, weights.labels, *links


def _same(found: object, due: object) -> bool:
    if is_dataclass(found):
        return all(_same(getattr(found, f.name), getattr(due, f.name)) for f in fields(found))
    if isinstance(found, tuple) and isinstance(due, tuple):
        return all(map(_same, found, due))
    if isinstance(found, np.ndarray) and isinstance(due, np.ndarray):
        if found.dtype.kind == "f":  # another processor may round a fitted weight differently
            return found.shape == due.shape and np.allclose(found, due, rtol=1e-2)
        return np.array_equal(found, due)
    return found == due
