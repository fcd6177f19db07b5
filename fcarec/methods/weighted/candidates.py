"""Candidate rules of each kind, with the statistics from which their weights are learned."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Floats
from fcarec.arrays.weights import Singles
from fcarec.jobs import blocks

_BLOCK = 8_192  # rows that stay in the cache while their columns are filled


@dataclass(frozen=True, eq=False)
class Candidates:
    """The rules of one kind, grouped by premise."""

    rules: Csr
    premise_counts: Codes
    counts: Codes  # users with the premise and the item
    guesses: Singles  # the weights before anything is learned
    statistics: Singles  # a row for each rule; the item's own statistics come on top

    @classmethod
    def of(
        cls,
        rules: Csr,
        premise_counts: NDArray[Any],
        counts: NDArray[Any],
        guesses: Floats | Singles,
        columns: Sequence[NDArray[Any]] = (),
    ) -> "Candidates":
        columns = [np.log(guesses), *columns]
        statistics = np.empty((len(guesses), len(columns)), np.float32)
        for start, stop in blocks(len(guesses), _BLOCK):
            np.stack([each[start:stop] for each in columns], axis=1, out=statistics[start:stop])
        return cls(
            rules,
            premise_counts.astype(np.int32),
            counts.astype(np.int32),
            guesses.astype(np.float32),
            statistics,
        )
