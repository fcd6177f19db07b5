"""What a database holds, and what was done to it."""

from dataclasses import dataclass

from fcarec.model.importing import ImportReport
from fcarec.model.settings import BuildSettings


@dataclass(frozen=True)
class PastBuild:
    time: str  # ISO 8601, UTC
    command: str
    ratings: int
    concepts: int
    method: str
    seconds: float


@dataclass(frozen=True)
class Trial:
    """How lists of ten did on a slice that `build` held out, beside the bestsellers."""

    split: str  # future, latest or random
    users: int
    hit_rate: float  # the share of them who took, and liked, a new item from their list
    bestsellers_hit_rate: float
    days: int | None  # for future: how long the slice is


@dataclass(frozen=True)
class Info:
    path: str
    kind: str  # a key of `WORDS`
    users: int
    items: int
    ratings: int
    events: int
    scale: tuple[float, float] | None
    built: bool
    stale: bool  # the ratings have changed since the last build, or there has been none
    new_events: int  # imported since the last build
    concepts: int
    edges: int
    rules: int
    weights: int
    min_support: int | None
    rule_support: int | None  # above `min_support` where the rule budget raised it
    min_confidence: float | None
    method: str | None  # what `auto` stands for
    validation: dict[str, float]  # each method's nDCG@10 on the held-out slice
    trials: tuple[Trial, ...]
    settings: BuildSettings | None
    hidden: tuple[str, ...]
    builds: tuple[PastBuild, ...]  # the most recent first
    bytes: int


@dataclass(frozen=True)
class BuildReport(Info):
    changed: bool  # False where `update` found nothing new
    seconds: dict[str, float]  # by stage
    imported: ImportReport | None


@dataclass(frozen=True)
class Forgotten:
    users: tuple[str, ...]
    items: tuple[str, ...]
    events: int


@dataclass(frozen=True)
class CheckReport:
    ok: bool
    concepts: int
    edges: int
    rules: int
    weights: int
    problems: tuple[str, ...]
