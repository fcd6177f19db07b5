"""The definitions, written out on sets with no thought for speed."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from fcarec.arrays import Csr, Lattice
from fcarec.jobs import Job
from fcarec.lattice import inclusion
from fcarec.lattice.context import Context


def context_of(rows, width):
    return Context(Csr.from_rows([sorted(row) for row in rows], width))


def lettered(*rows):
    """Rows such as "abc" as sets of codes, with the number of items."""
    sets = [frozenset(ord(letter) - ord("a") for letter in row) for row in rows]
    return sets, 1 + max(max(row, default=-1) for row in sets)


def letters(items):
    return "".join(chr(ord("a") + item) for item in sorted(items))


WORKED_EXAMPLE = lettered("abce", "ad", "abcd", "bcde", "be", "bcd", "abde", "abcde", "abe")


@st.composite
def tables(draw, most_users=10, most_items=7):
    """(rows, width), often with empty rows, equal rows, and full or empty columns."""
    width = draw(st.integers(1, most_items))
    masks = draw(st.lists(st.integers(0, 2**width - 1), min_size=1, max_size=most_users))
    masks += draw(st.lists(st.sampled_from([0, *masks]), max_size=3))
    full = draw(st.sampled_from([0, 0, 1 << width // 2]))
    return [frozenset(i for i in range(width) if (mask | full) >> i & 1) for mask in masks], width


def generated(seed, users, width, density):
    """A table whose items grow rarer with their place in a shuffled order."""
    random = np.random.default_rng(seed)
    chances = random.permutation(density / np.arange(1, width + 1) ** 0.5)
    crosses = random.random((users, width)) < chances
    return [frozenset(np.flatnonzero(row).tolist()) for row in crosses], width


def lattice_of(*family):
    """A lattice of exactly these lettered intents, which are given shortest first."""
    intents = context_of(*lettered(*family)).rows
    return Lattice(intents, np.ones(len(family), np.int32), inclusion.covers(intents, Job()), 1)


def count(rows, items):
    return sum(items <= row for row in rows)


def concepts(rows, width, support):
    """{intent: count}."""
    intents = {frozenset(range(width))}
    for row in set(rows):
        intents |= {intent & row for intent in intents}
    return {intent: users for intent in intents if (users := count(rows, intent)) >= support}


def edges(intents):
    """(broader, narrower) pairs with nothing between."""
    pairs = set()
    for broader in intents:
        below = [intent for intent in intents if broader < intent]
        pairs |= {(broader, one) for one in below if not any(other < one for other in below)}
    return pairs


def subsets(items):
    return [frozenset(part) for size in range(len(items) + 1) for part in combinations(items, size)]


def premises(rows, width, support):
    """Intents and their minimal generators."""
    counts = {items: count(rows, items) for items in subsets(range(width))}
    return set(concepts(rows, width, support)) | {
        items
        for items, users in counts.items()
        if users >= support and all(counts[items - {item}] > users for item in items)
    }


def rules(rows, width, premises, support, confidence):
    """{(premise, item): (count, premise count)}."""
    found = {}
    for premise in premises:
        users = count(rows, premise)
        for item in set(range(width)) - premise:
            both = count(rows, premise | {item})
            if both >= max(support, 1) and Fraction(both, users) >= confidence:
                found[premise, item] = both, users
    certain = [rule for rule, (both, users) in found.items() if both == users]
    needless = {
        (premise, item)
        for premise, item in certain
        if any(item == same and smaller < premise for smaller, same in certain)
    }
    return {rule: counts for rule, counts in found.items() if rule not in needless}


def recurrences(rows):
    """How many pairs of users meet in each non-empty intersection."""
    return Counter(one & other for one, other in combinations(rows, 2) if one & other)


def partition(counts):
    """{head: the concepts of its lattice}, from {intent: count}."""
    peopled = [intent for intent, users in counts.items() if users]
    heads = [head for head in peopled if not any(head < other for other in peopled)]
    return {head: {intent for intent in peopled if intent <= head} for head in heads}


def offers(counts, history, min_match, min_new):
    """The `patterns` ranking as (item, matches), the history's own items included."""
    found = sorted(
        (-len(intent & history), -users, -count(counts, {item}), item)
        for intent, users in counts.items()
        if users and len(intent & history) >= min_match and len(intent - history) >= min_new
        for item in intent
    )
    best = {}
    for matches, _, _, item in found:
        best.setdefault(item, -matches)
    return list(best.items())


def sets_of(rows):
    """The rows of a `Csr`, which must ascend."""
    lists = [rows.row(row).tolist() for row in range(len(rows))]
    assert all(items == sorted(set(items)) for items in lists)
    return [frozenset(items) for items in lists]


def read_lattice(lattice):
    """({intent: count}, edges) in the oracle's terms, insisting that nothing is listed twice."""
    intents, narrower = sets_of(lattice.intents), lattice.narrower
    pairs = zip(narrower.owners(), narrower.indices, strict=True)
    covers = {(intents[above], intents[below]) for above, below in pairs}
    assert len(set(intents)) == len(narrower) == len(lattice)
    assert len(covers) == len(narrower.indices)
    return dict(zip(intents, lattice.counts.tolist(), strict=True)), covers


def read_rules(library):
    sets, consequents = sets_of(library.premises), library.consequents
    assert len(set(sets)) == len(sets)
    assert all(sets_of(consequents))
    found = {
        (sets[premise], int(item)): (int(both), int(library.premise_counts[premise]))
        for premise, item, both in zip(
            consequents.owners(), consequents.indices, library.counts, strict=True
        )
    }
    assert len(found) == len(library)
    return found
