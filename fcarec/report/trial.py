"""What an evaluation says about personal lists against bestsellers, in terms for anyone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from fcarec.model.evaluation import MethodScore

FEWEST_USERS = 30
"""With fewer users scored, the intervals do not hold."""

_BESTSELLERS = ("trending", "popular")


@dataclass(frozen=True)
class Result:
    method: str
    rate: float  # the share of users whose list held something that they went on to have
    margin: float
    coverage: float

    @property
    def low(self) -> float:
        return max(self.rate - self.margin, 0.0)

    @property
    def high(self) -> float:
        return min(self.rate + self.margin, 1.0)


@dataclass(frozen=True)
class Trial:
    personal: Result
    bestsellers: list[Result]  # the one that did best comes first, and is the one to beat
    users: int
    n: int
    split: str
    cut: date | None
    days: int | None

    @property
    def lead(self) -> float:
        return self.personal.rate - self.bestsellers[0].rate

    @property
    def lead_margin(self) -> float:
        """As for two samples. The same users are in both, so this errs on the wide side."""
        return math.hypot(self.personal.margin, self.bestsellers[0].margin)

    @property
    def verdict(self) -> Literal["better", "worse", "level"]:
        if abs(self.lead) <= self.lead_margin:
            return "level"
        return "better" if self.lead > 0 else "worse"


def trial_of(scores: Sequence[MethodScore]) -> Trial | None:
    """From the rows for `auto` and the bestsellers. None if too few users were scored."""
    by_method = {score.method: score for score in scores}
    own = by_method["auto"]
    if own.users < FEWEST_USERS:
        return None
    others = [_result(by_method[method]) for method in _BESTSELLERS if method in by_method]
    others.sort(key=lambda result: -result.rate)
    cut = date.fromisoformat(own.cut) if own.cut else None
    return Trial(_result(own), others, own.users, own.n, own.split, cut, own.days)


def _result(score: MethodScore) -> Result:
    # Where all users hit or none does, the usual margin is 0; the rule of three gives one.
    margin = max(score.hit_rate_margin, 3 / score.users)
    return Result(score.method, score.hit_rate, margin, score.coverage)
