"""The verb for campaigns: from an item to the users who would want it."""

import logging
from dataclasses import replace
from typing import Any

import numpy as np

from fcarec.api.allowed import excluded_items
from fcarec.api.handle import Handle
from fcarec.api.names import Id
from fcarec.api.queries import at_most, checked_options
from fcarec.api.request import Request, chain_for
from fcarec.api.rows import at, chain_wording, columns_of
from fcarec.jobs import Progress
from fcarec.methods.base import Ranking
from fcarec.methods.evidence import Premise
from fcarec.model.recommendations import Prospect
from fcarec.model.rows import rows_of

log = logging.getLogger(__name__)


def audience(
    db: Handle, item: Id, n: int = 10, *, progress: Progress | None = None, **options: Any
) -> list[Prospect]:
    """The users who lack an item, by the score that it has in their own lists.

    `options` are fields of `RecommendOptions`.
    """
    checked, snapshot = checked_options("audience", options), db.snapshot()
    code, most = snapshot.items.code(item), at_most(n, len(snapshot.users))
    if not snapshot.visible[code]:
        log.info("%s is hidden, so it is offered to nobody.", snapshot.items.titles[code])
    chain = chain_for(snapshot, checked)
    alone = replace(checked, allow=(snapshot.items.ids[code],), exclude=(), exclude_file=None)
    ranked = Request(snapshot, chain, 1, alone).each(snapshot.events, "Scoring users", progress)
    parts = [vars(ranking).values() for _, ranking in ranked]
    if not parts:
        return []
    everyone = Ranking(*map(np.concatenate, zip(*parts, strict=True)))
    if (excluded := excluded_items(snapshot, checked)) is not None:
        everyone.items[excluded.transposed.row(code)] = -1
    users = np.flatnonzero(everyone.items[:, 0] >= 0)
    noted = everyone.evidence[users, 0]
    if len(users) and not (noted["count"].any() or (noted["kind"] != Premise.EVERYONE).any()):
        title = snapshot.items.titles[code]
        log.info("%s has no sales, and shares nothing with an item that has.", title)
        return []
    users = users[np.lexsort((-everyone.scores[users, 0], everyone.sources[users, 0]))[:most]]
    columns = columns_of(snapshot, checked, everyone.take(users), chain_wording(snapshot, chain))
    columns["user"] = at(snapshot.users.ids, users.tolist())
    columns["rank"] = list(range(1, len(users) + 1))
    columns["method"] = at(chain.sources, columns["source"])
    return list(rows_of(Prospect, columns))
