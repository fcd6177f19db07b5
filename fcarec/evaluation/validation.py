"""What `build` settles on held-out slices: the weights' function, and what `auto` stands for."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from fcarec.arrays import Events, Floats, Mask
from fcarec.errors import LimitError
from fcarec.evaluation.folds import Fold, folds
from fcarec.evaluation.lessons import lessons
from fcarec.evaluation.metrics import Outcome, margin, ranked
from fcarec.evaluation.splits import Split
from fcarec.jobs import Job
from fcarec.methods.base import Ranker
from fcarec.methods.registry import METHODS
from fcarec.methods.training import Training
from fcarec.methods.trending import HALF_LIFE, Trending
from fcarec.methods.weighted import Weighted
from fcarec.methods.weighted.examples import Lesson
from fcarec.methods.weighted.fitting import Fitter, one_blas_thread
from fcarec.methods.weighted.item_statistics import ItemStatistics
from fcarec.methods.weighted.learning import Course
from fcarec.model.settings import BuildSettings
from fcarec.model.status import Trial

LIST_LENGTH = 10
_ROUNDS = ((0.2, 60), (0.5, 120), (1.0, 250))  # the share of the users studied, and the steps
_HALF_LIVES = (1.0, 3.0, 7.0, 14.0, 30.0, 90.0, 365.0)
_HEATS = (150, 2_000)  # queries; a method that is behind after the first goes no further
_MOST_EVENTS = 150_000  # in the histories of the second heat
_BESTSELLERS = ("popular", "trending")
_FEWEST_USERS = 30  # for a figure to be reported
_AMPLE_USERS = 100  # for the weeks after to decide alone


class Findings(NamedTuple):
    scores: dict[str, float]  # each method's nDCG@10; empty with too little data to validate on
    trials: list[Trial]


def validate(training: Training, job: Job) -> Findings:
    """Set the training's `learned`, `half_life` and `chosen`.

    The methods meet before the last round of learning, on users that it has not yet studied.
    """
    job = _as_one_stage("Learning from held-out data", job)
    held_out = job.run("Splitting", lambda: folds(training.recent, training.catalogue))
    with one_blas_thread():
        fitter_of = cache(lambda train: _fitter(training, train, job))
        fitters = [fitter_of(fold.split.train) for fold in held_out]
        if not (taught := job.run("Splitting", lambda: lessons(held_out, fitters))):
            return Findings({}, [])
        # Descent uses one core, so another can count the final rules meanwhile.
        counting = job.beside("Fitting weights", training.count_rules)
        with counting if job.threads > 1 else nullcontext():
            return _learn_and_race(training, dict(zip(held_out, fitters, strict=True)), taught, job)


def _learn_and_race(
    training: Training, fitters: dict[Fold, Fitter], taught: Sequence[Lesson], job: Job
) -> Findings:
    draws = np.random.default_rng(0).random(len(training.recent))
    course = Course(taught, draws, job)
    for share, steps in _ROUNDS[:-1]:
        course.study(share, steps)
    newest = {fold.name: fold for fold in reversed(fitters)}
    entrants = [(f, Weighted(course.weights(fitters[f]))) for _, f in sorted(newest.items())]

    def race(side: Job) -> Findings:
        training.half_life = _half_life([fold for fold in fitters if fold.name == "future"], side)
        is_unstudied = draws >= _ROUNDS[-2][0]
        races = [_Race(training, *entrant, is_unstudied, side) for entrant in entrants]
        return _findings(training, [each for each in races if len(each.split)])  # the future first

    with job.beside("Comparing methods", race) as findings:
        course.study(*_ROUNDS[-1])
    training.learned = course.learned
    return findings.result()


def _fitter(training: Training, train: Events, job: Job) -> Fitter:
    users = int(np.count_nonzero(train.rows.sizes))
    return Fitter(ItemStatistics(train, training.catalogue, users, training.disliked), job)


class _Race:
    """The methods side by side, on a fold's returning users who went on to like a new item."""

    def __init__(
        self, training: Training, fold: Fold, weighted: Ranker, is_unstudied: Mask, job: Job
    ) -> None:
        split = fold.split
        is_fit = is_unstudied[split.users] & (split.histories.rows.sizes > 0)
        queries = np.flatnonzero(is_fit & (split.targets(liked=True).sizes > 0))
        queries = np.random.default_rng(0).permutation(queries)[: _HEATS[-1]]
        is_affordable = np.cumsum(split.histories.rows.sizes[queries]) <= _MOST_EVENTS
        self.split = split.take(queries[: max(is_affordable.sum(), _HEATS[0])])
        self.name, self._weighted, self._job = fold.name, weighted, job
        train = replace(split.train, counted=split.train.rows.sizes > 0)
        rivals = Training(train, _for_trials(training.settings), job, scale=training.scale)
        rivals.half_life = training.half_life
        self._suite = rivals.suite
        self._outcomes: dict[tuple[str, int], Outcome] = {}

    def outcome(self, name: str, size: int = _HEATS[-1]) -> Outcome:
        if (key := (name, min(size, len(self.split)))) not in self._outcomes:
            method = self._weighted if name == "weighted" else self._suite.method(name)
            self._outcomes[key] = _outcome(method, self.split.take(np.arange(key[1])), self._job)
        return self._outcomes[key]

    def gains(self) -> dict[str, Floats]:
        """Each candidate's nDCG by query. One that fell behind has only the first heat's."""
        gains, own = (
            {"weighted": self.outcome("weighted").ndcg},
            self.outcome("weighted", _HEATS[0]),
        )
        for name, listed in METHODS.items():
            if listed.is_candidate and (self.name == "future" or not listed.needs_dates):
                # Thresholds given by hand may fit the whole data, yet overrun a budget on a slice.
                with suppress(LimitError):
                    first = self.outcome(name, _HEATS[0]).ndcg
                    is_close = first.mean() >= own.ndcg.mean() or name in _BESTSELLERS
                    gains.setdefault(name, self.outcome(name).ndcg if is_close else first)
        return gains

    def trial(self, chosen: str) -> Trial:
        lists = [self.outcome(n) for n in _BESTSELLERS[: 1 + (self.name == "future")]]
        hit_rates = [float(np.sign(each.found).mean()) for each in (self.outcome(chosen), *lists)]
        return Trial(self.name, len(self.split), hit_rates[0], max(hit_rates[1:]), self.split.days)


def _findings(training: Training, races: Sequence[_Race]) -> Findings:
    """Another method takes the place of `weighted` only with a lead that is not chance."""
    training.chosen = "weighted"
    if not races:
        return Findings({}, [])
    gains = next((r for r in races if len(r.split) >= _AMPLE_USERS), races[-1]).gains()
    own = gains["weighted"]
    leads = {name: values - own[: len(values)] for name, values in gains.items()}
    sure = {n: lead.mean() for n, lead in leads.items() if lead.mean() > margin(lead) > 0}
    training.chosen = max(sure, key=sure.__getitem__, default="weighted")
    scores = {name: max(float(own.mean() + lead.mean()), 0.0) for name, lead in leads.items()}
    fit = [race for race in races if len(race.split) >= _FEWEST_USERS]
    dated = METHODS[training.chosen].needs_dates
    return Findings(
        scores, [r.trial(training.chosen) for r in fit if r.name == "future" or not dated]
    )


def _half_life(future: Sequence[Fold], job: Job) -> float:
    """The half-life at which `trending` does best."""
    gains = np.zeros(len(_HALF_LIVES))
    for fold in future:
        split = fold.split.sample(_HEATS[-1], np.random.default_rng(0))
        for place, days in enumerate(_HALF_LIVES):
            gains[place] += _outcome(Trending(split.train, None, 1, days), split, job).ndcg.mean()
    return _HALF_LIVES[int(gains.argmax())] if gains.any() else HALF_LIFE


def _outcome(method: Ranker, split: Split, job: Job) -> Outcome:
    return Outcome(ranked(method, split, LIST_LENGTH, job), split.targets(liked=True))


def _for_trials(settings: BuildSettings) -> BuildSettings:
    """Settings for the rival methods: no `since`, which is already applied, and closed concepts."""
    if settings.concepts == "pairwise":
        return BuildSettings(min_confidence=settings.min_confidence, min_rating=settings.min_rating)
    return replace(settings, since=None, rules=True)


def _as_one_stage(label: str, job: Job) -> Job:
    """A job that reports under one label, so that trial fits do not pass for the build's own."""
    stage = Job(lambda _, done, total: job.report(label, done, total), job.threads)
    stage.stop = job.stop
    return stage
