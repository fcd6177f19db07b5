"""Learn from held-out queries, in rounds: rank with what is known so far, then descend."""

from collections.abc import Sequence

import numpy as np

from fcarec.arrays import Floats, Offsets
from fcarec.arrays.weights import Weights
from fcarec.jobs import Job
from fcarec.methods.weighted.descent import Learner
from fcarec.methods.weighted.examples import Examples, Lesson, examples_of
from fcarec.methods.weighted.fitting import Fitter, Learned

_BATCH = 400  # targets, of which a query counts for at most the next
_MOST_TARGETS = 4
_MOST_PASSES = 25  # over the batches, in one round


class Course:
    """Lessons, studied a share of the users at a time. Those not yet studied can test the result.

    `draws` has a number from 0 to 1 for each user, which says when their turn comes.
    """

    def __init__(self, lessons: Sequence[Lesson], draws: Floats, job: Job) -> None:
        self._lessons, self._draws, self._job = lessons, draws, job
        self._rng = np.random.default_rng(0)
        self._learner = Learner(lessons[0].fitter.guessed.strengths.factors, self._rng)
        self._studied = 0.0
        self._weights: dict[Fitter, Weights] = {}

    @property
    def learned(self) -> Learned:
        return self._learner.learned

    def weights(self, fitter: Fitter) -> Weights:
        """The fitter's rules, weighed by what has been learned so far."""
        if fitter not in self._weights:
            self._weights[fitter] = fitter.weigh(self.learned, self._job)
        return self._weights[fitter]

    def study(self, share: float, steps: int) -> None:
        """Add examples from the users up to this share, and descend on all so far."""
        tasks: list[tuple[Lesson, Weights, Offsets, int]] = []
        for lesson in self._lessons:
            draws = self._draws[lesson.users]
            queries = self._rng.permutation(
                np.flatnonzero((self._studied <= draws) & (draws < share))
            )
            size = lesson.targets.sizes[queries].clip(max=_MOST_TARGETS).sum()
            for part in np.array_split(queries, size // _BATCH + 1) if size else ():
                tasks.append((lesson, self.weights(lesson.fitter), np.sort(part), len(tasks)))

        def examples(task: tuple[Lesson, Weights, Offsets, int]) -> Examples | None:
            lesson, weights, queries, seed = task
            return examples_of(lesson.take(queries), weights, np.random.default_rng(seed))

        self._learner.add(list(filter(None, self._job.map("Learning weights", examples, tasks))))
        self._studied, self._weights = share, {}
        if batches := len(self._learner.batches):
            self._learner.train(min(steps, _MOST_PASSES * batches), self._job)
