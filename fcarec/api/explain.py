"""The verbs that say why."""

import math
from collections.abc import Sequence

import numpy as np

from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Ids, history_of
from fcarec.api.snapshot import Snapshot
from fcarec.errors import UsageError
from fcarec.lattice.context import Context
from fcarec.methods.base import Query, Share
from fcarec.methods.chain import Chain
from fcarec.methods.evidence import Evidence
from fcarec.methods.neighbours import Vote
from fcarec.methods.phrases import Phrases
from fcarec.methods.registry import METHODS
from fcarec.methods.support import count_both, supporting_premise
from fcarec.model.options import RecommendOptions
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
    options = RecommendOptions(method, include_seen, min_match, min_new)
    query = Query(history, np.array([user_code], np.int32), snapshot.visible, 1, options)
    phrases = snapshot.phrases
    chain = snapshot.suite.method(method)
    source, evidence = chain.source_of(query, code, phrases)
    shares = chain.method(source).shares(query, code, phrases)
    shares.sort(key=lambda share: -share.contribution)
    reason = _reason(snapshot, chain, source, evidence, code)
    votes: list[Vote] = []
    context = snapshot.all_ratings
    if METHODS[source].reads_crosses:
        context = snapshot.context
        phrases = phrases.about_crosses(snapshot.settings.min_rating)
    if source == "neighbours":
        _, votes = snapshot.suite.neighbours.votes(
            history.newest, user_code, code, options.neighbours
        )
    has_concept = shares and not votes  # what neighbours have in common is too particular
    return Explanation(
        user=None if user is None else str(user),
        item=snapshot.items.ids[code],
        title=snapshot.items.titles[code],
        score=math.fsum(share.contribution for share in shares) if shares else None,
        method=source,
        reason=reason,
        parts=tuple(_part(snapshot, context, share, code) for share in shares),
        supporting=_supporting(snapshot, context, shares, code, phrases) if has_concept else None,
        neighbours=_neighbours(snapshot, votes),
    )


def predict(db: Handle, user: Id, item: Id, *, neighbours: int | None = None) -> Prediction:
    """The rating that the user's neighbours predict, or None where there are none."""
    snapshot = db.snapshot()
    code = snapshot.items.code(item)
    if snapshot.events.ratings is None:
        hint = "`fcarec explain USER ITEM` shows how well an item scores."
        raise UsageError("This data has no rating values, so there is none to predict.", hint)
    history, user_code = history_of(snapshot, user)
    k = RecommendOptions("neighbours", neighbours=neighbours).neighbours
    rating, votes = snapshot.suite.neighbours.votes(history.newest, user_code, code, k)
    if votes and votes[0].rating is None:  # a user who rated nothing has no mean to start from
        rating, votes = None, []
    names = snapshot.items
    return Prediction(
        str(user), names.ids[code], names.titles[code], rating, _neighbours(snapshot, votes)
    )


def _reason(
    snapshot: Snapshot, chain: Chain, source: str, evidence: Evidence | None, item: int
) -> str:
    if evidence is None:
        return f"The method {source} finds too little evidence to recommend it"
    reason = chain.method(source).reason(evidence, snapshot.phrases).text
    if METHODS[source].is_built and is_stale(snapshot.store):  # the parts count the current ratings
        reason = f"At the last build: {reason}"
    return reason if snapshot.visible[item] else f"{reason}, but it is hidden"


def _part(snapshot: Snapshot, context: Context, share: Share, item: int) -> Part:
    count, premise_count = share.count, share.premise_count
    if share.attribute is None:
        count, premise_count = count_both(context, share.premise, item)
    confidence = count / max(premise_count, 1)
    lift = confidence * context.users / max(int(context.columns.sizes[item]), 1)
    premise = snapshot.items.of(share.premise)
    return Part(
        premise,
        share.contribution,
        count,
        premise_count,
        confidence,
        lift,
        share.note,
        share.attribute,
    )


def _supporting(
    snapshot: Snapshot, context: Context, shares: Sequence[Share], item: int, phrases: Phrases
) -> SupportingConcept:
    premise = supporting_premise(context, shares, item)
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
