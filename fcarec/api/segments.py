"""The verbs on segments: the few dozen concepts that together say most about the data."""

import numpy as np

from fcarec.api.filters import holding
from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Ids, window
from fcarec.api.segment_names import name_of
from fcarec.api.snapshot import Snapshot
from fcarec.api.themes import item_themes, user_themes
from fcarec.arrays.mined import Segments
from fcarec.errors import UnknownError
from fcarec.jobs import Job
from fcarec.model.concepts import Member, Segment
from fcarec.model.listing import Page
from fcarec.model.search import Texts
from fcarec.store import segments as stored


def segments(
    db: Handle,
    n: int = 20,
    *,
    items: Ids = (),
    users: Ids = (),
    search: str = "",
    most: bool = False,
    extents: bool = False,
    offset: int = 0,
) -> Page[Segment]:
    """The segments that hold these `items` and that these `users` are in, the most telling first.

    A user is in a segment if they have all of its items, or with `most` more than half.
    """
    snapshot = db.snapshot()
    found, names = _segments(snapshot), _names(snapshot)
    wanted = holding(snapshot, found.intents, items, users, most=most)
    if search.strip():
        titles = (
            " ".join(
                f"{snapshot.items.titles[i]} {snapshot.items.ids[i]}" for i in found.intents.row(s)
            )
            for s in range(len(found))
        )
        matches = Texts(map(" ".join, zip(names, titles, strict=True))).search(search)
        wanted &= np.isin(np.arange(len(found)), list(matches))

    def described(segment: int) -> Segment:
        intent, extent = found.intents.row(segment), found.extents.row(segment)
        return Segment(
            segment=segment + 1,
            name=names[segment],
            items=snapshot.items.of(intent),
            count=len(extent),
            near_count=int(found.users.sizes[segment]),
            themes=item_themes(snapshot, intent),
            user_themes=user_themes(snapshot, extent),
            users=snapshot.users.of(extent) if extents else None,
        )

    chosen = np.flatnonzero(wanted).tolist()
    return Page(map(described, chosen[window(n, offset, len(chosen))]), len(chosen))


def segment_members(
    db: Handle, segment: Id | None = None, n: int = 0, *, most: bool = False, offset: int = 0
) -> Page[Member]:
    """The users of one segment, given by number or name, or of every segment.

    They have all of its items, or with `most` more than half; those who have more come first.
    """
    snapshot = db.snapshot()
    found, names = _segments(snapshot), _names(snapshot)
    owners, sizes = found.users.owners(), found.intents.sizes
    wanted = (found.has == sizes[owners]) | most
    if segment is not None:
        wanted &= owners == _position(names, str(segment))
    entries = np.flatnonzero(wanted)
    entries = entries[np.lexsort((-found.has[entries], owners[entries]))]
    page = entries[window(n, offset, len(entries))]
    columns = (column[page].tolist() for column in (owners, found.users.indices, found.has))
    rows = (
        Member(owner + 1, names[owner], snapshot.users.ids[user], has, int(sizes[owner]))
        for owner, user, has in zip(*columns, strict=True)
    )
    return Page(rows, len(entries))


def _segments(snapshot: Snapshot) -> Segments:
    def load_or_find() -> Segments:
        if (found := stored.load(snapshot.store, snapshot.built())) is not None:
            return found
        from fcarec.lattice.segments import find  # loads numba

        return find(snapshot.context, snapshot.crosses.users, Job())

    return snapshot.once("segments", load_or_find)


def _names(snapshot: Snapshot) -> list[str]:
    """Worked out on reading, so that titles imported after the build count too."""

    def named() -> list[str]:
        intents, names = _segments(snapshot).intents, list[str]()
        for intent in map(intents.row, range(len(intents))):
            items = intent[np.argsort(snapshot.item_counts[intent], kind="stable")].tolist()
            used = {name.casefold() for name in names}
            names.append(name_of(snapshot.items, items, item_themes(snapshot, intent), used))
        return names

    return snapshot.once("segment names", named)


def _position(names: list[str], segment: str) -> int:
    text = segment.strip().casefold()
    known = [name.casefold() for name in names]
    if text.isdecimal() and 1 <= int(text) <= len(names):
        return int(text) - 1
    if text in known:
        return known.index(text)
    near = [] if text.isdecimal() else sorted(Texts(names).search(text))
    guess = " or ".join(f"{place + 1} ({names[place]})" for place in near[:3])
    hint = f"Did you mean {guess}?" if near else "`fcarec segments` lists them."
    cause = f"There is no segment {segment!r} among the {len(names)}."
    raise UnknownError(cause, hint, [names[place] for place in near[:3]])
