"""The small function that turns a rule's statistics into its weight, and its gradient."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.random import Generator

from fcarec.arrays import Offsets
from fcarec.arrays.weights import Singles
from fcarec.jit import kernel


@dataclass(frozen=True, eq=False)
class Network:
    """A linear term and one hidden layer. It gives the log of a factor on a guessed weight."""

    ranges: Singles  # by statistic, in rows: the lowest and highest seen, the mean, 1 / deviation
    hidden: Singles  # (statistics + 1, units); the last row is the bias
    output: Singles  # a weight for each unit
    linear: Singles  # a weight for each statistic, and the bias

    @classmethod
    def untrained(cls, sample: Singles, units: int, rng: Generator) -> Self:
        """A network whose output is 0. It ignores a statistic that is constant in the sample."""
        low, high, deviation = sample.min(axis=0), sample.max(axis=0), sample.std(axis=0)
        varies = high - low > 1e-4
        scale = varies / np.maximum(deviation, np.maximum((high - low) / 20, 1e-6))
        inputs = int(varies.sum()) + 1
        return cls(
            np.stack([low, high, sample.mean(axis=0), scale]),
            (rng.normal(size=(inputs, units)) / np.sqrt(inputs)).astype(np.float32),
            np.zeros(units, np.float32),
            np.zeros(inputs, np.float32),
        )

    def as_json(self) -> dict[str, Any]:
        return {name: array.tolist() for name, array in vars(self).items()}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(**{name: np.array(values, np.float32) for name, values in fields.items()})

    @property
    def parameters(self) -> list[Singles]:
        return [self.hidden, self.output, self.linear]

    def inputs(self, statistics: Singles) -> Singles:
        """Standardised, and kept within what training saw; with a last column of ones."""
        return _standardised(statistics, self.ranges, np.flatnonzero(self.ranges[3]))

    def forward(self, inputs: Singles) -> tuple[Singles, Singles]:
        """The outputs, and the hidden units' values."""
        units = inputs @ self.hidden
        np.maximum(units, 0, out=units)
        return units @ self.output + inputs @ self.linear, units

    def gradients(self, inputs: Singles, units: Singles, slopes: Singles) -> list[Singles]:
        """The gradient for each of `parameters`, given the loss's slope at each output."""
        active = np.sign(units)
        active *= slopes[:, None]
        return [(inputs.T @ active) * self.output, slopes @ units, slopes @ inputs]


@kernel
def _standardised(statistics: Singles, ranges: Singles, used: Offsets) -> Singles:
    inputs = np.empty((len(statistics), len(used) + 1), np.float32)
    for row in range(len(statistics)):
        for place, column in enumerate(used):
            value = min(max(statistics[row, column], ranges[0, column]), ranges[1, column])
            inputs[row, place] = (value - ranges[2, column]) * ranges[3, column]
        inputs[row, len(used)] = 1
    return inputs
