"""What the file holds."""

from fcarec.api.handle import Handle
from fcarec.model.status import Info, PastBuild, Trial
from fcarec.store import model
from fcarec.store.file import Store, version_of
from fcarec.store.settings import KIND, SCALE


def info(db: Handle) -> Info:
    """Counts, settings, staleness and recent builds."""
    snapshot = db.snapshot()
    return snapshot.once("info", lambda: info_of(snapshot.store))


def info_of(store: Store) -> Info:
    record, settings = model.record_of(store), model.settings_of(store)
    ((users, items, ratings, events, new_events, low, high),) = store.rows(
        "load/totals", batch=record.batch if record else 0
    )
    low, high = SCALE.get(store) or (low, high)
    with_rules = record is not None and settings is not None and settings.rules
    return Info(
        path=str(store.path),
        kind=KIND.get(store),
        users=users,
        items=items,
        ratings=ratings,
        events=events,
        scale=None if low is None else (low, high),
        built=record is not None,
        stale=model.is_stale(store),
        new_events=new_events,
        concepts=record.concepts if record else 0,
        edges=record.edges if record else 0,
        rules=record.rules if record else 0,
        weights=record.weights if record else 0,
        min_support=record.min_support if record else None,
        rule_support=record.rule_support if record else None,
        min_confidence=float(settings.confidence()) if settings and with_rules else None,
        method=record.method if record else None,
        validation=record.validation if record else {},
        trials=tuple(Trial(**trial) for trial in record.trials) if record else (),
        settings=settings,
        hidden=tuple(item for (item,) in store.rows("load/hidden")),
        builds=tuple(PastBuild(**build) for build in model.BUILDS.get(store)),
        bytes=version_of(store.path)[2],
    )
