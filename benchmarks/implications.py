"""The canonical basis beside caspailleur: `python -m benchmarks.implications`."""

import multiprocessing
import time

import fim
import numpy as np
from caspailleur.implication_bases import (
    iter_proper_premises_via_keys,
    list_pseudo_intents_via_keys,
)
from caspailleur.io import isets2bas
from caspailleur.mine_equivalence_classes import list_keys
from caspailleur.order import topological_sorting

from benchmarks import harness
from fcarec.arrays import Csr
from fcarec.jobs import Job
from fcarec.lattice import implications
from fcarec.lattice.context import Context
from fcarec.model.settings import MAX_IMPLICATIONS

PATIENCE_SECONDS = 30
GENERATED = [(30, 15), (40, 16), (40, 18), (150, 30)]  # objects and attributes, three tenths full


def tables() -> dict[str, np.ndarray]:
    found = {
        f"generated, {rows} by {width}": np.random.default_rng(0).random((rows, width)) < 0.3
        for rows, width in GENERATED
    }
    return found | {"mushroom": harness.events("mushroom").crosses().matrix().toarray() > 0}


def ours(table: np.ndarray) -> set[frozenset[int]]:
    context = Context(Csr.from_sizes(table.sum(axis=1), table.nonzero()[1], table.shape[1]))
    premises = implications.mine(context, 0, MAX_IMPLICATIONS, Job()).premises
    return {frozenset(premises.row(row).tolist()) for row in range(len(premises))}


def caspailleur(table: np.ndarray) -> tuple[float, set[frozenset[int]]]:
    """The steps of its `mine_implications`, whose own miner fails on today's scikit-learn."""
    start, width = time.perf_counter(), table.shape[1]
    baskets = [np.flatnonzero(row).tolist() for row in table]
    found = {frozenset(items) for items, _ in fim.fpgrowth(baskets, target="c", supp=-1)}
    found |= {frozenset(np.flatnonzero(table.all(axis=0)).tolist()), frozenset(range(width))}
    intents, _ = topological_sorting(list(isets2bas(found, width)))
    proper = iter_proper_premises_via_keys(intents, list_keys(intents))
    ordered = sorted(proper, key=lambda premise: (premise[1], premise[0].count()))
    basis = list_pseudo_intents_via_keys(ordered, intents)
    return time.perf_counter() - start, {frozenset(premise.search(1)) for premise, _ in basis}


def report() -> str:
    rows = []
    for name, table in tables().items():
        found = ours(table)
        (own,) = harness.seconds(lambda table=table: ours(table), repeats=3)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            try:
                theirs, due = pool.apply_async(caspailleur, [table]).get(PATIENCE_SECONDS)
            except multiprocessing.TimeoutError:
                peer = [f"over {PATIENCE_SECONDS} s", "", ""]
            else:
                peer = [harness.duration(theirs), f"{theirs / own:,.0f}x", f"{len(due):,}"]
        rows.append([name, f"{len(found):,}", harness.duration(own), *peer])
    headings = ["Data", "Implications", "fcarec", "caspailleur", "Speed", "Its implications"]
    text = (
        "The whole canonical basis, from a table in memory. pyfim lists the intents for"
        " caspailleur, whose basis may hold some premises that are not pseudo-intents."
    )
    return f"{text}\n\n{harness.table(headings, rows)}"


if __name__ == "__main__":
    print(report())
