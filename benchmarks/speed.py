"""Recommending and fitting, beside implicit and Surprise."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

import fcarec
from benchmarks import generated
from benchmarks.harness import (
    FCAREC,
    imported,
    process,
    process_seconds,
    scratch,
    seconds,
)
from benchmarks.races import Race, results

SETS = ["ml-latest-small", "goodbooks", "gowalla"]
DENSE = "dense, with times"
BUILDS = {
    SETS[0]: None,
    "goodbooks": 1 / 1.5,
    "gowalla": 1 / 1.5,
    DENSE: 0.5,
    "complete-journey": 0.5,
}
SCRIPTS = Path(__file__).parent / "scripts"

METHOD = """\
Default settings, and every core for both sides. In process, the peer is whichever of implicit's
ALS (64 factors) and cosine item kNN (20 neighbours) is faster at that work; it gives no reasons.
The peers of whole processes are in `benchmarks/scripts/`. Times are medians. Neither side has
titles or attributes. The dense set is generated: 4,000 users, 3,500 items and 600,000 ratings.
A speed-up under 1 is a loss."""


def fitting(name: str, target: float | None) -> Iterator[Race]:
    """Leaves the set built at `scratch(name)`, for the other races."""
    folder, db, unbuilt = scratch(f"{name} als"), scratch(name), scratch(f"{name} unbuilt")
    folder.mkdir()
    everything, most, rest = _as_csv(name)
    fcarec.open(unbuilt).import_(most)

    def first_build() -> tuple[float, float]:
        shutil.copy(unbuilt, db)
        return process(*FCAREC, "build", "--db", db)

    als, build, update = process_seconds(
        lambda: process(sys.executable, SCRIPTS / "fit_als.py", everything, folder),
        first_build,
        lambda: process(*FCAREC, "update", rest, "--db", db),
        repeats=3,
    )
    yield Race("First `build`, with validation", name, build, "ALS script", als, target)
    yield Race("`update` with 1% new", name, update, "ALS script", als, target and 1 / 0.75)


def one_command(name: str) -> Iterator[Race]:
    folder, db = scratch(f"{name} als"), scratch(name)
    ours, theirs = process_seconds(
        lambda: process(*FCAREC, "recommend", "42", "--db", db),
        lambda: process(sys.executable, SCRIPTS / "recommend_als.py", folder, "42"),
        repeats=7,
    )
    yield Race("`recommend USER`, whole process", name, ours, "ALS script", theirs, 1 / 1.5)


def in_process(name: str) -> Iterator[Race]:
    from implicit.als import AlternatingLeastSquares
    from implicit.nearest_neighbours import CosineRecommender
    from threadpoolctl import threadpool_limits

    db = fcarec.open(scratch(name))
    db.warm()
    ids, matrix = db.snapshot().users.ids, csr_matrix(db.snapshot().events.crosses().matrix())
    matrix.indices, matrix.indptr = matrix.indices.astype("i4"), matrix.indptr.astype("i4")
    with threadpool_limits(1, "blas"):
        peers = {"ALS": AlternatingLeastSquares(64, random_state=0), "kNN": CosineRecommender(20)}
        rows = {"ALS": matrix, "kNN": matrix.astype(np.float64)}
        for peer, model in peers.items():
            model.fit(rows[peer], show_progress=False)
    everyone = np.arange(len(ids))
    ours, with_reasons, *theirs = seconds(
        lambda: list(db.rank_all(10)),
        lambda: sum(1 for _ in db.recommend_all(10)),
        *(lambda p=peer: peers[p].recommend(everyone, rows[p], N=10) for peer in peers),
        repeats=3,
    )
    best, peer = min(zip(theirs, peers, strict=True))
    yield Race("Top 10 for all users", name, ours, f"implicit {peer}", best, 2)
    yield Race("The same, with reasons", name, with_reasons, f"implicit {peer}", best, 0)

    sample = np.random.default_rng(0).choice(len(ids), 300, replace=False).tolist()
    ours = _median(lambda user: db.recommend(ids[user], 10), sample)
    best, peer = min(
        (_median(lambda u, p=peer: peers[p].recommend(u, rows[p][u], N=10), sample), peer)
        for peer in peers
    )
    yield Race("Top 10 for one user, with reasons", name, ours, f"implicit {peer}", best, 1 / 2)


def neighbours(name: str) -> Race:
    from surprise import Dataset, KNNWithMeans, Reader

    db = fcarec.open(scratch(name))
    frame = db.snapshot().store.duck.sql('SELECT "user", item, rating FROM ratings').df()
    known = Dataset.load_from_df(frame, Reader(rating_scale=(0.5, 5))).build_full_trainset()
    peer = KNNWithMeans(k=40, sim_options={"name": "pearson"}, verbose=False).fit(known)
    items, users = set(frame["item"]), db.snapshot().users.ids[::20]
    unseen = {user: items - {row.item for row in db.history(user)} for user in users}
    theirs = _median(lambda u: sorted(peer.predict(u, i).est for i in unseen[u])[-10:], users)
    ours = _median(lambda user: db.recommend(user, 10, method="neighbours"), users)
    return Race("`neighbours` top 10 for one user", name, ours, "Surprise user kNN", theirs, 50)


def _as_csv(name: str) -> list[Path]:
    """All the events, and 99% and 1% of them: the newest, or without times a random share."""
    if name == DENSE:
        frame = pd.read_csv(generated.dense(scratch("dense.csv")))
    else:
        query = 'SELECT "user", item, rating, time, "order" FROM events ORDER BY ALL'
        frame = imported(name).snapshot().store.duck.sql(query).df()
    frame = frame.dropna(axis="columns", how="all").sample(frac=1, random_state=0)
    frame = frame.sort_values("time", kind="stable") if "time" in frame else frame
    late = np.arange(len(frame)) >= 0.99 * len(frame)
    paths = [scratch(f"{name} {part}.csv") for part in ("all", "most", "rest")]
    for path, part in zip(paths, (frame, frame[~late], frame[late]), strict=True):
        part.to_csv(path, index=False)
    return paths


def _median(ask: Callable[..., object], arguments: Sequence[object]) -> float:
    times = []
    for argument in arguments:
        start = time.perf_counter()
        ask(argument)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(*names: str) -> str:
    found = [race for name in names or BUILDS for race in fitting(name, BUILDS[name])]
    for name in (name for name in names or SETS if name in SETS):
        found += [*one_command(name), *in_process(name)]
    if not names or SETS[0] in names:
        found.append(neighbours(SETS[0]))
    return f"{METHOD}\n\n{results(found)}"


if __name__ == "__main__":
    print(report(*sys.argv[1:]))
