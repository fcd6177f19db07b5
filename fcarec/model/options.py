"""The options of a recommendation, shared by Python, the commands and the server."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RecommendOptions:
    method: str = "auto"
    include_seen: bool = False
    min_match: int | None = None  # for `patterns`: the items that a concept must share
    min_new: int | None = None  # for `patterns`: the new items that it must offer
    neighbours: int | None = None  # for `neighbours`: how many are asked
