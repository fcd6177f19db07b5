"""Recommending, fitting and importing, beside implicit, Surprise and DuckDB."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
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
SCRIPTS = Path(__file__).parent / "scripts"

METHOD = """\
Default settings, and every core for both sides. In process, the peer is whichever of implicit's
ALS (64 factors) and cosine item kNN (20 neighbours) is faster at that work; it gives no reasons.
The peers of whole processes are in `benchmarks/scripts/`. Times are medians; the builds and fits
are single runs. A speed-up under 1 is a loss."""


def processes(name: str) -> Iterator[Race]:
    """Leaves the set built at `scratch(name)`, for the races in process."""
    folder, db = scratch(f"{name} als"), scratch(name)
    folder.mkdir()
    everything, most, rest = _as_csv(name)
    als = process(sys.executable, SCRIPTS / "fit_als.py", everything, folder)[0]
    fcarec.open(db).import_(most)
    build = process(*FCAREC, "build", "--db", db)[0]
    update = process(*FCAREC, "update", rest, "--db", db)[0]
    if name != "ml-latest-small":
        yield Race("First `build`, with validation", name, build, "ALS script", als, 1 / 4)
        yield Race("`update` with 1% new ratings", name, update, "ALS script", als, 1)
        yield Race("`update` against `build`", name, update, "our first build", build, 3)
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


def importing(rows: int) -> Race:
    file = generated.long_tailed(scratch("clean.csv"), rows, rows // 150, 20_000)
    target = scratch("clean") / "new.duckdb"

    def afresh(*command: object) -> tuple[float, float]:
        shutil.rmtree(target.parent, ignore_errors=True)
        target.parent.mkdir()
        return process(*command, target)

    ours, theirs = process_seconds(
        lambda: afresh(*FCAREC, "import", file, "--db"),
        lambda: afresh(sys.executable, SCRIPTS / "load_csv.py", file),
        repeats=3,
    )
    return Race("`import`", f"{rows // 10**6}M generated rows", ours, "DuckDB load", theirs, 1 / 3)


def _as_csv(name: str) -> list[Path]:
    """All the ratings, and a random 99% and 1% of them."""
    frame = imported(name).snapshot().store.duck.sql("FROM ratings ORDER BY ALL").df()
    frame = frame.dropna(axis="columns", how="all")
    late = np.random.default_rng(0).random(len(frame)) < 0.01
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
    found = [race for name in names or SETS for race in (*processes(name), *in_process(name))]
    if not names or SETS[0] in names:
        found.append(neighbours(SETS[0]))
    if not names:
        found += [importing(1_000_000), importing(10_000_000)]
    return f"{METHOD}\n\n{results(found)}"


if __name__ == "__main__":
    print(report(*sys.argv[1:]))
