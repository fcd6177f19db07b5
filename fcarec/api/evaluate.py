"""`evaluate`: the methods side by side on held-out data. It never alters the database."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_like
from fcarec.api.keywords import options_from
from fcarec.api.names import Names
from fcarec.arrays import Codes, Events, Mask
from fcarec.evaluation.splits import Split, against
from fcarec.jobs import Job, Progress
from fcarec.model.evaluation import EvaluationOptions, MethodScore
from fcarec.model.importing import Source
from fcarec.model.text import some

log = logging.getLogger(__name__)


def evaluate(
    db: Handle,
    *,
    test: Source | None = None,
    reading: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> list[MethodScore]:
    """Fit every method on a training part, with the stored settings, and score it on the rest.

    `options` are the fields of `EvaluationOptions`. `test` is a file of held-out events, read
    with the options of `import_` in `reading`.
    """
    from fcarec.api.training import training_of  # these load numba
    from fcarec.evaluation import comparison

    checked, snapshot = options_from(EvaluationOptions, options, "evaluate"), db.snapshot()
    split = None if test is None else _test_split(db, test, reading or {})
    settings, job = replace(snapshot.settings, since=None, rules=True), Job(progress)
    whole = training_of(snapshot.store, snapshot.recent, settings, job)
    return comparison.evaluate(whole, checked, job, split)


def _test_split(db: Handle, source: Source, reading: Mapping[str, Any]) -> Split:
    """The training and the test events in one coding, which is extended for new ids."""
    snapshot = db.snapshot()
    with TemporaryDirectory(prefix="fcarec-") as folder:
        test = Handle(Path(folder) / "test.duckdb")
        import_like(db, test, source, **reading)
        theirs = test.snapshot()
        given = theirs.events
        users, height = _recoded(theirs.users, snapshot.users)
        items, width = _recoded(theirs.items, snapshot.items)
        test.close()
    held_out = given.recoded(users[given.rows.owners()], items[given.rows.indices], height, width)
    train = _widened(snapshot.recent, height, width)
    if (overlap := _is_held_out(train, held_out)).any():
        count = int(overlap.sum())
        log.info(
            "%s also in the database, and left out of the training part.",
            some(count, "test event was", "test events were"),
        )
        train = train.keep(~overlap)
    # An item may be ranked if it is in the training part, or only in the database's catalogue.
    allowed = np.zeros(width, np.bool_)
    allowed[np.flatnonzero(snapshot.item_counts == 0)] = allowed[train.rows.indices] = True
    return replace(against(replace(train, counted=train.rows.sizes > 0), held_out), allowed=allowed)


def _widened(events: Events, height: int, width: int) -> Events:
    widened = events.recoded(events.rows.owners(), events.rows.indices, height, width)
    if events.interest is None:
        return widened
    return replace(widened, interest=_widened(events.interest, height, width))


def _is_held_out(train: Events, test: Events) -> Mask:
    """Marks test events that were also imported; an earlier purchase of the item is not one."""

    def keys(events: Events) -> NDArray[Any]:
        pairs = events.rows.owners().astype(np.float64) * events.rows.width + events.rows.indices
        if events.times is None or train.times is None or test.times is None:
            return pairs + 0j
        return pairs + 1j * np.nan_to_num(events.times)

    return np.isin(keys(train), keys(test))


def _recoded(theirs: Names, own: Names) -> tuple[Codes, int]:
    codes = {name: code for code, name in enumerate(own.ids)}
    recoded = [codes.setdefault(name, len(codes)) for name in theirs.ids]
    return np.array(recoded, np.int32), len(codes)
