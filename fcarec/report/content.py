"""Everything that the page may show. No field holds a user's id."""

from dataclasses import dataclass
from datetime import date

from fcarec.model.concepts import Theme
from fcarec.model.words import Words
from fcarec.report.distributions import Column
from fcarec.report.rising import Trends
from fcarec.report.segment_map import SegmentMap
from fcarec.report.timeline import Timeline
from fcarec.report.trial import Trial


@dataclass(frozen=True)
class Bestseller:
    title: str
    users: int


@dataclass(frozen=True)
class Shape:
    users: int
    items: int
    events: int
    orders: int | None  # None unless every event has an order id
    median_items: int  # of one user
    timeline: Timeline | None
    sizes: list[Column]
    ratings: list[Column]
    bestsellers: list[Bestseller]


@dataclass(frozen=True)
class ShownSegment:
    number: int  # as in `fcarec segments`
    name: str
    titles: list[str]
    have_all: int
    have_most: int
    trait: Theme | None  # what sets its users apart


@dataclass(frozen=True)
class ShownRule:
    premise: list[str]
    title: str
    count: int
    premise_count: int
    lift: float


@dataclass(frozen=True)
class Findings:
    shape: Shape
    trial: Trial | None  # None: too little data, or too much for the build's budget
    segments: list[ShownSegment] | None  # None: not built
    segment_total: int
    segment_map: SegmentMap | None
    rules: list[ShownRule] | None  # None: not built, or built without rules
    trends: Trends | None  # None: no dates, or too short a time


@dataclass(frozen=True)
class Content:
    title: str
    made: date
    kind: str  # a key of `WORDS`
    words: Words
    min_rating: float | None
    since: str | None
    is_stale: bool  # segments and rules come from an earlier state of the data
    findings: Findings | None  # None: too few users to say anything
