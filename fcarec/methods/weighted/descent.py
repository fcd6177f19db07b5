"""The loss of a batch of examples, its gradient, and Adam's steps down it.

A candidate's chance of being the target is taken to be its score, to a learned power, over the sum
of those of its query's candidates. The loss is the cross-entropy of that.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from fcarec.arrays import Floats
from fcarec.arrays.weights import Kind
from fcarec.jobs import Job
from fcarec.methods.weighted.examples import Examples
from fcarec.methods.weighted.factors import ramps
from fcarec.methods.weighted.fitting import Learned
from fcarec.methods.weighted.network import Network

_HIDDEN_UNITS = {Kind.ITEM: 16, Kind.CONCEPT: 16, Kind.AGAIN: 8, Kind.EVERYONE: 8}
_RATE = 0.02
_DECAY = 30.0  # in targets: what it takes to move a parameter from its guess
_FEWEST_PARTS = 20  # of a kind, for its network to be worth starting


class Learner:
    """Holds the parameters. All start at 0, where the weights and factors are the guessed ones."""

    def __init__(self, usual_factors: Floats, rng: Generator) -> None:
        self._usual, self._ramps, self._rng = usual_factors, ramps(), rng
        self.log_power = np.zeros(1)
        self.bends = np.zeros((len(Kind), *self._ramps.shape[:2]))
        self.networks: dict[Kind, Network] = {}
        self.batches: list[Examples] = []

    @property
    def learned(self) -> Learned:
        return Learned(dict(self.networks), np.exp(self._log_factors()))

    @property
    def parameters(self) -> list[NDArray[Any]]:
        own = [array for network in self.networks.values() for array in network.parameters]
        return [self.log_power, self.bends, *own]

    def add(self, batches: Sequence[Examples]) -> None:
        """Add batches to learn from. A kind gets its network once they hold enough rules."""
        for kind in Kind:
            if kind not in self.networks:
                sample = [batch.statistics[kind] for batch in (*self.batches, *batches)]
                if sum(map(len, sample)) < _FEWEST_PARTS:
                    continue
                units = _HIDDEN_UNITS.get(kind, 0)
                self.networks[kind] = Network.untrained(
                    np.concatenate([each[:: len(sample) // 4 + 1] for each in sample]),
                    units,
                    self._rng,
                )
                self._standardise(self.batches, kind)
            self._standardise(batches, kind)
        self.batches += batches

    def train(self, steps: int, job: Job) -> None:
        batches, parameters = self.batches, self.parameters
        share = len(batches) / sum(batch.gains.sum() for batch in batches)
        decay = _DECAY / sum(np.count_nonzero(batch.gains) for batch in batches)
        means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
        order = [self._rng.permutation(len(batches)) for _ in range(steps // len(batches) + 1)]
        for step, batch in enumerate(np.concatenate(order)[:steps].tolist(), 1):
            job.report("Learning weights", step, steps)
            rate = _RATE * min(1, 2 * (1 - (step - 1) / steps)) / (1 - 0.9**step)
            _, gradients = self.loss(batches[batch])
            for own, gradient, mean, square in zip(
                parameters, gradients, means, squares, strict=True
            ):
                slope = gradient * share + own * decay
                mean += 0.1 * (slope - mean)
                square += 0.02 * (slope * slope - square)
                pace = 2 * rate if own is self.bends else rate
                own -= pace * mean / (np.sqrt(square / (1 - 0.98**step)) + 1e-6)

    def loss(self, batch: Examples) -> tuple[float, list[NDArray[Any]]]:
        """A batch's loss, and its gradient for each of `parameters`."""
        log_factors = self._log_factors()
        by_event = np.exp(log_factors.ravel()[batch.cells].sum(axis=1))
        strengths = np.bincount(batch.link_slots, by_event[batch.link_rows])
        ends = np.cumsum([0, *map(len, batch.statistics)]).tolist()
        spans = {kind: slice(ends[kind], ends[kind + 1]) for kind in self.networks}
        outputs, units = np.zeros(len(batch.slots), np.float32), {}
        for kind, network in self.networks.items():
            outputs[spans[kind]], units[kind] = network.forward(batch.statistics[kind])
        parts = strengths[batch.slots] * (batch.scales * np.exp(outputs))
        scores = np.bincount(batch.candidates, parts)

        power, log_scores = np.exp(self.log_power[0]), np.log(scores)
        odds = np.exp(power * log_scores) * batch.stands_for
        starts = np.cumsum(batch.sizes) - batch.sizes
        gains, totals = np.add.reduceat(batch.gains, starts), np.add.reduceat(odds, starts)
        loss = gains @ np.log(totals) - power * (batch.gains @ log_scores)

        # The slopes, each by the log of the thing that it is named for.
        of_scores = power * (odds * (gains / totals).repeat(batch.sizes) - batch.gains)
        of_parts = (of_scores / scores)[batch.candidates] * parts
        per_strength = np.bincount(batch.slots, of_parts) / strengths
        of_events = by_event * np.bincount(batch.link_rows, per_strength[batch.link_slots])
        of_cells = np.bincount(
            batch.cells.ravel(), of_events.repeat(batch.cells.shape[1]), log_factors.size
        )
        gradients: list[NDArray[Any]] = [
            np.array([of_scores @ log_scores]),
            np.einsum("kfl,frl->kfr", of_cells.reshape(log_factors.shape), self._ramps),
        ]
        for kind, network in self.networks.items():
            slopes = of_parts[spans[kind]].astype(np.float32)
            gradients += network.gradients(batch.statistics[kind], units[kind], slopes)
        return float(loss), gradients

    def _log_factors(self) -> Floats:
        logs: Floats = np.log(self._usual) + np.einsum("kfr,frl->kfl", self.bends, self._ramps)
        return logs

    def _standardise(self, batches: Sequence[Examples], kind: Kind) -> None:
        for batch in batches:
            batch.statistics[kind] = self.networks[kind].inputs(batch.statistics[kind])
