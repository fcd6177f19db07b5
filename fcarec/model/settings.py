"""What `build` is told. The values are stored as given, so that `update` can apply them again."""

import math
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from fractions import Fraction
from typing import Literal

from fcarec.errors import Option, UsageError

ConceptKind = Literal["closed", "pairwise"]

MAX_CONCEPTS = 50_000
MAX_RULES = 200_000
# A threshold given by hand is refused rather than cut, so its budgets are roomier.
MAX_CONCEPTS_BY_HAND = 2_000_000
MAX_RULES_BY_HAND = 5_000_000
MAX_IMPLICATIONS = 50_000
MIN_CONFIDENCE = "0.3"

_DAY = 86_400
_SPAN_SECONDS = {"s": 1, "min": 60, "h": 3_600, "d": _DAY, "w": 7 * _DAY}
_SPAN_SECONDS |= {"mo": 30 * _DAY, "y": 365 * _DAY}


@dataclass(frozen=True)
class BuildSettings:
    min_support: str | None = None  # a count, or a share such as "30%"; None fits the budget
    min_confidence: str | None = None
    min_rating: float | None = None
    max_concepts: int | None = None
    max_rules: int | None = None
    since: str | None = None  # a date, or a span back from the newest event
    concepts: ConceptKind = "closed"
    rules: bool = True  # False: concepts and edges only

    def __post_init__(self) -> None:
        """Refuse bad values now, before any work is done."""
        self.support_count(1)
        self.confidence()
        self.cutoff(0.0)
        for option, budget in ("max_concepts", self.max_concepts), ("max_rules", self.max_rules):
            if budget is not None and budget < 1:
                raise UsageError([Option(option), f" is {budget}."], "It must be 1 or more.")
        if self.min_rating is not None and not math.isfinite(self.min_rating):
            raise UsageError(
                [Option("min_rating"), f" is {self.min_rating}."], "It must be a number."
            )
        if self.concepts not in ("closed", "pairwise"):
            raise UsageError(
                [Option("concepts"), f" is {self.concepts!r}."], "Use closed or pairwise."
            )

    def support_count(self, users: int) -> int | None:
        """The minimum support as a number of users, or None where the budget decides."""
        if self.min_support is None:
            return None
        if self.min_support.strip().isdecimal():
            return int(self.min_support)
        hint = "Give a count of users (20), or a share of them (30% or 0.3)."
        return math.ceil(_share("min_support", self.min_support, hint) * users)

    def confidence(self) -> Fraction:
        """The minimum confidence as an exact fraction, so that 14 of 25 passes 0.56."""
        hint = "Give a share from 0 to 1 (0.8 or 80%)."
        return _share("min_confidence", self.min_confidence or MIN_CONFIDENCE, hint)

    def concept_budget(self) -> int:
        by_hand = self.min_support is not None
        return self.max_concepts or (MAX_CONCEPTS_BY_HAND if by_hand else MAX_CONCEPTS)

    def rule_budget(self) -> int:
        return self.max_rules or (MAX_RULES if self.min_support is None else MAX_RULES_BY_HAND)

    def cutoff(self, newest: float) -> float | None:
        """The time before which events are left out, given the time of the newest."""
        return None if self.since is None else time_from("since", self.since, newest)


def time_from(option: str, text: str, newest: float) -> float:
    """The time that a date, or a span back from the newest event, stands for."""
    if (span := span_seconds(text)) is not None:
        return newest - span
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        hint = "Give a date (2024-01-31), or a span (90d, 12w, 6mo, 2y)."
        raise UsageError([Option(option), f" is {text!r}."], hint) from None
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def span_seconds(text: str) -> float | None:
    """The length of a span such as `30min`, `24h` or `2y`; None if the text is not one."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) *([a-z]+)", text.strip().lower())
    if match is None or match[2] not in _SPAN_SECONDS:
        return None
    return float(match[1]) * _SPAN_SECONDS[match[2]]


def _share(option: str, text: str, hint: str) -> Fraction:
    match = re.fullmatch(r"(\d+\.?\d*(?:e-\d\d?)?|\.\d+) *(%?)", text.strip())
    if match is None or (share := Fraction(match[1]) / (100 if match[2] else 1)) > 1:
        raise UsageError([Option(option), f" is {text!r}."], hint)
    return share
