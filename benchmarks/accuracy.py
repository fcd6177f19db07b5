"""Accuracy beside EASE, ALS and item kNN: `python -m benchmarks.accuracy [SET...]`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import harness, peers
from fcarec.arrays import Codes, Csr, Events
from fcarec.evaluation import comparison, splits
from fcarec.evaluation.metrics import Outcome, margin, ranked
from fcarec.evaluation.splits import Split
from fcarec.jobs import Job
from fcarec.methods.training import Training
from fcarec.model.evaluation import EvaluationOptions, SplitName
from fcarec.model.settings import BuildSettings

PEERS = {
    "EASE": peers.EASE,
    "ALS": peers.ALS,
    "Cosine kNN": peers.COSINE_KNN,
    "BM25 kNN": peers.BM25_KNN,
}
UNTIMED = ("ml-latest-small", "goodbooks", "groceries", "online-retail", "online-retail-baskets")
TIMED = ("ml-latest-small", "movietweetings")
TUNING_USERS = 5_000

METHOD = """\
nDCG@10 of `auto` at its defaults. Each peer is tuned on a slice of the training part, cut as
the test part was, and then fitted to the whole training part; fcarec validates on that part by
itself. "All" counts every held-out item as a hit, and "liked" only those rated at or above
their user's mean. The lead is over the best peer, with a paired 95% interval. online-retail is
by customer, and online-retail-baskets by invoice.

No item attributes or titles are used here. `weighted` was developed on validation slices of these
same sets, so expect a smaller lead on new data."""


def events(name: str, timed: bool) -> Events:
    if name == "online-retail-baskets":
        return _baskets(harness.events("online-retail"))
    found = harness.events(name)
    return found if timed else Events(found.newest.rows, found.newest.ratings)


def _baskets(purchases: Events) -> Events:
    invoices = pd.Series(purchases.rows.indices).groupby(purchases.orders)
    return Events(Csr.from_rows((np.unique(items) for _, items in invoices), purchases.rows.width))


def hold_out(source: Events, name: SplitName, seed: int = 0) -> Split:
    return comparison.hold_out(source, EvaluationOptions(name, seed=seed))


def our_lists(split: Split, n: int) -> dict[str, Codes]:
    suite = harness.trained(split.train).suite
    names = {"Popular": "popular", "fcarec": "auto"}
    return {label: ranked(suite.method(name), split, n, Job()) for label, name in names.items()}


def peer_lists(split: Split, name: SplitName) -> dict[str, Codes]:
    validation = hold_out(split.train, name, seed=1).sample(TUNING_USERS, np.random.default_rng(1))
    ridge = peers.EASE.tuned(validation, 10)
    lists = {}
    for label, peer in PEERS.items():
        scorer = peer.fit(split.train, ridge if peer is peers.EASE else peer.tuned(validation, 10))
        lists[label] = peers.top(scorer, split, 10)
        if isinstance(scorer, peers.Ease) and name == "latest":
            faded = replace(scorer, half_life=_half_life(validation, ridge))
            lists["EASE, faded"] = peers.top(faded, split, 10)
    return lists


def _half_life(validation: Split, ridge: float) -> float:
    ease = peers.Ease.fit(validation.train, ridge)
    fading = peers.Peer(lambda _, steps: replace(ease, half_life=steps), (0.5, 1, 2, 4, 8, 16, 64))
    return float(fading.tuned(validation, 10))


def rows(label: str, split: Split, lists: dict[str, Codes]) -> Iterator[dict[str, str]]:
    for liked in (False, True) if split.held_out.ratings is not None else (False,):
        targets = split.targets(liked)
        ndcg = {who: Outcome(ours, targets).ndcg[targets.sizes > 0] for who, ours in lists.items()}
        best = max((ndcg[peer] for peer in PEERS), key=np.mean)
        lead = (ndcg["fcarec"] - best) / best.mean()
        yield (
            {"Data": label, "Hits": "liked" if liked else "all"}
            | {who: f"{values.mean():.4f}" for who, values in ndcg.items()}
            | {"Lead": f"{lead.mean():+.1%} ± {margin(lead):.1%}"}
        )


def ranking_table(name: SplitName, sets: list[str]) -> str:
    found: list[dict[str, str]] = []
    for label in sets:
        split = hold_out(events(label, timed=name == "latest"), name)
        found += rows(label, split, peer_lists(split, name) | our_lists(split, 10))
    return harness.table(list(found[0]), [list(row.values()) for row in found])


def gowalla_table(_: list[str]) -> str:
    train, test = (_gowalla(part) for part in ("train", "test"))
    split = splits.against(train, test)
    found = [["LightGCN, as published", "0.1830", "0.1554"]]
    for who, lists in our_lists(split, 20).items():
        outcome = Outcome(lists, split.targets(liked=False))
        found.append([who, f"{outcome.recall.mean():.4f}", f"{outcome.ndcg.mean():.4f}"])
    return harness.table(["Model", "Recall@20", "nDCG@20"], found)


def _gowalla(part: str) -> Events:
    pairs = pd.read_csv(harness.DATA / f"gowalla/{part}.csv.gz").sort_values(["user", "item"])
    users, places = 29_858, 40_981
    return Events(Csr.from_sizes(np.bincount(pairs.user, minlength=users), pairs.item, places))


def neighbours_table(sets: list[str]) -> str:
    split = hold_out(events(sets[0], timed=False), "random")
    options = EvaluationOptions(methods=("neighbours", "popular"))
    like = Training(split.train, BuildSettings(), Job())
    ours, popular = comparison.compare(split, "random", like, options, Job())
    knn, held_out = peers.surprise_knn(split.train), split.held_out
    pairs = zip(split.users[held_out.rows.owners()], held_out.rows.indices, strict=True)
    errors = np.array([knn.predict(*pair).est for pair in pairs]) - held_out.ratings
    rmse, mae = np.sqrt(np.mean(errors**2)), np.abs(errors).mean()
    found = [
        ["`neighbours`", f"{ours.rmse:.4f}", f"{ours.mae:.4f}", f"{ours.ndcg:.4f}"],
        ["Surprise's KNNWithMeans", f"{rmse:.4f}", f"{mae:.4f}", ""],
        ["`popular`", "", "", f"{popular.ndcg:.4f}"],
    ]
    return harness.table(["Model", "RMSE", "MAE", "nDCG@10"], found)


SECTIONS: harness.Tables = {
    "Without times, a random fifth held out": (UNTIMED, partial(ranking_table, "random")),
    "With times, each user's last 5 held out": (TIMED, partial(ranking_table, "latest")),
    "Gowalla's standard split": (("gowalla",), gowalla_table),
    "Predicted ratings on ml-latest-small": (("ml-latest-small",), neighbours_table),
}


if __name__ == "__main__":
    print(f"{METHOD}\n\n{harness.sections(SECTIONS, sys.argv[1:])}")
