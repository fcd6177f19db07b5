"""The users that a reason by an attribute counted. No set of items singles them out."""

from typing import NamedTuple

import numpy as np

from fcarec.api.handle import Handle
from fcarec.model.listing import Item


class AttributeGroup(NamedTuple):
    users: tuple[str, ...]
    items: list[Item]  # each with its count among those users, the largest first


def attribute_group(db: Handle, attribute: str, of_items: bool) -> AttributeGroup:
    """Those who have any item with the attribute, and those items; or else the users who have the
    attribute themselves, and all their items. It is empty if the model has no such premise.
    """
    snapshot = db.snapshot()
    weights, rows = snapshot.weights, snapshot.recent.newest.rows
    links = weights.concepts if of_items else weights.groups
    is_named = np.array([label.attribute == attribute for label in weights.labels], np.bool_)
    holders = links.owners()[is_named[links.indices]]
    if of_items:
        users = np.unique(rows.transposed.take(holders).indices)
    else:
        users = holders[rows.sizes[holders] > 0]
    counts = rows.take(users).column_counts()
    items = holders if of_items else np.flatnonzero(counts)
    names, known = snapshot.items, snapshot.item_attributes
    return AttributeGroup(
        snapshot.users.of(users),
        [
            Item(names.ids[item], names.titles[item], int(counts[item]), known.of(item))
            for item in items[np.argsort(-counts[items], kind="stable")].tolist()
        ],
    )
