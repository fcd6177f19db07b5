"""The verbs that take things away: `hide` from recommendations, `forget` from the file."""

import logging

from fcarec.api.handle import Handle
from fcarec.api.names import Names, several
from fcarec.api.queries import Ids
from fcarec.api.snapshot import Snapshot
from fcarec.errors import LimitError, NotBuiltError, UnknownError, UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.listing import HiddenItem
from fcarec.model.status import Forgotten
from fcarec.store import forgotten, model
from fcarec.store.draft import Draft
from fcarec.store.forget import remove
from fcarec.store.write import write

log = logging.getLogger(__name__)


def hide(db: Handle, items: Ids = (), *, undo: bool = False) -> list[HiddenItem]:
    """Never recommend these items, or with `undo` do so again. Returns all that are hidden."""
    if named := several(items):
        with write(db.path) as draft:
            snapshot = db.snapshot()  # under the writer's lock, this is what the draft starts from
            before, ids = set(snapshot.hidden), set(_ids(snapshot, snapshot.items, named))
            if (after := before - ids if undo else before | ids) != before:
                draft.rows("upkeep/hide", items=list(after))
    snapshot = db.snapshot()
    return [HiddenItem(item, snapshot.items.title(item)) for item in snapshot.hidden]


def forget(
    db: Handle,
    *,
    users: Ids = (),
    items: Ids = (),
    undo: bool = False,
    progress: Progress | None = None,
) -> Forgotten:
    """Remove users or items from the file, and rebuild the model without them.

    Later imports leave out their events up to now. With `undo`, imports take those again.
    """
    from fcarec.api.build_stages import rebuild  # which loads numba

    if not (users := several(users)) + (items := several(items)):
        raise UsageError("Forget whom?", "Give a user or an item.")
    if undo:
        return _undo(db, users, items)
    job = Job(progress)
    with write(db.path, job) as draft:
        snapshot = db.snapshot()
        user_ids, gone_users = _to_forget(draft, snapshot, snapshot.users, users)
        item_ids, gone_items = _to_forget(draft, snapshot, snapshot.items, items)
        removed = remove(draft, user_ids, item_ids) if user_ids or item_ids else 0
        if snapshot.record and (user_ids or item_ids):
            try:
                rebuild(draft, snapshot.settings, job, "forget")
            except (LimitError, NotBuiltError, UsageError) as error:  # forgetting must not fail
                model.drop(draft)
                log.info("The model was dropped, as it cannot be rebuilt: %s", error.cause)
    return Forgotten((*user_ids, *gone_users), (*item_ids, *gone_items), removed)


def _to_forget(
    draft: Draft, snapshot: Snapshot, names: Names, given: list[str]
) -> tuple[list[str], list[str]]:
    """The ids to remove, and those that are gone already: a list of requests may be run again."""
    listed = forgotten.among(draft, names.kind, given)
    gone = sorted(name for name in listed if names.exactly(name) is None)
    return _ids(snapshot, names, [name for name in given if name not in gone]), gone


def _undo(db: Handle, users: list[str], items: list[str]) -> Forgotten:
    with write(db.path) as draft:
        for kind, ids in (("user", users), ("item", items)):
            if unknown := set(ids) - forgotten.among(draft, kind, ids):
                cause = f"No {kind} {min(unknown)!r} was forgotten."
                raise UnknownError(cause, "Give the exact id: the file keeps no list to search.")
            forgotten.undo(draft, kind, ids)
    return Forgotten(tuple(users), tuple(items), 0)


def _ids(snapshot: Snapshot, names: Names, given: Ids) -> list[str]:
    """Also accepts an id that has no code, such as one that only a title or a return names."""
    ids = []
    for name in several(given):
        labelled = [
            row[0] for row in snapshot.store.rows("load/labelled", kind=names.kind, name=name)
        ]
        if names.exactly(name) is not None or name in labelled:
            ids.append(name)
        elif len(labelled) == 1 and not names.matches(name):
            ids.extend(labelled)
        else:
            ids.append(names.ids[names.code(name)])
    return list(dict.fromkeys(ids))
