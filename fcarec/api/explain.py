"""The verbs that say why."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fcarec.api.boosts import boost_note, boost_shares
from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import Ids, checked_options, visitor_of
from fcarec.api.request import chain_for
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
from fcarec.model.recommendations import (
    MIN_USERS,
    Explanation,
    Neighbour,
    Part,
    Prediction,
    SupportingConcept,
)
from fcarec.store.model import is_stale


def explain(
    db: Handle,
    user: Id | None,
    item: Id,
    *,
    items: Ids | None = None,
    without: Ids | None = None,
    **options: Any,
) -> Explanation:
    """Why an item scores as it does, in parts that add up. Takes a history as `recommend` does.

    `options` are fields of `RecommendOptions`.
    """
    checked, snapshot = checked_options("explain", options), db.snapshot()
    code = snapshot.items.code(item)
    visitor = visitor_of(snapshot, checked, user, items, without)
    history, phrases = visitor.history, snapshot.phrases
    if code in history.rows.indices:
        checked = replace(checked, include_seen=True)
    query = Query(history, np.array([visitor.code], np.int32), snapshot.visible, 1, checked)
    chain = chain_for(snapshot, checked)
    source, evidence = chain.source_of(query, code, phrases)
    shares = chain.method(source).shares(query, code, phrases)
    reason = _reason(snapshot, chain, source, evidence, code)
    context = snapshot.all_ratings
    if METHODS[source].reads_crosses:
        context = snapshot.context
        phrases = phrases.about_crosses(snapshot.settings.min_rating)
    votes: list[Vote] = []
    if checked.private:
        shares = _pooled(context, shares, source, code)
    elif source == "neighbours":
        neighbours = snapshot.suite.neighbours
        _, votes = neighbours.votes(history.newest, visitor.code, code, checked.neighbours)
    if shares and checked.boost:
        shares += boost_shares(snapshot, checked.boost, code, _total(shares))
        reason += boost_note(snapshot, checked.boost, code)
    shares.sort(key=lambda share: -share.contribution)
    has_concept = shares and source != "neighbours"  # what they have in common is too particular
    return Explanation(
        user=visitor.user,
        item=snapshot.items.ids[code],
        title=snapshot.items.titles[code],
        score=_total(shares) if shares else None,
        method=source,
        reason=f"{reason}, but it is in the basket" if code in visitor.basket else reason,
        parts=tuple(_part(snapshot, context, share, code) for share in shares),
        supporting=_supporting(snapshot, context, shares, code, phrases) if has_concept else None,
        neighbours=_neighbours(snapshot, votes),
    )


def predict(db: Handle, user: Id, item: Id, **options: Any) -> Prediction:
    """The rating that the user's `neighbours` predict, or None where there are none."""
    checked, snapshot = checked_options("predict", options), db.snapshot()
    code = snapshot.items.code(item)
    if snapshot.events.ratings is None:
        hint = "`fcarec explain USER ITEM` shows how well an item scores."
        raise UsageError("This data has no rating values, so there is none to predict.", hint)
    visitor, neighbours = visitor_of(snapshot, checked, user), snapshot.suite.neighbours
    rating, votes = neighbours.votes(visitor.history.newest, visitor.code, code, checked.neighbours)
    if votes and votes[0].rating is None:  # a user who rated nothing has no mean to start from
        rating, votes = None, []
    names = snapshot.items
    return Prediction(
        str(user), names.ids[code], names.titles[code], rating, _neighbours(snapshot, votes)
    )


def _total(shares: Sequence[Share]) -> float:
    return math.fsum(share.contribution for share in shares)


def _pooled(context: Context, shares: list[Share], source: str, item: int) -> list[Share]:
    """The shares, with those that stand for one or two other users added up as one."""
    kept: list[Share] = []
    few: list[Share] = []
    is_rare = 0 < context.columns.sizes[item] < MIN_USERS  # its popularity says when they had it
    for share in shares:
        is_one_user = source == "neighbours" and share.note.startswith("similarity")
        is_few = share.premise and len(context.extent(share.premise)) < MIN_USERS
        is_dated = is_rare and share.note.startswith("popularity")
        (few if is_one_user or is_few or is_dated else kept).append(share)
    return [*kept, Share((), _total(few), "from users who are not shown")] if few else kept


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
    if share.attribute is None or not premise_count:
        count, premise_count = count_both(context, share.premise, item)
    confidence = count / max(premise_count, 1)
    if users := int(context.columns.sizes[item]):
        lift = confidence * context.users / users
    else:  # an item with no sales: the lift that its first sale to this group would have
        lift = context.users / max(premise_count, 1)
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
