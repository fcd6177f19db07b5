"""The verbs that say why."""

import math
from collections.abc import Sequence

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Ids, history_of
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Codes
from fcarec.errors import UsageError
from fcarec.lattice.context import Context
from fcarec.methods.base import Method, Query, Share
from fcarec.methods.neighbours import Vote
from fcarec.methods.phrases import Phrases
from fcarec.methods.suite import FITTED, reads_crosses
from fcarec.methods.support import count_both, supporting_premise
from fcarec.model.recommendations import Explanation, Neighbour, Part, Prediction, SupportingConcept
from fcarec.store.model import is_stale


def explain(
    db: Handle,
    user: Id | None,
    item: Id,
    *,
    items: Ids = (),
    without: Ids = (),
    method: str = "auto",
    include_seen: bool = False,
    min_match: int | None = None,
    min_new: int | None = None,
) -> Explanation:
    """Why an item scores as it does, in parts that add up. Takes a history as `recommend` does."""
    snapshot = db.snapshot()
    code = snapshot.items.code(item)
    history, user_code = history_of(snapshot, user, items, without)
    include_seen = include_seen or code in history.rows.indices
    query = Query(history, np.array([user_code], np.int32), snapshot.visible, 1, include_seen)
    phrases = snapshot.phrases.to(history)
    chain = snapshot.suite.method(method, min_match, min_new)
    source, evidence = chain.source_of(query, code, phrases)
    shares = sorted(source.shares(query, code, phrases), key=lambda share: -share.contribution)
    reason = _reason(snapshot, source, evidence, code, phrases)
    votes: list[Vote] = []
    context = snapshot.all_ratings
    if reads_crosses(source.name):
        context = snapshot.context
        phrases = phrases.about_crosses(snapshot.settings.min_rating)
    if source.name == "neighbours":
        _, votes = snapshot.suite.neighbours.votes(history.newest, user_code, code)
    has_concept = shares and not votes  # what neighbours have in common is too particular
    return Explanation(
        user=None if user is None else str(user),
        item=snapshot.items.ids[code],
        title=snapshot.items.titles[code],
        score=math.fsum(share.contribution for share in shares) if shares else None,
        method=source.name,
        reason=reason,
        parts=tuple(_part(snapshot, context, share, code) for share in shares),
        supporting=_supporting(snapshot, context, shares, code, phrases) if has_concept else None,
        neighbours=_neighbours(snapshot, votes),
    )


def predict(db: Handle, user: Id, item: Id) -> Prediction:
    """The rating that the user's neighbours predict, or None where there are none."""
    snapshot = db.snapshot()
    code = snapshot.items.code(item)
    if snapshot.events.ratings is None:
        hint = "`fcarec explain USER ITEM` shows how well an item scores."
        raise UsageError("This data has no rating values, so there is none to predict.", hint)
    history, user_code = history_of(snapshot, user)
    rating, votes = snapshot.suite.neighbours.votes(history.newest, user_code, code)
    if votes and votes[0].rating is None:  # a user who rated nothing has no mean to start from
        rating, votes = None, []
    names = snapshot.items
    return Prediction(
        str(user), names.ids[code], names.titles[code], rating, _neighbours(snapshot, votes)
    )


def _reason(
    snapshot: Snapshot, source: Method, evidence: Codes | None, item: int, phrases: Phrases
) -> str:
    if evidence is None:
        return f"The method {source.name} finds too little evidence to recommend it"
    reason = source.reason(evidence.tolist(), phrases)
    if source.name in FITTED and is_stale(snapshot.store):  # the parts count the current ratings
        reason = f"At the last build: {reason}"
    return reason if snapshot.visible[item] else f"{reason}, but it is hidden"


def _part(snapshot: Snapshot, context: Context, share: Share, item: int) -> Part:
    count, premise_count = count_both(context, share.premise, item)
    confidence = count / max(premise_count, 1)
    lift = confidence * context.users / max(int(context.columns.sizes[item]), 1)
    premise = snapshot.items.of(share.premise)
    return Part(premise, share.contribution, count, premise_count, confidence, lift, share.note)


def _supporting(
    snapshot: Snapshot, context: Context, shares: Sequence[Share], item: int, phrases: Phrases
) -> SupportingConcept:
    premise = supporting_premise(context, shares, item, phrases.disliked)
    count, premise_count = count_both(context, premise, item)
    return SupportingConcept(
        premise=snapshot.items.of(premise),
        count=count,
        premise_count=premise_count,
        item_count=int(context.columns.sizes[item]),
        users=context.users,
        text=phrases.counted(count, premise_count, phrases.listed(premise)),
    )


def _neighbours(snapshot: Snapshot, votes: Sequence[Vote]) -> tuple[Neighbour, ...]:
    return tuple(
        Neighbour(snapshot.users.ids[v.user], v.similarity, v.rating, snapshot.items.of(v.common))
        for v in votes
    )
