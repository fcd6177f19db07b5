"""Lattice and rules beside pyfim, caspailleur and mlxtend: `python -m benchmarks.mining`."""

import statistics
import sys
from collections.abc import Callable, Iterator, Sized
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from time import process_time

import fim
import numpy as np
import pandas as pd
from bitarray.util import zeros
from caspailleur.order import sort_intents_inclusion
from mlxtend.frequent_patterns import apriori, association_rules, fpgrowth

from benchmarks import harness
from fcarec.arrays import Csr, Lattice, RuleLibrary
from fcarec.jobs import Job
from fcarec.lattice import closed, rule_library
from fcarec.lattice.context import Context
from fcarec.model.settings import MAX_CONCEPTS, MAX_CONCEPTS_BY_HAND, MAX_RULES_BY_HAND

SPARSE = "generated baskets"
LATTICES = [
    ("ml-latest-small", 55),
    ("ml-latest-small", 46),
    ("groceries", 2),
    ("mushroom", 1),
    ("chess", 1598),
    ("chess", 1400),
    ("retail", 10),
    ("retail", 5),
    (SPARSE, 50),
    (SPARSE, 10),
]
SMALL_LATTICES = [("ml-latest-small", 100), ("groceries", 10)]  # caspailleur is quadratic
RULES = [
    ("ml-latest-small", 70, "0.3"),
    ("ml-latest-small", 70, "0.8"),
    ("groceries", 10, "0.3"),
    ("groceries", 5, "0.8"),
]
MILLION = ("chess", 1350)

MINERS = {
    "fpgrowth": fim.fpgrowth,
    "eclat": fim.eclat,
    "eclat, bit vectors": partial(fim.eclat, algo="b"),
}

MINE_ALONE = """
import sys, numpy as np
from fcarec.arrays import Csr
from fcarec.jobs import Job
from fcarec.lattice import closed, context
indptr, indices = np.load(sys.argv[1]).values()
rows = Csr(indptr, indices, int(indices.max()) + 1)
closed.mine(context.Context(rows), int(sys.argv[2]), int(sys.argv[3]), Job())
"""


@cache
def crosses(name: str) -> Csr:
    return sparse_baskets() if name == SPARSE else harness.events(name).crosses()


def sparse_baskets(count: int = 100_000, items: int = 1_000, patterns: int = 2_000) -> Csr:
    """Each basket is a few short patterns, with a fifth of their items missing."""
    chance = np.random.default_rng(0)
    sets = [chance.choice(items, chance.poisson(3) + 1, replace=False) for _ in range(patterns)]
    weights = chance.exponential(size=patterns)
    owners = np.repeat(np.arange(count), chance.poisson(2, count) + 1)
    drawn = Csr.from_rows(sets, items).take(
        chance.choice(patterns, len(owners), p=weights / weights.sum())
    )
    cells = owners[drawn.owners()] * items + drawn.indices
    cells = np.unique(cells[chance.random(len(cells)) < 0.8])
    return Csr.from_sizes(np.bincount(cells // items), cells % items, items)


@cache
def baskets(name: str) -> list[list[int]]:
    return [row.tolist() for row in np.split(crosses(name).indices, crosses(name).indptr[1:-1])]


def fresh(name: str) -> Context:
    """A context that has cached nothing from an earlier run."""
    rows = crosses(name)
    return Context(Csr(rows.indptr, rows.indices, rows.width))


def our_lattice(name: str, support: int) -> Lattice:
    return closed.mine(fresh(name), support, MAX_CONCEPTS_BY_HAND, Job())


def our_rules(name: str, support: int, confidence: str) -> RuleLibrary:
    lattice, least = our_lattice(name, support), Fraction(confidence)
    return rule_library.mine(fresh(name), lattice, least, MAX_RULES_BY_HAND, False, Job())


def pyfim(name: str, support: int, **options: object) -> dict[str, Callable[[], list[object]]]:
    """Its algorithms for a task. Bit vectors miss most rules, and do not suit sparse data."""
    with_bits = options["target"] == "c" and name not in ("retail", SPARSE)
    return {
        label: partial(miner, baskets(name), supp=-support, report="a", **options)
        for label, miner in MINERS.items()
        if with_bits or "bit" not in label
    }


def once(peer: Callable[[], Sized]) -> tuple[float, int]:
    """The processor time of one run, and the size of its result."""
    start = process_time()
    size = len(peer())
    return process_time() - start, size


def race(
    ours: Callable[[], object], peers: dict[str, Callable[[], object]]
) -> tuple[float, float, str]:
    """Our time, and the time and the name of the fastest peer."""
    own, *others = harness.seconds(ours, *peers.values(), repeats=3)
    return own, *min(zip(others, peers, strict=True))


def caspailleur_edges(name: str, support: int) -> int:
    found = [(), *(items for items, _ in pyfim(name, support, target="c")["fpgrowth"]())]
    used = {item: place for place, item in enumerate({i for items in found for i in items})}
    intents = [zeros(len(used)) for _ in found]
    for intent, items in zip(intents, sorted(found, key=len), strict=True):
        intent[[used[item] for item in items]] = 1
    intents.sort(key=lambda intent: (intent.count(), list(intent.search(1))))
    return sum(covers.count() for covers in sort_intents_inclusion(intents))


def lattices() -> Iterator[str]:
    rows, ratios = [], []
    for name, support in LATTICES:
        lattice, peers = our_lattice(name, support), pyfim(name, support, target="c")
        trials = {label: once(peer) for label, peer in peers.items()}
        assert all(len(lattice) - size in (0, 1) for _, size in trials.values())  # less the top
        least, _ = min(trials.values())
        peers = {label: peers[label] for label, (time, _) in trials.items() if time < 1.5 * least}
        ours, theirs, miner = race(partial(our_lattice, name, support), peers)
        ratios.append(theirs / ours)
        sizes = (f"{n:,}" for n in (support, len(lattice), len(lattice.narrower.indices)))
        times = harness.duration(ours), f"{harness.duration(theirs)} ({miner})"
        rows.append([name, *sizes, *times, f"{ratios[-1]:.1f}x"])
    yield (
        f"Concepts and their cover edges on {Job().threads} threads, beside the fastest of pyfim's"
        " algorithms listing the concepts alone, on the one thread that it can use. Both start from"
        f" rows in memory. The geometric mean is {statistics.geometric_mean(ratios):.1f}x."
    )
    yield harness.table(["Data", "Support", "Concepts", "Edges", "fcarec", "pyfim", "Speed"], rows)


def edges() -> Iterator[str]:
    rows = []
    for case in SMALL_LATTICES:
        count = len(our_lattice(*case).narrower.indices)
        assert count == caspailleur_edges(*case)
        ours, theirs, _ = race(partial(our_lattice, *case), {"": partial(caspailleur_edges, *case)})
        times = map(harness.duration, (ours, theirs))
        rows.append([*case, f"{count:,}", *times, f"{theirs / ours:.0f}x"])
    yield "The same work on both sides: pyfim lists the concepts and caspailleur links them."
    yield harness.table(["Data", "Support", "Edges", "fcarec", "Peers", "Speed"], rows)


def memory() -> str:
    name, support = MILLION
    lattice, path = our_lattice(name, support), harness.scratch("crosses.npz")
    np.savez(path, crosses(name).indptr, crosses(name).indices)
    command = sys.executable, "-c", MINE_ALONE, path, support, MAX_CONCEPTS_BY_HAND
    return (
        f"A process that mines {len(lattice):,} concepts with {len(lattice.narrower.indices):,}"
        f" edges ({name} at {support:,}) peaks at {harness.process(*command)[1]:.2f} GB."
    )


def awkward() -> Iterator[str]:
    chance, rows = np.random.default_rng(0), []
    shapes = {
        f"One basket of {size:,} items": ([range(size), [0, 1], [1, 2], [size]], None)
        for size in (30_000, 60_000)
    }
    for size in 1_500, 3_000:
        shapes[f"{size:,} nested rows"] = [np.arange(row + 1) for row in range(size)], None
    heavy = [np.sort(chance.permutation(10_000)[:5_000]) for _ in range(30)]
    shapes["30 users with 5,000 items each, refusing a support of 2"] = heavy, 2
    for name, (table, support) in shapes.items():
        made = Csr.from_rows(table, 1 + max(row[-1] for row in table))
        budget = MAX_CONCEPTS if support is None else MAX_CONCEPTS_BY_HAND

        def mine(made: Csr = made, support: int | None = support, budget: int = budget) -> None:
            with suppress(closed.OverrunError):
                closed.mine(Context(made), support, budget, Job())

        (seconds,) = harness.seconds(mine, repeats=1)
        rows.append([name, f"{len(made.indices):,}", harness.duration(seconds)])
    yield "Awkward generated shapes, with the search for a support."
    yield harness.table(["Shape", "Crosses", "Time"], rows)


def mlxtend(name: str, support: int, confidence: str) -> dict[str, Callable[[], Sized]]:
    rows = crosses(name)
    table = np.zeros((len(rows), rows.width), np.bool_)
    table[rows.owners(), rows.indices] = True
    frame, share = pd.DataFrame(table), (support - 0.5) / len(rows)

    def rules(miner: Callable[..., pd.DataFrame]) -> Sized:
        return association_rules(miner(frame, share), len(rows), min_threshold=float(confidence))

    miners = {"fpgrowth": fpgrowth, "apriori": partial(apriori, low_memory=True)}
    return {label: partial(rules, miner) for label, miner in miners.items()}


def rules() -> Iterator[str]:
    rows = []
    for case in RULES:
        name, support, confidence = case
        # Mode "o" applies the support to the whole rule, as ours does, and not to its premise.
        peers = pyfim(name, support, target="r", conf=100 * float(confidence), mode="o")
        row = [*case, f"{len(our_rules(*case)):,}", f"{len(peers['fpgrowth']()):,}"]
        ours, theirs, _ = race(partial(our_rules, *case), peers)
        slow, _ = min(map(once, mlxtend(*case).values()))
        times = (f"{harness.duration(time)} ({time / ours:.1f}x)" for time in (theirs, slow))
        rows.append([*row, harness.duration(ours), *times])
    yield (
        "The rule library, with the time to mine its lattice, beside each peer's fastest miner."
        " pyfim lists the single-item rules of every frequent premise, and mlxtend also those with"
        " several items on the right; fcarec leaves out premises that add nothing. pyfim's bit"
        " vectors are not raced, as they return only a few of the rules."
    )
    headings = ["Data", "Support", "Confidence", "Rules", "pyfim's rules"]
    yield harness.table([*headings, "fcarec", "pyfim", "mlxtend"], rows)


def report() -> str:
    return "\n\n".join([*lattices(), memory(), *awkward(), *edges(), *rules()])


if __name__ == "__main__":
    print(report())
