"""Fetches and caches the data that the main screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from fcarec.errors import FcarecError, UsageError
from fcarec.model.concepts import Concept, Segment
from fcarec.model.listing import Rating
from fcarec.tui.advice import Advice, RankingQuery, counts_all_ratings, fetch_advice, reason_items
from fcarec.tui.data_source import DataSource
from fcarec.tui.state import Items, State
from fcarec.tui.table_data import PAGE

_REMEMBERED = 16
_MANY_ITEMS = 1_000
_FEW_STEPS = 8


class EmptyGroupError(FcarecError):
    """Nobody has all the items of a path."""


@dataclass(frozen=True)
class UserData:
    ratings: dict[str, Rating]  # by item, the newest first
    crosses: frozenset[str]  # the items of their own concept
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False, kw_only=True)
class ViewData(Advice):
    source: DataSource
    walk: DataSource  # whose concepts the groups are: see `DataSource.walked`
    state: State
    person: UserData
    concept: Concept
    for_group: bool  # whether the ranking is from the group, rather than for the user

    @cached_property
    def path(self) -> Items:
        """The items walked, then those that came along with them."""
        return tuple(dict.fromkeys([*(self.state.path or ()), *self.concept.items]))

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {row.item: row.rank for row in self.ranking}

    @cached_property
    def is_inside(self) -> bool:
        return self.holds_user(self.concept.items)

    @cached_property
    def segments_here(self) -> list[Segment]:
        """Those that share items with the group, the most alike first."""
        here = set(self.concept.items)
        alike = [
            (len(shared) / len(here.union(segment.items)), segment)
            for segment in self.source.segments
            if (shared := here.intersection(segment.items))
        ]
        return [segment for _, segment in sorted(alike, key=lambda pair: -pair[0])]

    def holds_user(self, items: Sequence[str]) -> bool:
        return self.person.crosses.issuperset(items)


def fetch_view(source: DataSource, state: State, shown: RankingQuery | None = None) -> ViewData:
    """`shown` is the query on the screen. In the ranking of any other, the first row is chosen."""
    query = RankingQuery(state.user, state.added, state.dropped, state.method, state.where)
    if state.path is None:
        state = _in_reasons_group(source, state, fetch_advice(source, query, state.chosen))
    walk = source.walked(state.all_ratings)
    person, concept = _person(walk, state.user), _concept(walk, state.path or ())
    if not concept.count and len(state.path or ()) < len(concept.items):
        # The bottom concept has every item, and is no place to land by accident.
        raise EmptyGroupError(f"Nobody {walk.cross_verb} {walk.names(state.path or ())}.")
    for_group = state.for_group
    if for_group is None:
        is_nobody = state.user is None and not state.added
        for_group = is_nobody or not person.crosses.union(state.added).issuperset(state.path or ())
    if for_group:
        query = replace(query, user=None, items=concept.items, without=())
    state = state if query == shown else replace(state, chosen=None)
    return ViewData(
        **vars(fetch_advice(source, query, state.chosen, state.is_what_if and not for_group)),
        source=source,
        walk=walk,
        state=state,
        person=person,
        concept=concept,
        for_group=for_group,
    )


def _in_reasons_group(source: DataSource, state: State, advice: Advice) -> State:
    if advice.chosen is None or advice.why is None:
        return state.at(())
    moved = state.at((), counts_all_ratings(source, advice.why))
    path = reason_items(advice.chosen, advice.why)
    if not _concept(source.walked(moved.all_ratings), path).count:  # a new item, say
        path = ()
    return replace(moved, path=path, for_group=bool(state.for_group))


@lru_cache(_REMEMBERED)
def _concept(source: DataSource, items: Items) -> Concept:
    # Each step lists all its items, which is costly near the bottom. Tables fetch more on demand.
    return source.db.concept(items, n=PAGE if len(items) < _MANY_ITEMS else _FEW_STEPS)


@lru_cache(_REMEMBERED)
def _person(source: DataSource, user: str | None) -> UserData:
    if user is None:
        return UserData({}, frozenset(), {})
    db = source.db
    ratings = {rating.item: rating for rating in db.history(user)}
    is_cut = (source.settings.min_rating, source.settings.since) != (None, None)
    crosses = frozenset(_own_concept(source, user) if is_cut else ratings)
    return UserData(ratings, crosses, db.users(among=[user])[0].attributes)


def _own_concept(source: DataSource, user: str) -> Items:
    try:
        return source.db.concept(users=[user], n=1).items
    except UsageError:  # all their ratings are older than the model's `since`
        return ()
