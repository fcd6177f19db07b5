"""Choose the settings of `weighted`, one at a time, from the cautious defaults."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fcarec.arrays import Floats
from fcarec.arrays.weights import Weights
from fcarec.evaluation.folds import LIST_LENGTH, Fold
from fcarec.evaluation.metrics import margin, ranked
from fcarec.jobs import Job
from fcarec.methods.weighted import Weighted, WeightedSettings
from fcarec.methods.weighted.fitting import Fitter

_RIDGES = (12.0, 30.0, 70.0, 170.0, 400.0, 1_000.0)
_DIRECTED = WeightedSettings(activity=0.0, horizon=12.0, backward=0.25, fade=2.0)

# Each of these costs a regression. Of two opposite changes, the second is tried if the first fails.
_REFITS: list[dict[str, Any]] = [{"activity": 0.1}, {"activity": 0.7}, {"prune": False}]
_DIRECTED_REFITS: list[dict[str, Any]] = [
    {"horizon": 30.0, "backward": 0.0},
    {"horizon": 3.0},
    {"backward": 0.6},
    {"activity": 0.5},
]
_RATING_REFITS: list[dict[str, Any]] = [{"rating": 0.1}, {"rating": 0.35}]

# These only rescale, so each is followed along its ladder for as long as the score rises.
_LADDERS = {
    "turing": (0.0, 0.5, 1.0),
    "item_power": (-0.45, -0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3),
    "popularity": (0.03, 0.12, 0.3, 0.8),
    "premise_power": (-0.5, -0.35, -0.2, 0.0, 0.15, 0.3),
}
_DIRECTED_LADDERS = {"fade": (0.25, 0.5, 1.0, 2.0, 4.0, 10.0, 40.0), "trend": (0.0, 0.4, 0.8, 1.5)}

_DOUBT = 0.5  # a change must gain this share of its margin of error: about one standard error
_LEAST_GAIN = 0.002  # and this share of the score


@dataclass(frozen=True, eq=False)
class Trial:
    settings: WeightedSettings
    weights: Sequence[Weights]  # for each fold, still to be rescaled
    gains: Floats  # for each query of each fold

    def beats(self, other: "Trial") -> bool:
        lead = self.gains - other.gains
        return bool(lead.mean() > max(_DOUBT * margin(lead), _LEAST_GAIN * other.gains.mean()))


class Tuner:
    def __init__(self, folds: Sequence[Fold], job: Job) -> None:
        self._job = job
        self._folds = folds
        self._fitters = list(job.map("Validating", Fitter, [fold.split.train for fold in folds]))

    def tune(self) -> tuple[WeightedSettings, Weights]:
        """The best settings found, and their weights on the first fold."""
        train = self._folds[0].split.train
        best = self._fitted(WeightedSettings(), _RIDGES)
        if train.times is not None:
            best = _better(best, self._fitted(_DIRECTED, _RIDGES))
        refits = _DIRECTED_REFITS if best.settings.horizon else _REFITS
        if train.ratings is not None:
            refits = refits + _RATING_REFITS
        ladders = (_DIRECTED_LADDERS if train.times is not None else {}) | _LADDERS
        best = self._rescaled(self._refitted(self._rescaled(best, ladders), refits), ladders)
        return best.settings, self._fitters[0].rescale(best.weights[0], best.settings)

    def _refitted(self, best: Trial, changes: Sequence[dict[str, Any]]) -> Trial:
        settled: set[str] = set()
        for change in changes:
            if settled.isdisjoint(change):
                ridges = [best.settings.ridge * factor for factor in (0.5, 1, 2)]
                trial = self._fitted(replace(best.settings, **change), ridges)
                if trial.beats(best):
                    best = trial
                    settled.update(change)
        return best

    def _rescaled(self, best: Trial, ladders: dict[str, tuple[float, ...]]) -> Trial:
        for name, ladder in ladders.items():
            best = self._climbed(best, name, ladder)
        return best

    def _climbed(self, best: Trial, name: str, ladder: Sequence[float]) -> Trial:
        start = getattr(best.settings, name)
        rung = len(ladder) if start is None else ladder.index(start)
        for way in (ladder[:rung][::-1], ladder[rung + 1 :]):
            for value in way:
                changes: dict[str, Any] = {name: value}
                trial = self._scored(replace(best.settings, **changes), best.weights)
                if not trial.beats(best):
                    break
                best = trial
            if getattr(best.settings, name) != start:
                break
        return best

    def _fitted(self, settings: WeightedSettings, ridges: Sequence[float]) -> Trial:
        """The strongest of these ridges that no other beats. They share a regression's cost."""
        by_fold = [fitter.regress(settings, ridges, self._job) for fitter in self._fitters]
        trials = [
            self._scored(replace(settings, ridge=ridge), weights)
            for ridge, *weights in zip(ridges, *by_fold, strict=True)
        ]
        top = max(trials, key=lambda trial: trial.gains.mean())
        return next(trial for trial in reversed(trials) if not top.beats(trial))

    def _scored(self, settings: WeightedSettings, weights: Sequence[Weights]) -> Trial:
        gains = []
        for fold, fitter, unscaled in zip(self._folds, self._fitters, weights, strict=True):
            method = Weighted.of(fitter.rescale(unscaled, settings), settings)
            gains.append(fold.gains(ranked(method, fold.split, LIST_LENGTH, self._job)))
        return Trial(settings, weights, np.concatenate(gains))


def _better(best: Trial, rival: Trial) -> Trial:
    return rival if rival.beats(best) else best
