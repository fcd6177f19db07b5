"""The library's answers to a scene. A part whose question has not changed is not asked again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from fcarec.errors import FcarecError, UsageError
from fcarec.model.concepts import Concept
from fcarec.model.listing import Rating
from fcarec.model.recommendations import Explanation, Recommendation
from fcarec.tui.scene import Items, Scene
from fcarec.tui.sheet import PAGE
from fcarec.tui.source import Source

RANKED = 100
_REMEMBERED = 16
_MANY_ITEMS = 1_000
_FEW_STEPS = 8


@dataclass(frozen=True)
class Question:
    """The arguments of one ranking."""

    user: str | None
    items: Items
    without: Items
    method: str
    where: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Person:
    ratings: dict[str, Rating]  # by item, the newest first
    crosses: frozenset[str]  # the items of their own concept
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class Sight:
    source: Source
    scene: Scene
    person: Person
    concept: Concept
    question: Question
    ranking: Sequence[Recommendation]
    baseline: Sequence[Recommendation]  # the ranking without the what-if
    why: Explanation | None
    trouble: FcarecError | None  # why there is no ranking

    @cached_property
    def path(self) -> Items:
        """The items walked, then those that came along with them."""
        return tuple(dict.fromkeys([*(self.scene.path or ()), *self.concept.items]))

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {row.item: row.rank for row in self.ranking}

    def holds_user(self, items: Sequence[str]) -> bool:
        return self.person.crosses.issuperset(items)


def look(source: Source, scene: Scene) -> Sight:
    if scene.for_group and scene.path is None:
        scene = replace(look(source, replace(scene, for_group=False)).scene, for_group=True)
    person = _person(source, scene.user)
    question = Question(scene.user, scene.added, scene.dropped, scene.method, scene.where)
    if scene.for_group:
        items = _concept(source, scene.path or ()).items
        question = replace(question, user=None, items=items, without=())
    ranking: Sequence[Recommendation] = ()
    trouble, why, baseline = None, None, ranking
    try:
        baseline = ranking = ranked(source, question)
    except FcarecError as error:  # the walk needs no model, so it goes on
        trouble = error
    if ranking and scene.is_what_if and not scene.for_group:
        baseline = ranked(source, replace(question, items=(), without=()))
    if ranking:
        chosen = next((row for row in ranking if row.item == scene.chosen), ranking[0])
        why = explained(source, question, chosen.item)
    path = concept_behind(why) if scene.path is None else scene.path
    concept = _concept(source, path)
    scene = replace(scene, path=path)
    return Sight(source, scene, person, concept, question, ranking, baseline, why, trouble)


def concept_behind(why: Explanation | None) -> Items:
    """The supporting concept, or else the one shared with the nearest neighbour."""
    if why and why.supporting:
        return why.supporting.premise
    return why.neighbours[0].common if why and why.neighbours else ()


@lru_cache(_REMEMBERED)
def ranked(source: Source, question: Question) -> Sequence[Recommendation]:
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
def explained(source: Source, question: Question, item: str) -> Explanation:
    return source.db.explain(
        question.user, item, items=question.items, without=question.without, method=question.method
    )


@lru_cache(_REMEMBERED)
def _concept(source: Source, items: Items) -> Concept:
    # Each step lists all its items, which is costly near the bottom. Tables fetch more on demand.
    return source.db.concept(items, n=PAGE if len(items) < _MANY_ITEMS else _FEW_STEPS)


@lru_cache(_REMEMBERED)
def _person(source: Source, user: str | None) -> Person:
    if user is None:
        return Person({}, frozenset(), {})
    db = source.db
    ratings = {rating.item: rating for rating in db.history(user)}
    is_cut = (source.settings.min_rating, source.settings.since) != (None, None)
    crosses = frozenset(_own_concept(source, user) if is_cut else ratings)
    return Person(ratings, crosses, db.users(among=[user])[0].attributes)


def _own_concept(source: Source, user: str) -> Items:
    try:
        return source.db.concept(users=[user], n=1).items
    except UsageError:  # all their ratings are older than the model's `since`
        return ()
