"""Gathers what the report shows from one version of the file, leaving out what is too rare."""

import logging
from datetime import date
from functools import partial

import numpy as np

from fcarec.api.browse import rules
from fcarec.api.evaluate import evaluate
from fcarec.api.handle import Handle
from fcarec.api.report_items import ShownItems, names_user
from fcarec.api.segments import segment_members, segments
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Events
from fcarec.errors import InputError, LimitError
from fcarec.jobs import Job, Progress
from fcarec.model.concepts import Segment
from fcarec.model.recommendations import MIN_USERS
from fcarec.model.words import WORDS
from fcarec.report import distributions
from fcarec.report.content import Bestseller, Content, Findings, Shape, ShownRule, ShownSegment
from fcarec.report.rising import trends
from fcarec.report.segment_map import SegmentMap, segment_map
from fcarec.report.timeline import Calendar, calendar_of, timeline
from fcarec.report.trial import FEWEST_USERS, Trial, trial_of
from fcarec.store import model

log = logging.getLogger(__name__)

_TITLE = "Recommendations report"
_BESTSELLERS, _SEGMENTS, _RULES = 8, 12, 8
_RULES_READ = 1_000  # enough to replace those that may not be shown
_MOST_SCORED = 20_000  # users; the intervals are then within one percentage point


class _Pinned(Handle):
    """Gives every verb the same snapshot, even if a writer replaces the file meanwhile."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.store.path)
        self._snapshot = snapshot

    def snapshot(self) -> Snapshot:
        return self._snapshot


def content_of(snapshot: Snapshot, title: str | None, progress: Progress | None) -> Content:
    is_stale = snapshot.record is not None and model.is_stale(snapshot.store)
    if is_stale:
        log.info("The segments and rules are older than the data. Run `fcarec update`.")
    elif snapshot.record is None:
        log.info("There is no model, so the report has no segments or rules. Run `fcarec build`.")
    Job(progress).report("Counting")
    is_enough = np.count_nonzero(snapshot.events.rows.sizes) >= MIN_USERS
    return Content(
        title=title or _TITLE,
        made=date.today(),
        kind=snapshot.kind,
        words=WORDS[snapshot.kind],
        min_rating=snapshot.settings.min_rating,
        since=snapshot.settings.since,
        is_stale=is_stale,
        findings=_findings(_Pinned(snapshot), progress) if is_enough else None,
    )


def _findings(db: Handle, progress: Progress | None) -> Findings:
    snapshot = db.snapshot()
    events, is_built = snapshot.events, snapshot.record is not None
    calendar, shown = calendar_of(events), ShownItems(snapshot)
    found = [
        segment
        for segment in (segments(db, 0) if is_built else ())
        if segment.count >= MIN_USERS and shown.has_all(segment.items)
    ]
    drawn = found[:_SEGMENTS]
    return Findings(
        shape=_shape(snapshot, calendar, shown),
        trial=_trial(db, progress),
        segments=[_segment(snapshot, segment, shown) for segment in drawn] if is_built else None,
        segment_total=len(found),
        segment_map=_map(db, drawn) if drawn else None,
        rules=_rules(db, shown) if is_built and snapshot.settings.rules else None,
        trends=trends(events, calendar, shown.label, shown.mask) if calendar else None,
    )


def _shape(snapshot: Snapshot, calendar: Calendar | None, shown: ShownItems) -> Shape:
    events, counts = snapshot.events, snapshot.item_counts
    sizes, order = events.newest.rows.sizes, np.argsort(-counts, kind="stable")
    best = order[shown.mask[order]][:_BESTSELLERS].tolist()
    return Shape(
        users=events.population,
        items=int(np.count_nonzero(counts)),
        events=len(events.rows.indices),
        orders=_order_count(events) if snapshot.kind == "purchases" else None,
        median_items=round(np.median(sizes[sizes > 0])),
        timeline=timeline(events, calendar) if calendar else None,
        sizes=distributions.sizes(events),
        ratings=distributions.ratings(events),
        bestsellers=[Bestseller(shown.label(item), int(counts[item])) for item in best],
    )


def _order_count(events: Events) -> int | None:
    """An order is a 63-bit hash of its id, and two users may each have an order of that id."""
    if events.orders is None or not events.orders.all():
        return None
    return len(np.unique(events.orders ^ events.rows.owners()))


def _trial(db: Handle, progress: Progress | None) -> Trial | None:
    if db.snapshot().events.population < FEWEST_USERS:
        return None
    scored = partial(evaluate, db, methods=("auto",), max_users=_MOST_SCORED, progress=progress)
    try:
        scores = scored()
        if scores[0].split == "future" and scores[0].users < FEWEST_USERS:
            scores = scored(split="latest")  # few came back after the cut, but all have a latest
        return trial_of(scores)
    except (InputError, LimitError) as error:
        log.info("The report cannot compare the lists with bestsellers. %s", error.cause)
        return None


def _segment(snapshot: Snapshot, segment: Segment, shown: ShownItems) -> ShownSegment:
    traits = (
        theme
        for theme in segment.user_themes
        if theme.count >= MIN_USERS and not names_user(snapshot, theme.value)
    )
    return ShownSegment(
        number=segment.segment,
        name=segment.name,
        titles=shown.labels(segment.items),
        have_all=segment.count,
        have_most=segment.near_count,
        trait=next(traits, None),
    )


def _map(db: Handle, drawn: list[Segment]) -> SegmentMap:
    snapshot = db.snapshot()
    members = (segment_members(db, segment.segment, most=True) for segment in drawn)
    rows = (snapshot.users.codes(member.user for member in page) for page in members)
    return segment_map(Csr.from_rows(rows, len(snapshot.users)), snapshot.built_popularity[1])


def _rules(db: Handle, shown: ShownItems) -> list[ShownRule]:
    telling = [
        rule
        for rule in rules(db, _RULES_READ, min_count=MIN_USERS)
        if rule.premise and rule.lift > 1 and shown.has_all([rule.item, *rule.premise])
    ]
    found = []
    for rule in telling[:_RULES]:
        title, *premise = shown.labels([rule.item, *rule.premise])
        found.append(ShownRule(premise, title, rule.count, rule.premise_count, rule.lift))
    return found
