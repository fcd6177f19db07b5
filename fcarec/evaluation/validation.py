"""What `auto` stands for: the method and settings that do best on a held-out slice."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from fcarec.arrays import Events
from fcarec.errors import LimitError
from fcarec.evaluation.folds import LIST_LENGTH, Fold, folds
from fcarec.evaluation.metrics import ranked
from fcarec.evaluation.tuning import Tuner
from fcarec.jobs import Job
from fcarec.methods.base import Ranker
from fcarec.methods.registry import METHODS
from fcarec.methods.training import Training
from fcarec.methods.weighted import Weighted, WeightedSettings
from fcarec.model.settings import BuildSettings

_ROUNDS = (1_000, 4_000)  # queries; the second round is only for a close race
_CLOSE = 0.9


@dataclass(frozen=True)
class Choice:
    method: str
    weighted: WeightedSettings
    scores: dict[str, float]  # each method's nDCG@10; empty with too little data to validate on


def choose(events: Events, settings: BuildSettings, job: Job) -> Choice:
    job = _as_one_stage("Choosing a method", job)
    held_out = job.run("Splitting", lambda: folds(events))
    if not held_out:
        return Choice("cascade", WeightedSettings(), {})
    tuned, weights = Tuner(held_out, job).tune()
    fold = held_out[0]
    methods: dict[str, Ranker] = {"weighted": Weighted.of(weights, tuned)}
    suite = Training(fold.split.train, settings, job).suite
    methods |= {
        name: suite.method(name)
        for name, each in METHODS.items()
        if each.is_candidate and name not in methods
    }

    for size in _ROUNDS:
        scores = _scores(methods, Fold(fold.split.sample(size, np.random.default_rng(0))), job)
        runner_up, best = sorted(scores.values())[-2:]
        if size >= len(fold.split) or runner_up < _CLOSE * best:
            break
    return Choice(max(scores, key=scores.__getitem__), tuned, scores)


def _as_one_stage(label: str, job: Job) -> Job:
    """Trial fits would otherwise report as if they were the build's own."""
    stage = Job(lambda _, done, total: job.report(label, done, total), job.threads)
    stage.stop = job.stop
    return stage


def _scores(methods: dict[str, Ranker], fold: Fold, job: Job) -> dict[str, float]:
    scores = {}
    for name, method in methods.items():
        # Thresholds given by hand may fit the whole data and yet overrun a budget on the slice.
        with suppress(LimitError):
            scores[name] = float(fold.gains(ranked(method, fold.split, LIST_LENGTH, job)).mean())
    return scores
