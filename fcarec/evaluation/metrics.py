"""How good ranked lists are, query by query."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Mask
from fcarec.evaluation.splits import Split
from fcarec.jobs import Job, blocks
from fcarec.methods.base import Query, Ranker
from fcarec.methods.chain import Chain
from fcarec.model.options import RecommendOptions

_BLOCK = 320  # queries a task
_Z95 = 1.96


@dataclass(frozen=True, eq=False)
class Outcome:
    """Lists against their targets. A query without targets scores 0."""

    lists: Codes  # (queries, n); -1 pads a short list
    targets: Csr

    @cached_property
    def hits(self) -> Mask:
        return self.targets.holds(np.arange(len(self.lists))[:, None], self.lists)

    @property
    def ndcg(self) -> Floats:
        discounts = 1 / np.log2(np.arange(self.lists.shape[1]) + 2)
        ideals = np.cumsum(discounts)[np.clip(self.targets.sizes, 1, len(discounts)) - 1]
        ndcg: Floats = (self.hits * discounts).sum(axis=1) / ideals
        return ndcg

    @property
    def found(self) -> Floats:
        found: Floats = self.hits.sum(axis=1, dtype=np.float64)
        return found

    @property
    def recall(self) -> Floats:
        return self.found / np.maximum(self.targets.sizes, 1)


def margin(values: Floats) -> float:
    """Half the width of a 95% interval for the mean, by the normal approximation."""
    return float(_Z95 * values.std(ddof=1) / np.sqrt(len(values))) if len(values) > 1 else 0.0


def query(split: Split, start: int, stop: int, n: int, include_seen: bool = False) -> Query:
    width = split.train.rows.width
    histories, users = split.histories.block(start, stop), split.users[start:stop]
    return Query(
        histories,
        users,
        np.ones(width, np.bool_) if split.allowed is None else split.allowed,
        min(n, width),
        RecommendOptions(include_seen=include_seen),
    )


def ranked(method: Ranker, split: Split, n: int, job: Job, include_seen: bool = False) -> Codes:
    """A method's list for each of a split's queries."""
    if isinstance(method, Chain):
        for source in method.sources:  # fit them once and here, not in each task that needs one
            method.method(source)

    def rank(span: tuple[int, int]) -> Codes:
        return method.rank(replace(query(split, *span, n, include_seen), with_evidence=False)).items

    return np.concatenate(list(job.map("Scoring", rank, blocks(len(split), _BLOCK))))
