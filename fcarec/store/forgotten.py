"""The list of forgotten users and items, which keeps an old export from bringing them back.

It holds digests, keyed with a random value of the file's own, so it names nobody and cannot be
matched with another file's.
"""

import secrets
from datetime import UTC, datetime

from fcarec.store.draft import Draft
from fcarec.store.settings import Setting
from fcarec.store.statements import identifier, literal

_KEY = Setting[str]("forgotten_key", "")


def remember(draft: Draft, kind: str, ids: list[str]) -> None:
    """List users or items, while their events are still there to tell later ones by."""
    if ids:
        _KEY.set(draft, _KEY.get(draft) or secrets.token_hex(32))
        _define_digest(draft)
        now = datetime.now(UTC).replace(tzinfo=None)
        draft.rows("forget/remember", {"side": identifier(kind)}, kind=kind, ids=ids, now=now)


def among(draft: Draft, kind: str, ids: list[str]) -> set[str]:
    """Those of the ids that are on the list."""
    _define_digest(draft)
    return {name for (name,) in draft.rows("forget/known", kind=kind, ids=ids)}


def undo(draft: Draft, kind: str, ids: list[str]) -> None:
    _define_digest(draft)
    draft.rows("forget/undo", kind=kind, ids=ids)


def leave_out(draft: Draft) -> int:
    """Add the staged rows of the forgotten to `left_out`, and count those that would be kept."""
    if not draft.count("forgotten"):
        return 0
    _define_digest(draft)
    for kind in ("user", "item"):
        draft.rows("forget/leave_out", {"side": identifier(kind), "table": f"{kind}s"}, kind=kind)
    return int(draft.rows("forget/count_left_out")[0][0])


def find_kept_out(draft: Draft, ids: str) -> None:
    """Fill the table `kept_out` with the forgotten among a query's (kind, id)."""
    _define_digest(draft)
    draft.rows("forget/kept_out", {"ids": ids})


def _define_digest(draft: Draft) -> None:
    draft.rows("forget/digest", {"key": literal(_KEY.get(draft))})
