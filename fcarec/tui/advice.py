"""Fetches a ranking with the reason of its chosen row, and finds the group behind a reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from fcarec.errors import FcarecError
from fcarec.model.recommendations import Explanation, Part, Recommendation
from fcarec.tui.data_source import DataSource
from fcarec.tui.state import Items

RANKED = 100
_REMEMBERED = 16


@dataclass(frozen=True)
class RankingQuery:
    """The arguments of one `recommend` call."""

    user: str | None
    items: Items
    without: Items
    method: str
    where: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Counted:
    """The group of a reason by an attribute, which is no concept of the users and their items."""

    attribute: str
    of_items: bool  # else the users have the attribute themselves
    users: int


@dataclass(frozen=True)
class Advice:
    """The right half of the screen."""

    query: RankingQuery
    ranking: Sequence[Recommendation] = ()
    baseline: Sequence[Recommendation] = ()  # the ranking without the what-if
    chosen: Recommendation | None = None
    why: Explanation | None = None  # of the chosen row
    error: FcarecError | None = None  # why there is no ranking


def fetch_advice(
    source: DataSource, query: RankingQuery, item: str | None, is_what_if: bool = False
) -> Advice:
    try:
        ranking = ranked(source, query)
    except FcarecError as error:  # the walk needs no model, so it goes on
        return Advice(query, error=error)
    if not ranking:
        return Advice(query)
    baseline = ranked(source, replace(query, items=(), without=())) if is_what_if else ranking
    chosen = next((row for row in ranking if row.item == item), ranking[0])
    return Advice(query, ranking, baseline, chosen, explained(source, query, chosen.item))


def counts_all_ratings(source: DataSource, why: Explanation) -> bool:
    """Whether the reason counts people whom the build's `min_rating` leaves out of its groups."""
    from fcarec.methods.registry import METHODS  # loads NumPy

    return source.settings.min_rating is not None and not METHODS[why.method].reads_crosses


def counted_part(row: Recommendation, why: Explanation) -> Part | None:
    """The part of the score whose counts the row's reason quotes, or else the largest."""
    facts = row.because_attribute, row.count, row.premise_count
    quoted = (p for p in why.parts if (p.attribute, p.count, p.premise_count) == facts)
    return next(quoted, why.parts[0] if why.parts else None)


def reason_items(row: Recommendation, why: Explanation) -> Items:
    """The items of the group that a reason counted. For an attribute, the item that brought it."""
    if why.neighbours:
        return why.neighbours[0].common
    if (part := counted_part(row, why)) and part.premise:
        return part.premise
    return () if row.because_item is None else (row.because_item,)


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
