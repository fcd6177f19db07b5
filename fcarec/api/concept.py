"""The verbs that stand on one concept and look around it, whether it is stored or not."""

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.queries import Ids, at_most, window
from fcarec.api.snapshot import Snapshot
from fcarec.api.themes import item_themes, user_themes
from fcarec.arrays import Codes
from fcarec.errors import UsageError
from fcarec.lattice import covers
from fcarec.lattice.covers import Cover
from fcarec.lattice.related import ranked
from fcarec.model.concepts import Concept, Related, Step
from fcarec.model.listing import Page


def concept(db: Handle, items: Ids = (), users: Ids = (), n: int = 0) -> Concept:
    """The concept that these items or these users generate; with neither, the top.

    `n` limits the related items, and the covers listed each way, the largest first.
    """
    snapshot = db.snapshot()
    context, names = snapshot.context, snapshot.items
    extent, intent = generated(snapshot, items, users)
    broader, broader_total = covers.broader(context, extent, intent, at_most(n, context.users))
    narrower, narrower_total = covers.narrower(context, extent, intent, at_most(n, context.items))

    telling = _related(snapshot, extent, intent, n)

    def step(cover: Cover) -> Step:
        change = np.setxor1d(intent, cover.intent, assume_unique=True)
        change = change[np.argsort(-context.item_counts[change], kind="stable")]
        return Step(names.of(cover.intent), cover.count, names.of(change))

    return Concept(
        items=names.of(intent),
        count=len(extent),
        users=snapshot.users.of(snapshot.crosses.users[extent]),
        broader=tuple(map(step, broader)),
        narrower=tuple(map(step, narrower)),
        broader_total=broader_total,
        narrower_total=narrower_total,
        themes=item_themes(snapshot, intent),
        user_themes=user_themes(snapshot, snapshot.crosses.users[extent]),
        related=tuple(telling),
        related_total=telling.total,
    )


def related(
    db: Handle, items: Ids = (), users: Ids = (), n: int = 20, *, search: str = "", offset: int = 0
) -> Page[Related]:
    """The other items that a concept's users have, the most telling first."""
    snapshot = db.snapshot()
    return _related(snapshot, *generated(snapshot, items, users), n, search, offset)


def _related(
    snapshot: Snapshot, extent: Codes, intent: Codes, n: int, search: str = "", offset: int = 0
) -> Page[Related]:
    context = snapshot.context
    codes, counts = ranked(context, extent, intent)
    if search.strip():
        wanted = snapshot.items.search(search, among=codes)[codes]
        codes, counts = codes[wanted], counts[wanted]
    page = window(n, offset, len(codes))
    lifts = counts[page] * context.users / (max(len(extent), 1) * context.item_counts[codes[page]])
    rows = map(Related, snapshot.items.of(codes[page]), counts[page].tolist(), lifts.tolist())
    return Page(rows, len(codes))


def generated(snapshot: Snapshot, items: Ids = (), users: Ids = ()) -> tuple[Codes, Codes]:
    """A concept's extent, as rows of the context, and its intent."""
    context, active = snapshot.context, snapshot.crosses.users
    seed, people = snapshot.items.codes(items), snapshot.users.codes(users)
    if len(seed) and len(people):
        raise UsageError("A concept comes from items or from users, not both.")
    if len(people):
        if len(idle := np.setdiff1d(people, active)):
            when = f"since {since}" if (since := snapshot.settings.since) else "yet"
            raise UsageError(f"User {snapshot.users.ids[idle[0]]!r} has nothing {when}.")
        seed = context.intent(active.searchsorted(people).astype(np.int32))
    extent = context.extent(seed)
    return extent, context.intent(extent)
