"""The rule library: every `premise -> item` that passes the support and the confidence."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Lattice, RuleLibrary
from fcarec.errors import LimitError, Option
from fcarec.jobs import Job
from fcarec.lattice import closed, generators
from fcarec.lattice.context import Context
from fcarec.lattice.iceberg import Iceberg
from fcarec.model.settings import MAX_CONCEPTS

SPARE_GENERATORS = 2_000_000
"""The generators that may be explored beyond one for each rule of the budget."""

_MOST_FIRST_ROOM = 1 << 22  # pages that are never written cost nothing


def mine(
    context: Context,
    lattice: Lattice,
    min_confidence: Fraction,
    max_rules: int,
    may_raise: bool,
    job: Job,
) -> RuleLibrary:
    """The rules at the lattice's support, or with `may_raise` at the lowest that fits the budget.

    The premises are the intents of an iceberg and their minimal generators. Pairwise intents are
    too long to fire, so any other lattice lends only its support, and an iceberg is mined for the
    purpose. Nobody can foresee whether that fits, so there the support may always rise.
    """
    support = max(lattice.min_support, 1)
    if not isinstance(lattice, Iceberg):
        lattice, may_raise = closed.fitted(context, support, MAX_CONCEPTS, job), True
    search = _Search(lattice, min_confidence, max_rules, job)
    guess = min(2 * (len(lattice.targets) + len(lattice.intents.indices)), _MOST_FIRST_ROOM)
    room = [guess, 4 * guess, guess]
    fits, found = search.run(lattice.min_support, room)
    if fits > support and not may_raise:
        raise LimitError(
            f"At a support of {support:,} the rules overrun their budget of {max_rules:,}.",
            [
                "Use ",
                Option("min_support"),
                f" {fits}, which fits, or raise ",
                Option("min_confidence"),
                " or ",
                Option("max_rules"),
                ", or run `fcarec build --no-rules`.",
            ],
        )
    if fits > max(lattice.min_support, 1):
        _, found = search.run(fits, room)
    if (found.totals > room).any():
        _, found = search.run(fits, found.totals.tolist())
    return _library(found, context.items, fits)


def with_room_for_rules(
    overrun: closed.OverrunError,
    context: Context,
    max_concepts: int,
    min_confidence: Fraction,
    max_rules: int,
    job: Job,
) -> closed.OverrunError:
    """The same refusal, but naming a support at which the rules fit their budget too."""
    iceberg = closed.mine(context, overrun.fits, max_concepts, job)
    assert isinstance(iceberg, Iceberg)
    fits, _ = _Search(iceberg, min_confidence, max_rules, job).run(iceberg.min_support, [0, 0, 0])
    return closed.OverrunError(overrun.cause, fits)


class _Search:
    def __init__(self, iceberg: Iceberg, confidence: Fraction, max_rules: int, job: Job) -> None:
        self._iceberg, self._job = iceberg, job
        self._limits = min(max_rules, 1 << 40) + np.array([0, SPARE_GENERATORS])
        self._concepts = generators.Concepts(
            iceberg.counts,
            iceberg.intents.indptr,
            iceberg.intents.indices,
            iceberg.steps.indptr,
            iceberg.steps.indices.view(np.uint32),
            iceberg.targets,
            iceberg.codes,
            _needs(iceberg.counts, confidence),
        )

    def run(self, support: int, room: list[int]) -> tuple[int, generators.Found]:
        """The support that fits, and what there was room for: premises, their items, and rules."""
        iceberg, deepest = self._iceberg, generators.DEEPEST
        shapes = (room[0], 3), room[1], (room[2], 2)
        premises, items, rules = (np.empty(shape, np.int32) for shape in shapes)
        found = generators.Found(premises, items, rules, np.zeros(3, np.int64))
        scratch = generators.Scratch(
            path=np.empty(deepest, np.int32),
            frames=np.empty((deepest, 3), np.int64),
            without=np.empty((deepest, deepest), np.int64),
            given=np.full(iceberg.intents.width, -1),
            met=np.zeros(len(iceberg), np.bool_),
            costs=np.zeros((iceberg.counts[0] + 1, 2), np.int64),
        )
        terms = self._concepts, max(support, 1), self._limits, found, scratch, self._job.stop
        return self._job.run("Finding rules", lambda: generators.find(*terms)), found


def _needs(counts: Codes, confidence: Fraction) -> Codes:
    """By a premise's count, the least count of a rule that reaches the confidence, exactly."""
    needs = np.zeros(counts[0] + 1, np.int32)
    present = np.flatnonzero(np.bincount(counts))
    needs[present] = -(-present.astype(object) * confidence.numerator // confidence.denominator)
    return needs


def _library(found: generators.Found, width: int, support: int) -> RuleLibrary:
    premises, rules = found.premises[: found.totals[0]], found.rules[: found.totals[2]]
    items = Csr.from_sizes(premises[:, 1], found.items[: found.totals[1]], width)
    consequents = Csr.from_sizes(premises[:, 2], rules[:, 0], width)
    order = _order_in_rows(consequents)
    return RuleLibrary(
        Csr(items.indptr, items.indices[_order_in_rows(items)], width),
        premises[:, 0].copy(),
        Csr(consequents.indptr, consequents.indices[order], width),
        rules[order, 1],
        support,
    )


def _order_in_rows(rows: Csr) -> NDArray[np.intp]:
    return np.argsort(rows.owners() * np.int64(rows.width) + rows.indices, kind="stable")
