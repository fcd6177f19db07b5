"""One version of the file, loaded piece by piece as the verbs need it."""

import math
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from fcarec.api.names import Names
from fcarec.arrays import Codes, Events, Lattice, Mask, Offsets, RuleLibrary
from fcarec.arrays.attributes import Attributes
from fcarec.arrays.terms import terms_of
from fcarec.arrays.weights import Strengths, Weights
from fcarec.errors import NotBuiltError
from fcarec.lattice.context import Context
from fcarec.methods import scope
from fcarec.methods.phrases import Phrases
from fcarec.methods.suite import Suite
from fcarec.methods.trending import HALF_LIFE
from fcarec.methods.weighted import Weighted
from fcarec.methods.weighted.factors import disliked_up_to, usual_factors
from fcarec.model.settings import BuildSettings
from fcarec.model.words import WORDS
from fcarec.store import attributes, events, model
from fcarec.store.codes import UNCOUNTED_USERS
from fcarec.store.file import Store
from fcarec.store.settings import KIND, SCALE
from fcarec.store.weights import StoredWeights, spread_of, strengths_of

T = TypeVar("T")

# A command asks one question, and loads only the rows for it. A process that keeps asking is
# better served by loading the whole table once.
_PARTIAL_LOADS = 6


class Snapshot:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self.record = model.record_of(self.store)
        self.settings = model.settings_of(self.store) or BuildSettings()
        self.kind = KIND.get(self.store)
        scale = SCALE.get(self.store)
        self.scale = (scale[0], scale[1]) if scale else None
        self.suite = Suite(self)
        self._derived: dict[str, Any] = {}
        self._expects_many = False
        self._partial_loads = _PARTIAL_LOADS

    def once(self, name: str, derive: Callable[[], T]) -> T:
        """Keep what a verb derives from this version of the file, for its next call."""
        if name not in self._derived:
            self._derived[name] = derive()
        return cast("T", self._derived[name])

    def expect_many(self) -> None:
        """Load whole tables from now on."""
        self._expects_many = True

    # Users and items

    @cached_property
    def users(self) -> Names:
        ids = self.store.arrays("load/users")["id"].tolist()
        return Names("user", ids, ids)

    @cached_property
    def user_counts(self) -> Offsets:
        table = self.store.arrays("load/user_counts")
        return np.bincount(table["user_code"], table["count"], len(self.users)).astype(np.int64)

    @cached_property
    def items(self) -> Names:
        return Names("item", self._item_table["id"].tolist(), self._item_table["title"].tolist())

    @cached_property
    def item_counts(self) -> Offsets:
        return self._item_table["count"].astype(np.int64)

    @cached_property
    def _item_table(self) -> dict[str, NDArray[Any]]:
        return self.store.arrays("load/items")

    @cached_property
    def hidden(self) -> tuple[str, ...]:
        return tuple(item for (item,) in self.store.rows("load/hidden"))

    @cached_property
    def visible(self) -> Mask:
        hidden = set(self.hidden)
        return np.array([item not in hidden for item in self.items.ids], np.bool_)

    @cached_property
    def item_attributes(self) -> Attributes:
        return attributes.load(self.store, "item", len(self.items))

    @cached_property
    def item_terms(self) -> Attributes:
        return terms_of(self.item_attributes, self.items.titles)

    @cached_property
    def user_attributes(self) -> Attributes:
        return attributes.load(self.store, "user", len(self.users))

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.items.titles, WORDS[self.kind])

    # The ratings as they are now, which may be ahead of the model

    @cached_property
    def events(self) -> Events:
        return events.load(self.store, range(len(self.users)), len(self.items))

    def history(self, user: int) -> Events:
        self._partial_loads -= 1
        if self._partial_loads >= 0 and not self._expects_many and "events" not in vars(self):
            return events.load(self.store, range(user, user + 1), len(self.items))
        return self.events.block(user, user + 1)

    @cached_property
    def recent(self) -> Events:
        # Replaced ratings may lack the times that the stored `since` needs.
        return scope.recent(self.events, self.settings) if self.record else self.events

    @cached_property
    def crosses(self) -> scope.Crosses:
        return scope.crosses(self.recent, self.settings)

    @property
    def context(self) -> Context:
        return self.crosses.context

    @cached_property
    def all_ratings(self) -> Context:
        """The context in which every recent rating is a cross, whatever `min_rating` is."""
        if self.settings.min_rating is None:
            return self.context
        return scope.crosses(self.recent, BuildSettings(since=self.settings.since)).context

    @property
    def popularity(self) -> tuple[Offsets, int]:
        if self.settings.since is None and self.settings.min_rating is None:
            return self.item_counts, len(self.users) - UNCOUNTED_USERS.get(self.store)
        return self.context.rows.column_counts(), self.context.users

    # The model

    @property
    def chosen(self) -> str:
        return self.built().method

    @cached_property
    def lattice(self) -> Lattice:
        return model.load_lattice(self.store, self.built())

    @cached_property
    def rules(self) -> RuleLibrary:
        return model.load_rules(self.store, self.built(with_rules=True))

    @cached_property
    def built_popularity(self) -> tuple[Codes, int]:
        """Each item's crosses, and the users, in the context that the model was built from."""
        return model.load_crosses(self.store)

    @property
    def half_life(self) -> float:
        return (self.record and self.record.half_life) or HALF_LIFE

    @property
    def weighted(self) -> Weighted:
        return Weighted(self._stored_weights, events.timing(self.store) == "time")

    @property
    def weights(self) -> Weights:
        return self._stored_weights.whole

    @cached_property
    def _stored_weights(self) -> StoredWeights:
        record = self.built(with_rules=True)
        strengths = strengths_of(self.store) or self._first_strengths(record)
        return StoredWeights(self.store, record.users, strengths, lambda: self._expects_many)

    def _first_strengths(self, record: model.ModelRecord) -> Strengths:
        """For a model of format 1, which has only its fade."""
        low, high = self.scale or self.store.rows("weights/rating_range")[0]
        disliked = -math.inf if low is None else disliked_up_to(low, high, self.scale is not None)
        factors = usual_factors(record.weighted.get("fade"))
        return Strengths(factors, math.nan, spread_of(self.store), disliked)

    def built(self, *, with_rules: bool = False) -> model.ModelRecord:
        if self.record is None:
            verb = "update" if "build" in self.store.settings else "build"
            raise NotBuiltError(f"{self.store.path} has no model yet.", f"Run `fcarec {verb}`.")
        if with_rules and not self.settings.rules:
            hint = "Run `fcarec build` without --no-rules."
            raise NotBuiltError(f"{self.store.path} was built without rules.", hint)
        return self.record
