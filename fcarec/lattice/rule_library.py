"""The rule library: every `premise -> item` that passes the support and the confidence."""

import logging
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from fcarec.arrays import Codes, Csr, Lattice, RuleLibrary
from fcarec.errors import LimitError
from fcarec.jobs import Job
from fcarec.lattice import closed, generators
from fcarec.lattice.context import Context
from fcarec.lattice.iceberg import Iceberg
from fcarec.model.settings import MAX_CONCEPTS

log = logging.getLogger(__name__)

SPARE_GENERATORS = 1_000_000
"""The generators that may be explored beyond one for each concept and one for each rule."""

_FIRST_ROOM = 1 << 22  # pages that are never written cost nothing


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
        concepts = max(len(lattice), MAX_CONCEPTS)
        lattice, may_raise = closed.fitted(context, support, concepts, job), True
    library = _of_iceberg(context, lattice, min_confidence, max_rules, job)
    if library.min_support > support:
        if not may_raise:
            raise LimitError(
                f"At a support of {support:,} the rules overrun their budget of {max_rules:,}.",
                f"Use --min-support {library.min_support}, which fits, or raise --min-confidence"
                " or --max-rules, or pass --no-rules.",
            )
        log.info(
            f"Rules need a support of {library.min_support:,} to fit their budget of {max_rules:,}."
        )
    return library


def _needs(counts: Codes, confidence: Fraction) -> Codes:
    """By a premise's count, the least count of a rule that reaches the confidence, exactly."""
    needs = np.zeros(counts.max(initial=0) + 1, np.int32)
    present = np.flatnonzero(np.bincount(counts))
    needs[present] = -(-present.astype(object) * confidence.numerator // confidence.denominator)
    return needs


def _of_iceberg(
    context: Context, iceberg: Iceberg, confidence: Fraction, most: int, job: Job
) -> RuleLibrary:
    concepts = generators.Concepts(
        iceberg.counts,
        iceberg.intents.indptr,
        iceberg.intents.indices,
        iceberg.steps.indptr,
        iceberg.steps.indices.view(np.uint32),
        iceberg.targets,
        iceberg.codes,
        _needs(iceberg.counts, confidence),
    )
    most = min(most, 1 << 40)
    limits = np.array([most, most + len(iceberg) + SPARE_GENERATORS])

    def find(support: int, room: list[int]) -> tuple[int, generators.Found]:
        shapes = (room[0], 3), room[1], (room[2], 2)
        premises, items, rules = (np.empty(shape, np.int32) for shape in shapes)
        found = generators.Found(premises, items, rules, np.zeros(3, np.int64))
        scratch = generators.Scratch(
            path=np.empty(generators.DEEPEST, np.int32),
            frames=np.empty((generators.DEEPEST, 3), np.int64),
            without=np.empty((generators.DEEPEST, generators.DEEPEST), np.int64),
            given=np.full(context.items, -1),
            met=np.zeros(len(iceberg), np.bool_),
            costs=np.zeros((context.users + 1, 2), np.int64),
        )
        return generators.find(concepts, support, limits, found, scratch, job.stop), found

    support = max(iceberg.min_support, 1)
    guess = min(2 * (len(iceberg.targets) + len(iceberg.intents.indices)), _FIRST_ROOM)
    room = [min(most, guess), 4 * guess, min(most, guess)]
    while True:
        fits, found = job.run("Finding rules", partial(find, support, room))
        if fits == support and (found.totals <= room).all():
            break
        if fits == support:
            room = found.totals.tolist()
        support = fits
    premises, rules = found.premises[: found.totals[0]], found.rules[: found.totals[2]]
    items = Csr.from_sizes(premises[:, 1], found.items[: found.totals[1]], context.items)
    consequents = Csr.from_sizes(premises[:, 2], rules[:, 0], context.items)
    order = _order_in_rows(consequents)
    return RuleLibrary(
        Csr(items.indptr, items.indices[_order_in_rows(items)], context.items),
        premises[:, 0].copy(),
        Csr(consequents.indptr, consequents.indices[order], context.items),
        rules[order, 1],
        support,
    )


def _order_in_rows(rows: Csr) -> NDArray[np.intp]:
    return np.argsort(rows.owners() * np.int64(rows.width) + rows.indices, kind="stable")
