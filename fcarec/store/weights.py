"""The weighted rules, to and from the file."""

import json
import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Offsets
from fcarec.arrays.weights import Label, Strengths, Weights
from fcarec.model.recommendations import MIN_USERS
from fcarec.store.arrow import Lists
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.settings import Setting

_USERS = Setting[int]("weights_users", 0)
_SPREAD = Setting[float]("weights_spread", 1.0)
_STRENGTHS = Setting[dict[str, Any] | None]("weights_strengths", None)  # format 1 has none
_MOST_PICKED = 3_000  # picking out more premises is slower than reading them all
_PARTIAL_LOADS = 6  # a process that keeps asking is better served by loading all, once

_Table = dict[str, NDArray[Any]]


def save(draft: Draft, weights: Weights) -> None:
    width, starts = weights.width, weights.rules.indptr

    def lists(first: int, last: int) -> dict[str, Lists]:
        columns = {
            "items": weights.rules.indices,
            "weights": weights.values,
            "counts": weights.counts,
        }
        return {name: Lists(starts[first : last + 1], each) for name, each in columns.items()}

    again, looked = (slice(starts[kind * width], starts[(kind + 1) * width]) for kind in (1, 2))
    draft.lay(
        "coded_weights",
        code=np.arange(width, dtype=np.int32),
        count=weights.item_counts,
        repeat_count=weights.counts[again],
        base=weights.base.astype(np.float64),
        again=weights.values[again],
        looked=weights.values[looked],
        recent_count=weights.recent_counts,
        **lists(0, width),
    )
    items, users = weights.concepts.transposed, weights.groups.transposed
    draft.scratch(
        "premise_rules",
        id=np.arange(len(weights.labels), dtype=np.int32),
        count=weights.premise_counts[3 * width : -1],
        member_items=Lists(items.indptr, items.indices),
        member_users=Lists(users.indptr, users.indices),
        **lists(3 * width, len(weights.rules) - 1),
    )
    draft.rows("weights/label_premises", labels=json.dumps(weights.labels))
    factors, now, spread, disliked = weights.strengths
    _USERS.set(draft, weights.users)
    _SPREAD.set(draft, spread)
    stored = {"factors": factors.tolist(), "recent_days": weights.recent_days}
    finite = {
        n: value for n, value in (("now", now), ("disliked", disliked)) if math.isfinite(value)
    }
    _STRENGTHS.set(draft, stored | finite)


def strengths_of(store: Store) -> Strengths | None:
    """None for a model from before strengths were learned."""
    if (stored := _STRENGTHS.get(store)) is None:
        return None
    now, disliked = stored.get("now", math.nan), stored.get("disliked", -math.inf)
    return Strengths(np.array(stored["factors"]), now, spread_of(store), disliked)


def spread_of(store: Store) -> float:
    return float(_SPREAD.get(store))


class StoredWeights:
    """The weights in a file. The first few queries load only the rules that they fire."""

    def __init__(
        self, store: Store, users: int, strengths: Strengths, expects_many: Callable[[], bool]
    ) -> None:
        self.strengths = strengths
        self._store, self._users, self._expects_many = store, users, expects_many
        self._partial_loads = _PARTIAL_LOADS

    @cached_property
    def labels(self) -> list[Label]:
        return list(
            map(Label, self._premises["attribute"].tolist(), self._premises["phrase"].tolist())
        )

    @cached_property
    def whole(self) -> Weights:
        self._partial_loads = 0
        return self._load(None, None)

    def firing(self, items: Codes, users: Codes) -> Weights:
        """At least the rules that these items and users fire."""
        self._partial_loads -= 1
        if (
            self._partial_loads < 0
            or self._expects_many()
            or len(items) + len(users) > _MOST_PICKED
        ):
            return self.whole
        return self._load(items.tolist(), users.tolist())

    @cached_property
    def _premises(self) -> _Table:
        return self._store.arrays("weights/premises")

    @cached_property
    def _items(self) -> _Table:
        return self._store.arrays("weights/items")

    def _load(self, items: list[int] | None, users: list[int] | None) -> Weights:
        """The rules that these items and users fire, or with None, all rules."""
        store, own, count = self._store, self._items, len(self.labels)
        width, each = len(own["base"]), np.arange(len(own["base"]), dtype=np.int32)
        picked = {"items": json.dumps(items), "users": json.dumps(users)}
        direct = store.arrays("weights/item_rules", items=picked["items"])
        through = store.arrays("weights/premise_rules", **picked)
        members = store.arrays("weights/members", **picked)

        def links(is_user: bool, height: int) -> Csr:
            codes, ids = (members[name][members["is_user"] == is_user] for name in ("code", "id"))
            return Csr.from_sizes(np.bincount(ids, minlength=count), codes, height).transposed

        def column(name: str, *by_item: NDArray[Any]) -> NDArray[Any]:
            """In the order of `Kind`: again, looked and everyone have a rule for each item."""
            parts = [direct[name], *by_item[:2], through[name], by_item[2]]
            return np.concatenate(parts, dtype=direct[name].dtype)

        sizes: list[Offsets] = [
            np.bincount(direct["premise"], minlength=width),
            np.ones(2 * width, np.int64),
            np.bincount(through["premise"], minlength=count),
            np.array([width]),
        ]
        everyone = np.array([_USERS.get(store)], np.int32)
        weights = Weights(
            Csr.from_sizes(np.concatenate(sizes), column("item", each, each, each), width),
            column("weight", own["again"], own["looked"], own["base"]),
            column("count", own["repeat_count"], own["count"], own["count"]),
            np.concatenate([*[own["count"]] * 3, self._premises["count"], everyone]),
            self.labels,
            links(False, width),
            links(True, self._users),
            own["recent_count"],
            (_STRENGTHS.get(store) or {}).get("recent_days", 0),
            self.strengths,
        )
        return weights if _STRENGTHS.get(store) else _sound(weights)


def _sound(weights: Weights) -> Weights:
    """Drop the rules of format 1 that count against an item, lack lift, or have too few users."""
    rules, end = weights.rules, weights.rules.indptr[weights.width]
    premises = weights.premise_counts.repeat(rules.sizes).astype(np.int64)
    items = weights.item_counts[rules.indices]
    kept = (weights.values > 0) & (np.minimum(premises, items) >= MIN_USERS)
    kept &= weights.counts * np.int64(weights.users) >= premises * items
    kept[end:] = True
    return weights.keep(kept)
