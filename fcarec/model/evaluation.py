"""What `evaluate` is told, and what it finds."""

from dataclasses import dataclass
from typing import Literal, get_args

from fcarec.errors import Option, UsageError
from fcarec.model.settings import time_from

_MOST = 2**31 - 1

SplitName = Literal["future", "random", "latest", "given"]
Hits = Literal["all", "liked"]


@dataclass(frozen=True)
class EvaluationOptions:
    # None: `future` with a calendar, `latest` with other times, else `random`.
    # A given test set takes its place.
    split: SplitName | None = None
    # `random`: of each user's items (0.2); `given`: of the users (0.2); `future`: of events (0.08)
    test_share: float | None = None
    last: int = 5  # `latest`: items held out of each history
    given: int = 5  # `given`: items in each unseen user's query
    n: int = 10  # the length of the lists
    hits: Hits = "all"  # `liked` counts only items rated at or above their user's mean
    include_seen: bool = False  # reorders may be recommended, and count as hits
    methods: tuple[str, ...] = ()  # all, if empty; `popular` is always shown
    max_users: int | None = None  # score a seeded sample of the users; None: all
    seed: int = 0
    cut: str | None = None  # `future`: a date, or a span back from the newest event

    def __post_init__(self) -> None:
        """Refuse bad values now, before any work is done."""
        for option, values, known in (
            ("split", [self.split or "random"], get_args(SplitName)),
            ("hits", [self.hits], get_args(Hits)),
        ):
            for value in values:
                if value not in known:
                    raise UsageError(
                        [Option(option), f" is {value!r}."], f"Use one of {', '.join(known)}."
                    )
        for option, count, least in (
            ("last", self.last, 1),
            ("given", self.given, 1),
            ("n", self.n, 1),
            ("max_users", self.max_users, 1),
            ("seed", self.seed, 0),
        ):
            if count is not None and not least <= count <= _MOST:
                raise UsageError(
                    [Option(option), f" is {count}."], f"It must be from {least} to {_MOST:,}."
                )
        if self.cut is not None and self.split not in (None, "future"):
            raise UsageError([Option("cut"), " is for the split future."])
        self.cutoff(0.0)
        if not 0 < self.share() < 1:
            raise UsageError(
                [Option("test_share"), f" is {self.test_share}."], "It must lie between 0 and 1."
            )

    def share(self) -> float:
        if self.test_share is None:
            return 0.08 if self.split == "future" else 0.2
        return self.test_share

    def cutoff(self, newest: float) -> float | None:
        return None if self.cut is None else time_from("cut", str(self.cut), newest)


@dataclass(frozen=True)
class MethodScore:
    """Means over the scored users. A mean, give or take its margin, is a 95% interval."""

    method: str
    ndcg: float
    precision: float  # hits / `n`, however short the list
    recall: float  # hits / the user's held-out items
    hit_rate: float  # the share of users with a hit
    coverage: float  # the share of the training items that some list holds
    query_ms: float  # the median time to rank for one user
    ndcg_margin: float
    precision_margin: float
    recall_margin: float
    hit_rate_margin: float
    users: int
    n: int
    split: str  # a `SplitName`, or `test` for a given test set
    chosen: str | None = None  # only for `auto`: what validation chose on the training part
    # Only for `neighbours`, with held-out ratings by known users. Where `predict` has no answer,
    # the user's mean stands in; `predicted` is the share that had one.
    rmse: float | None = None
    mae: float | None = None
    rmse_margin: float | None = None
    mae_margin: float | None = None
    predicted: float | None = None
    cut: str | None = None  # only for `future`: the date, and the days scored after it
    days: int | None = None
