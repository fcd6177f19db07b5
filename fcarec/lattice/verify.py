"""Checks a lattice and a rule library against the definitions, without the miners' kernels."""

from collections.abc import Iterator

import numpy as np

from fcarec.arrays import Codes, Csr, Lattice, Offsets, RuleLibrary
from fcarec.arrays.mined import Segments
from fcarec.lattice import covers
from fcarec.lattice.context import Context
from fcarec.lattice.quality import extension_counts

_SAMPLE = 1_000
_COVER_SAMPLE = 100


def wrong_concepts(context: Context, lattice: Lattice) -> int:
    """How many of a sample are not closed, or have the wrong count."""
    sample = _spread(len(lattice), _SAMPLE)
    derived = _derived(context, lattice.intents.take(sample))
    return sum(
        count != lattice.counts[concept]
        or not np.array_equal(
            np.flatnonzero(extensions == count) if count else context.all_items,
            lattice.intents.row(concept),
        )
        for concept, (count, extensions) in zip(sample, derived, strict=True)
    )


def wrong_edges(context: Context, iceberg: Lattice) -> int:
    """How many concepts of a sample do not have exactly their frequent covers below them."""
    wrong = 0
    for concept in _spread(len(iceberg), _COVER_SAMPLE):
        intent = iceberg.intents.row(concept)
        found, _ = covers.narrower(context, context.extent(intent), intent, context.items)
        due = sorted(cover.intent.tolist() for cover in found if cover.count >= iceberg.min_support)
        wrong += due != sorted(
            iceberg.intents.row(c).tolist() for c in iceberg.narrower.row(concept)
        )
    return wrong


def wrong_rules(context: Context, rules: RuleLibrary) -> int:
    """How many premises of a sample have a rule with a wrong count."""
    sample = _spread(len(rules.premises), _SAMPLE)
    derived = _derived(context, rules.premises.take(sample))
    return sum(
        count != rules.premise_counts[premise]
        or not np.array_equal(
            extensions[rules.consequents.row(premise)],
            rules.counts[rules.consequents.span(premise)],
        )
        for premise, (count, extensions) in zip(sample, derived, strict=True)
    )


def wrong_segments(context: Context, users: Codes, segments: Segments) -> int:
    """How many segments are not closed, or have the wrong members. `users` has each row's code."""
    wrong = 0
    for segment in range(len(segments)):
        intent, span = segments.intents.row(segment), segments.users.span(segment)
        has = context.columns.take(intent).column_counts()
        most = 2 * has > len(intent)
        wrong += not (
            np.array_equal(context.intent(context.extent(intent)), intent)
            and np.array_equal(users[most], segments.users.indices[span])
            and np.array_equal(has[most], segments.has[span])
        )
    return wrong


def _derived(context: Context, itemsets: Csr) -> Iterator[tuple[int, Codes]]:
    for counts, extensions in extension_counts(context, itemsets):
        yield from zip(counts, extensions, strict=True)


def _spread(total: int, most: int) -> Offsets:
    return np.linspace(0, total - 1, min(total, most)).round().astype(np.int64)
