"""`evaluate`: the methods side by side on held-out data. It never alters the database."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.api.handle import Handle
from fcarec.api.import_ import import_
from fcarec.api.keywords import options_from
from fcarec.api.names import Names
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes, Events, Mask
from fcarec.jobs import Job, Progress
from fcarec.model.evaluation import EvaluationOptions, MethodScore
from fcarec.model.importing import Source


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
    from fcarec.evaluation import comparison

    checked, snapshot = options_from(EvaluationOptions, options, "evaluate"), db.snapshot()
    events, held_out = snapshot.recent, None
    if test is not None:
        events, held_out = _with_test(snapshot, test, reading or {})
    settings = replace(snapshot.settings, since=None)
    return comparison.evaluate(events, settings, checked, Job(progress), held_out)


def _with_test(
    snapshot: Snapshot, source: Source, reading: Mapping[str, Any]
) -> tuple[Events, Events]:
    """The training and the test events in one coding, which is extended for new ids."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="fcarec-") as folder:
        test = Handle(Path(folder) / "test.duckdb")
        by = reading.get("by") or snapshot.store.settings.get("by") or None
        import_(test, source, **{**reading, "by": by})
        theirs = test.snapshot()
        given = theirs.events
        users, height = _recoded(theirs.users, snapshot.users)
        items, width = _recoded(theirs.items, snapshot.items)
        test.close()
    own = snapshot.recent
    train = own.recoded(own.rows.owners(), own.rows.indices, height, width)
    held_out = given.recoded(users[given.rows.owners()], items[given.rows.indices], height, width)
    return train.keep(~_is_held_out(train, held_out)), held_out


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
