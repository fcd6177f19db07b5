"""The order that listings open in: what is surprising first, without saying a thing twice."""

import numpy as np

from fcarec.arrays import Codes, Csr, Floats, Offsets
from fcarec.lattice.chance import evidence

_VARIED_ROWS = 200  # past these, rows follow their scores alone
_REPEAT = 0.1  # what is left of a score each time that an earlier row has named one of its items


def concept_scores(sizes: Offsets, counts: Codes, log_lifts: Floats, cohesions: Floats) -> Floats:
    """The deviance of each count from independence, weighted towards items that go closely.

    Heavy users give any set of bestsellers a high lift, but not a high cohesion.
    """
    lifts = np.maximum(log_lifts, 0)
    scores = counts * (lifts - 1 + np.exp(-lifts)) * cohesions**2
    return np.where((sizes > 0) & (counts > 1), scores.round(9), -1)


def rule_scores(sizes: Offsets, counts: Codes, premise_counts: Codes, shares: Floats) -> Floats:
    """The evidence that each premise makes its item likelier, favouring short, sure rules."""
    strength = evidence(counts, premise_counts * shares, premise_counts.astype(np.int64))
    scores = strength * counts / premise_counts / np.maximum(sizes, 1)
    return np.where((sizes > 0) & (counts > 1), scores.round(9), -1)


def varied_order(mentions: Csr, scores: Floats, counts: Codes) -> Offsets:
    """Every row. The first are picked one by one, each pick lowering the rows that repeat it.

    `mentions` has each row's items. Rows without a positive score come last, the largest first.
    """
    order = np.lexsort((-counts, -scores))
    priorities, holders = scores.astype(np.float64), mentions.transposed
    picks: list[int] = []
    while len(picks) < min(_VARIED_ROWS, len(order)) and priorities.max() > 0:
        picks.append(int(priorities.argmax()))
        priorities[picks[-1]] = 0
        for item in mentions.row(picks[-1]).tolist():
            priorities[holders.row(item)] *= _REPEAT
    return np.concatenate([np.array(picks, np.int64), order[~np.isin(order, picks)]])
