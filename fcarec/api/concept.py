"""The verbs that stand on one concept and look around it, whether it is stored or not."""

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.queries import Ids, at_most
from fcarec.api.snapshot import Snapshot
from fcarec.api.themes import themes_of
from fcarec.arrays import Codes
from fcarec.errors import UsageError
from fcarec.lattice import covers
from fcarec.lattice.covers import Cover
from fcarec.model.concepts import Concept, Step


def concept(db: Handle, items: Ids = (), users: Ids = (), n: int = 0) -> Concept:
    """The concept that these items or these users generate; with neither, the top.

    `n` limits the covers listed each way, the largest first.
    """
    snapshot = db.snapshot()
    context, names = snapshot.context, snapshot.items
    extent, intent = generated(snapshot, items, users)
    broader, broader_total = covers.broader(context, extent, intent, at_most(n, context.users))
    narrower, narrower_total = covers.narrower(context, extent, intent, at_most(n, context.items))
    members = snapshot.crosses.users[extent]

    def step(cover: Cover) -> Step:
        change = np.setxor1d(intent, cover.intent, assume_unique=True)
        change = change[np.argsort(-context.columns.sizes[change], kind="stable")]
        return Step(names.of(cover.intent), cover.count, names.of(change))

    return Concept(
        items=names.of(intent),
        count=len(extent),
        users=snapshot.users.of(members),
        broader=tuple(map(step, broader)),
        narrower=tuple(map(step, narrower)),
        broader_total=broader_total,
        narrower_total=narrower_total,
        themes=themes_of(snapshot.item_attributes, intent, least=min(2, len(intent))),
        user_themes=themes_of(snapshot.user_attributes, members),
    )


def generated(snapshot: Snapshot, items: Ids = (), users: Ids = ()) -> tuple[Codes, Codes]:
    """A concept's extent, as rows of the context, and its intent."""
    context, active = snapshot.context, snapshot.crosses.users
    seed, people = snapshot.items.codes(items), snapshot.users.codes(users)
    if len(seed) and len(people):
        raise UsageError("A concept comes from items or from users, not both.")
    if len(people):
        if len(idle := np.setdiff1d(people, active)):
            since = snapshot.settings.since
            raise UsageError(f"User {snapshot.users.ids[idle[0]]!r} has nothing since {since}.")
        seed = context.intent(active.searchsorted(people).astype(np.int32))
    extent = context.extent(seed)
    return extent, context.intent(extent)
