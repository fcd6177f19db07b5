"""Generated data: long-tailed ratings with taste structure, and some awkward shapes."""

from pathlib import Path

import duckdb
import numpy as np

_TASTES = 200


def long_tailed(path: Path, ratings: int, users: int, items: int, seed: int = 0) -> Path:
    """Each user draws 70% of their items from three tastes, and the rest by Zipf popularity."""
    chance = np.random.default_rng(seed)
    activity = chance.lognormal(0, 1.1, users)
    drawn = int(ratings * 1.6)  # repeats are dropped below
    user = chance.choice(users, drawn, p=activity / activity.sum())
    taste = chance.integers(0, _TASTES, (users, 3))[user, chance.integers(0, 3, drawn)]
    in_taste = chance.random(drawn) < 0.7
    tasteful = _zipf(chance, items // _TASTES, drawn) * _TASTES + taste
    item = np.where(in_taste, tasteful, _zipf(chance, items, drawn))
    _, first = np.unique(user * items + item, return_index=True)
    kept = np.sort(first)[:ratings]
    stars = np.clip(np.round(chance.normal(3 + in_taste[kept], 0.9)), 1, 5).astype(np.int8)
    times = 1_400_000_000 + chance.integers(0, 300_000_000, len(kept))
    return _saved(path, user=user[kept], item=item[kept], rating=stars, timestamp=times)


def dense(path: Path, users: int = 4_000, items: int = 3_500, ratings: int = 600_000) -> Path:
    """Long histories over three years. Each user wanders through the items, near their last."""
    chance = np.random.default_rng(0)
    activity = chance.lognormal(0, 0.9, users)
    user = np.sort(chance.choice(users, 2 * ratings, p=activity / activity.sum()))
    wandered = np.cumsum(chance.integers(-40, 41, len(user))) % items
    item = np.where(chance.random(len(user)) < 0.5, wandered, _zipf(chance, items, len(user)))
    firsts = np.unique(user * items + item, return_index=True)[1]
    kept = np.sort(chance.permutation(firsts)[:ratings])
    time = 1_400_000_000 + chance.integers(0, 100_000_000, len(kept))
    time = time[np.lexsort((time, user[kept]))]
    stars = chance.integers(1, 6, len(kept))
    return _saved(path, user=user[kept], item=item[kept], rating=stars, time=time)


def tiny_baskets(path: Path, baskets: int = 1_000_000) -> Path:
    chance = np.random.default_rng(0)
    user = np.repeat(np.arange(baskets), chance.integers(1, 5, baskets))
    near = _zipf(chance, 5_000, baskets)[user] + _zipf(chance, 50, len(user))
    return _saved(path, user=user, item=near)


def few_heavy_users(path: Path, users: int = 30, each: int = 5_000) -> Path:
    chance = np.random.default_rng(0)
    item = np.concatenate([chance.permutation(2 * each)[:each] for _ in range(users)])
    return _saved(path, user=np.repeat(np.arange(users), each), item=item)


def one_has_everything(path: Path, users: int = 20_000, items: int = 100_000) -> Path:
    chance = np.random.default_rng(0)
    user = np.concatenate([np.full(items, users), np.repeat(np.arange(1, users), 20)])
    item = np.concatenate([np.arange(items), _zipf(chance, items, len(user) - items)])
    return _saved(path, user=user, item=item)


def _zipf(chance: np.random.Generator, size: int, draws: int) -> np.ndarray:
    weights = 1 / (np.arange(size) + 10)
    return chance.choice(size, draws, p=weights / weights.sum())


def _saved(path: Path, **columns: np.ndarray) -> Path:
    with duckdb.connect() as connection:
        connection.execute("SET enable_progress_bar = false").fetchall()
        connection.register("generated", columns)
        connection.table("generated").write_csv(str(path))
    return path
