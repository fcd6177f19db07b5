"""The pattern-lattice paper's experiments: `python -m benchmarks.jester`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

import fcarec
from benchmarks import harness
from fcarec.arrays import Codes, Csr, Events, Floats
from fcarec.jobs import Job
from fcarec.lattice import pairwise
from fcarec.methods.base import Query, Ranking
from fcarec.methods.training import Training
from fcarec.model.options import RecommendOptions
from fcarec.model.settings import BuildSettings

TRAINING_USERS, TEST_SETS, SET_SIZE = 10_000, 4, 250
QUERY_SIZES = (5, 10, 15)
CONCEPTS = 10_500  # as in the paper
PRECISION = 0.97
METHODS = ("patterns", "confidence", "weighted", "rules", "popular")
SETTINGS = BuildSettings(concepts="pairwise", max_concepts=CONCEPTS)

METHOD = """\
Jester: 10,000 users, drawn at random, build 10,500 pairwise concepts. Four sets of 250 others \
each give their first 5, 10 or 15 rated jokes as the query, and the rest as targets. Precision is \
hits / recommended and recall is hits / targets, over all queries together. Each method has one \
setting: that of the highest recall with 97% precision at every query size, when 1,000 of the \
training users query a model of the other 9,000. The paper reports 97% and 65%, and 2 s a query."""


@dataclass(frozen=True)
class Setting:
    """Options of `recommend`."""

    method: str
    n: int = 100
    min_score: float | None = None
    min_match: int | None = None
    min_new: int | None = None

    def __str__(self) -> str:
        given = {name: value for name, value in vars(self).items() if value is not None}
        options = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in given.items())
        return f"`{options.replace('--n ', '-n ')}`"


def settings_of(method: str) -> list[Setting]:
    """A `patterns` score is a number of matches, so its lists are cut by length instead."""
    if method == "patterns":
        grid = product((1, 3, 5), (1, 20, 40), range(1, 96))
        return [Setting(method, n, None, match, new) for match, new, n in grid]
    return [Setting(method, min_score=step / 200) for step in range(201)]


class Trial:
    """Users who are new to a model, each with a query of every size."""

    def __init__(self, model: Training, jokes: list[Codes]) -> None:
        width = model.context.items
        self.queries = [own[:size] for size in QUERY_SIZES for own in jokes]
        targets = [own[size:] for size in QUERY_SIZES for own in jokes]
        self._model, self._query = model, _query(self.queries, width, n=width)
        self._targets = Csr.from_rows(map(np.sort, targets), width)
        self._ranked: dict[object, tuple[Ranking, Any]] = {}

    def counts(self, setting: Setting) -> Codes:
        """Hits, recommendations and targets, by query size and user."""
        key = setting.method, setting.min_match, setting.min_new
        if key not in self._ranked:
            options = RecommendOptions(
                setting.method, min_match=setting.min_match, min_new=setting.min_new
            )
            query = replace(self._query, options=options)
            ranking = self._model.suite.method(setting.method).rank(query)
            owners = np.arange(len(self.queries), dtype=np.int32)[:, None]
            self._ranked[key] = ranking, self._targets.holds(owners, ranking.items)
        ranking, hits = self._ranked[key]
        given = ranking.items >= 0
        given[:, setting.n :] = False
        if setting.min_score is not None:
            given &= ranking.scores >= setting.min_score
        counts = np.stack([(hits & given).sum(axis=1), given.sum(axis=1), self._targets.sizes])
        return counts.reshape(3, len(QUERY_SIZES), -1)

    def best(self, method: str, precision: float) -> Setting | None:
        """The setting of the highest recall that has this precision at every query size."""
        hits = {}
        for setting in settings_of(method):
            found, given, _ = self.counts(setting).sum(axis=2)
            if (found >= precision * np.maximum(given, 1)).all():
                hits[setting] = found.sum()
        return max(hits, key=hits.__getitem__, default=None)


def _query(histories: list[Codes], width: int, n: int) -> Query:
    events = Events(Csr.from_rows(map(np.sort, histories), width))
    return Query(events, np.full(len(histories), -1, np.int32), np.ones(width, np.bool_), n)


def _rates(counts: Codes) -> Floats:
    hits, given, targets = counts.reshape(3, -1).sum(axis=1)
    return np.array([hits / max(given, 1), hits / targets])


def _shown(counts: Codes) -> str:
    return " / ".join(f"{rate:.1%}" for rate in _rates(counts))


def _accuracy(chosen: dict[str, Setting | None], test: Trial) -> str:
    rows = []
    for method, setting in chosen.items():
        if setting is None:
            rows.append([f"`{method}`: no setting is precise enough", *["-"] * 5])
            continue
        counts = test.counts(setting)
        sets = np.array([_rates(part) for part in np.split(counts, TEST_SETS, axis=2)])
        spread = " / ".join(f"{rates.min():.1%} to {rates.max():.1%}" for rates in sets.T)
        rows.append([setting, _shown(counts), *map(_shown, counts.swapaxes(0, 1)), spread])
    sizes = [f"{size} jokes" for size in QUERY_SIZES]
    return harness.table(["Setting", "Precision / recall", *sizes, "Over the four sets"], rows)


def _curve(tuning: Trial, test: Trial) -> str:
    rows = []
    for aim in (0.75, 0.85, 0.9, 0.93, 0.95, 0.97, 0.98, 0.99):
        settings = [tuning.best(method, aim) for method in METHODS]
        rows.append([f"{aim:.0%}", *(_shown(test.counts(s)) if s else "-" for s in settings)])
    return harness.table(["Precision aimed at", *(f"`{method}`" for method in METHODS)], rows)


def _speed(model: Training, chosen: list[Setting], test: Trial, ids: list[str]) -> str:
    """Generation on the arrays, and queries with their reasons through the Python API."""
    rows, generate = model.recent.rows, partial(pairwise.mine, model.context, None, CONCEPTS)
    (generation,), lattice = harness.seconds(lambda: generate(Job()), repeats=3), generate(Job())
    lines = [
        ["Concepts and edges from all 50M pairs", harness.duration(generation)],
        ["Distinct patterns", f"{lattice.patterns:,}"],
        [
            "Fewer held by early pruning",
            f"{lattice.saved:,} ({lattice.saved / lattice.patterns:.0%})",
        ],
    ]
    db = fcarec.open(harness.scratch("jester-training.duckdb"))
    columns = rows.owners(), np.array(ids)[rows.indices], model.recent.ratings
    db.import_(pd.DataFrame(dict(zip(("user", "item", "rating"), columns, strict=True))))
    db.build(concepts="pairwise", max_concepts=CONCEPTS)
    baskets = [[ids[joke] for joke in query] for query in test.queries[::10]]
    for setting in chosen:
        (total,) = harness.seconds(
            lambda s=setting: [db.recommend(items=basket, **vars(s)) for basket in baskets]
        )
        lines.append([f"A `{setting.method}` query", harness.duration(total / len(baskets))])
    return harness.table(["Work", "Figure"], lines)


def jester() -> Iterator[str]:
    events, ids = harness.events("jester"), harness.imported("jester").snapshot().items.ids
    column = np.array([int(joke) for joke in ids])  # codes are in text order, unlike the jokes
    users = np.random.default_rng(0).permutation(len(events))
    training, unseen = np.split(users[: TRAINING_USERS + TEST_SETS * SET_SIZE], [TRAINING_USERS])

    def trial(known: Codes, asking: Codes) -> tuple[Training, Trial]:
        model = Training(events.take(known), SETTINGS, Job())
        rated = map(events.rows.row, asking)
        return model, Trial(model, [jokes[np.argsort(column[jokes])] for jokes in rated])

    _, tuning = trial(training[len(unseen) :], training[: len(unseen)])
    model, test = trial(training, unseen)
    chosen = {method: tuning.best(method, PRECISION) for method in METHODS}
    found = [setting for setting in chosen.values() if setting]
    best = max(found, key=lambda setting: _rates(tuning.counts(setting))[1])
    yield f"{METHOD} The best method on the training users is `{best.method}`."
    yield _accuracy(chosen, test)
    yield "The precision-recall curve, each point's setting chosen in the same way:"
    yield _curve(tuning, test)
    yield _speed(model, [s for s in found if s.method in ("patterns", best.method)], test, ids)


def movielens() -> Iterator[str]:
    events, random = harness.events("ml-latest-small"), np.random.default_rng(0)
    shares, methods = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5), ("patterns", "confidence", "popular")
    totals = np.zeros((len(shares), len(methods), 2))
    folds = np.array_split(random.permutation(len(events)), 5)
    for unseen in folds:
        known = events.take(np.setdiff1d(np.arange(len(events)), unseen))
        suite = Training(known, BuildSettings(concepts="pairwise"), Job()).suite
        rated = events.rows.take(unseen)
        films = [random.permutation(rated.row(user)) for user in range(len(rated))]
        for (row, share), (column, method) in product(enumerate(shares), enumerate(methods)):
            given = [own[: max(round(share * len(own)), 1)] for own in films]
            lists = suite.method(method).rank(_query(given, rated.width, n=10)).items
            hits = rated.holds(np.arange(len(lists), dtype=np.int32)[:, None], lists)
            totals[row, column] += hits.sum(), (lists >= 0).sum()
    yield (
        "ml-latest-small: precision of the top 10 as the query grows. Each fifth of the users in"
        " turn queries the pairwise concepts of the others with a random share of their ratings."
    )
    precisions = totals[..., 0] / totals[..., 1]
    rows = [[f"{s:.0%}", *map("{:.1%}".format, p)] for s, p in zip(shares, precisions, strict=True)]
    yield harness.table(["Query", *(f"`{method}`" for method in methods)], rows)


def report() -> str:
    return "\n\n".join([*jester(), *movielens()])


if __name__ == "__main__":
    print(report())
