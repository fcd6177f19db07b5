"""What `evaluate` is told, and what it finds."""

from dataclasses import dataclass
from typing import Literal, get_args

from fcarec.errors import UsageError

_MOST = 2**31 - 1

SplitName = Literal["random", "latest", "given"]
Hits = Literal["all", "liked"]


@dataclass(frozen=True)
class EvaluationOptions:
    # None: `latest` where there are times, else `random`. A given test set takes its place.
    split: SplitName | None = None
    test_share: float = 0.2  # `random`: of each user's items; `given`: of the users
    last: int = 5  # `latest`: items held out of each history
    given: int = 5  # `given`: items in each unseen user's query
    n: int = 10  # the length of the lists
    hits: Hits = "all"  # `liked` counts only items rated at or above their user's mean
    include_seen: bool = False  # reorders may be recommended, and count as hits
    methods: tuple[str, ...] = ()  # all, if empty; `popular` is always shown
    max_users: int | None = None  # score a seeded sample of the users; None: all
    seed: int = 0

    def __post_init__(self) -> None:
        """Refuse bad values now, before any work is done."""
        for option, values, known in (
            ("--split", [self.split or "random"], get_args(SplitName)),
            ("--hits", [self.hits], get_args(Hits)),
        ):
            for value in values:
                if value not in known:
                    raise UsageError(f"{option} is {value!r}.", f"Use one of {', '.join(known)}.")
        for option, count, least in (
            ("--last", self.last, 1),
            ("--given", self.given, 1),
            ("-n", self.n, 1),
            ("--max-users", self.max_users, 1),
            ("--seed", self.seed, 0),
        ):
            if count is not None and not least <= count <= _MOST:
                raise UsageError(f"{option} is {count}.", f"It must be from {least} to {_MOST:,}.")
        if not 0 < self.test_share < 1:
            raise UsageError(f"--test-share is {self.test_share}.", "It must lie between 0 and 1.")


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
