"""Fetches and caches the data that the main screen shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from fcarec.errors import FcarecError, UsageError
from fcarec.model.concepts import Concept
from fcarec.model.listing import Rating
from fcarec.model.recommendations import Explanation, Recommendation
from fcarec.tui.data_source import DataSource
from fcarec.tui.state import Items, State
from fcarec.tui.table_data import PAGE

RANKED = 100
_REMEMBERED = 16
_MANY_ITEMS = 1_000
_FEW_STEPS = 8


@dataclass(frozen=True)
class RankingQuery:
    """The arguments of one `recommend` call."""

    user: str | None
    items: Items
    without: Items
    method: str
    where: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class UserData:
    ratings: dict[str, Rating]  # by item, the newest first
    crosses: frozenset[str]  # the items of their own concept
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class ViewData:
    source: DataSource
    state: State
    person: UserData
    concept: Concept
    question: RankingQuery
    ranking: Sequence[Recommendation]
    baseline: Sequence[Recommendation]  # the ranking without the what-if
    why: Explanation | None
    error: FcarecError | None  # why there is no ranking

    @cached_property
    def path(self) -> Items:
        """The items walked, then those that came along with them."""
        return tuple(dict.fromkeys([*(self.state.path or ()), *self.concept.items]))

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {row.item: row.rank for row in self.ranking}

    def holds_user(self, items: Sequence[str]) -> bool:
        return self.person.crosses.issuperset(items)


def fetch_view(source: DataSource, state: State) -> ViewData:
    if state.for_group and state.path is None:
        state = replace(fetch_view(source, replace(state, for_group=False)).state, for_group=True)
    person = _person(source, state.user)
    question = RankingQuery(state.user, state.added, state.dropped, state.method, state.where)
    if state.for_group:
        items = _concept(source, state.path or ()).items
        question = replace(question, user=None, items=items, without=())
    ranking: Sequence[Recommendation] = ()
    error, why, baseline = None, None, ranking
    try:
        baseline = ranking = ranked(source, question)
    except FcarecError as failure:  # the walk needs no model, so it goes on
        error = failure
    if ranking and state.is_what_if and not state.for_group:
        baseline = ranked(source, replace(question, items=(), without=()))
    if ranking:
        chosen = next((row for row in ranking if row.item == state.chosen), ranking[0])
        why = explained(source, question, chosen.item)
    path = reason_items(why) if state.path is None else state.path
    concept = _concept(source, path)
    state = replace(state, path=path)
    return ViewData(source, state, person, concept, question, ranking, baseline, why, error)


def reason_items(why: Explanation | None) -> Items:
    """The supporting concept, or else the one shared with the nearest neighbour."""
    if why and why.supporting:
        return why.supporting.premise
    return why.neighbours[0].common if why and why.neighbours else ()


@lru_cache(_REMEMBERED)
def ranked(source: DataSource, question: RankingQuery) -> Sequence[Recommendation]:
    where: dict[str, list[str]] = {}
    for name, value in question.where:
        where.setdefault(name, []).append(value)
    return source.db.recommend(
        question.user,
        RANKED,
        items=question.items,
        without=question.without,
        method=question.method,
        where=where,
    )


@lru_cache(_REMEMBERED)
def explained(source: DataSource, question: RankingQuery, item: str) -> Explanation:
    return source.db.explain(
        question.user, item, items=question.items, without=question.without, method=question.method
    )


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
