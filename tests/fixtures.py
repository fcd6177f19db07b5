"""Small databases, made through the Python API."""

import csv
import random

import fcarec


def write_csv(path, rows, header=("user", "item", "rating", "timestamp")):
    rows = list(rows)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header[: len(rows[0])], *rows])
    return path


def database(folder, rows, name="test", **build):
    """Import rows of (user, item[, rating[, time]]), and build if any setting is given."""
    db = fcarec.open(folder / f"{name}.duckdb")
    db.import_(write_csv(folder / f"{name}.csv", rows))
    if build:
        db.build(**build)
    return db


def pairs(baskets):
    return [(f"u{user}", item) for user, basket in enumerate(baskets) for item in basket.split()]


def tastes(users=300, seed=0, first=0):
    """Generated ratings: each user mostly rates one of four groups of fifteen items."""
    chance = random.Random(seed)
    rows = []
    for user in range(first, first + users):
        own = range(user % 4 * 15, user % 4 * 15 + 15)
        items = {*chance.sample(own, 9), *chance.sample(range(60), 3)}
        for item in sorted(items):
            rating = chance.randint(3, 5) if item in own else chance.randint(1, 3)
            rows.append((f"u{user}", f"i{item}", rating, 1_600_000_000 + chance.randrange(10**7)))
    return rows


def model_of(db):
    """All that a build decides, in the user's own ids."""
    users = [user.user for user in db.users(0)]
    with_ids = db.snapshot().store.duck.sql
    return {
        "concepts": with_ids("FROM concepts ORDER BY id").fetchall(),
        "edges": with_ids("FROM edges ORDER BY ALL").fetchall(),
        "rules": db.rules(0),
        "weights": with_ids("FROM weights ORDER BY ALL").fetchall(),
        "lists": [db.recommend(user, 5) for user in users],
    }
