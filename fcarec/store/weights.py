"""The weighted rules, to and from the file."""

import numpy as np

from fcarec.arrays import Codes, Csr
from fcarec.arrays.weights import Weights
from fcarec.store.arrow import Lists
from fcarec.store.draft import Draft
from fcarec.store.file import Store

_MOST_PICKED = 3_000  # picking out more premises is slower than reading them all


def save(draft: Draft, weights: Weights) -> None:
    indptr = weights.consequents.indptr
    draft.lay(
        "coded_weights",
        code=np.arange(weights.width, dtype=np.int32),
        count=weights.item_counts,
        repeat_count=weights.repeat_counts,
        base=weights.base,
        items=Lists(indptr, weights.consequents.indices),
        weights=Lists(indptr, weights.values),
        counts=Lists(indptr, weights.counts),
    )
    draft.record("weights_users", weights.users)
    draft.record("weights_spread", weights.spread)


def load(store: Store, items: Codes | None = None) -> Weights:
    """All the weights, or at least those that a history made of `items` can fire."""
    by_item = store.arrays("weights/items")
    if items is None or len(items) > _MOST_PICKED:
        rules = store.arrays("weights/all_rules")
    else:
        rules = store.arrays("weights/rules_from", premises=items.tolist())
    width = len(by_item["base"])
    return Weights(
        Csr.from_sizes(np.bincount(rules["premise"], minlength=width), rules["item"], width),
        values=rules["weight"],
        counts=rules["count"],
        base=by_item["base"],
        item_counts=by_item["count"],
        repeat_counts=by_item["repeat_count"],
        users=store.settings.get("weights_users", 0),
        spread=store.settings.get("weights_spread", 1.0),
    )
