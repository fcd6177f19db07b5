"""`audience` and `due`."""

import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fcarec
from fcarec.arrays import Csr, Events
from fcarec.arrays.events import DAY
from fcarec.errors import UsageError
from fcarec.methods.habits import due_habits
from tests.fixtures import database, pairs, write_csv
from tests.shop.conftest import CATALOGUE, ORDER_COLUMNS, days_ago
from tests.support import run, run_json


def test_an_audience_is_those_with_the_best_scores(shop):
    offered = [row for row in shop.recommend_all(0, method="weighted") if row.item == "p12"]
    best = sorted(offered, key=lambda row: -row.score)[:15]
    rows = shop.audience("Regency teacup green", 15, method="weighted")
    assert [(r.user, r.reason) for r in rows] == [(r.user, r.reason) for r in best]
    assert [row.score for row in rows] == pytest.approx([row.score for row in best])
    assert not {row.user for row in shop.audience("p12", 0)} & set(shop.concept("p12").users)
    again = shop.audience("p12", 5, method="weighted", exclude=rows[:10])
    assert [row.user for row in again] == [row.user for row in rows[10:]]


def test_a_new_products_audience_comes_from_the_catalogue(shop):
    rows = shop.audience("new", 20)
    assert len(rows) == 20 and all(row.because_attribute and row.count == 0 for row in rows)
    assert all(CATALOGUE[row.because_item]["category"] == "Kitchen" for row in rows)


def test_an_item_that_nothing_is_known_of_has_no_audience(tmp_path):
    db = database(tmp_path, pairs(["tea cup"] * 4 + ["bread"] * 4))
    db.import_(items=write_csv(tmp_path / "items.csv", [("new", "Zither")], ("item", "title")))
    db.build()
    assert db.audience("new") == []
    assert len(db.audience("tea")) == 4


@pytest.fixture(scope="module")
def grocer(tmp_path_factory):
    bought = {
        "milk": [33, 26, 26, 19, 12, 5],  # twice on one day
        "coffee": [80, 50, 20],
        "eggs": [42, 32, 22, 12],  # overdue
        "cake": [200, 197, 60],  # irregular
        "nappies": [120, 113, 106, 99],  # given up
        "paint": [270, 190, 110],  # a month late
        "salt": [14, 7],  # too seldom to tell
    }
    lines = [("ann", item, days_ago(d), f"o{d}") for item, days in bought.items() for d in days]
    folder = tmp_path_factory.mktemp("grocer")
    db = fcarec.open(folder / "grocer.duckdb")
    lines.append(("bob", "tea", days_ago(0), "last"))
    db.import_(write_csv(folder / "orders.csv", lines, ORDER_COLUMNS))
    return db


def test_what_is_due(grocer):
    milk, eggs = grocer.due("ann")
    assert (milk.item, milk.last, milk.interval_days) == ("milk", days_ago(5), 7)
    assert (milk.due, eggs.due) == (days_ago(-2), days_ago(2))
    assert milk.reason == "Bought on 5 dates, about every 7 days; last 5 days ago"
    assert [row.item for row in grocer.due("ann", within=1)] == ["eggs"]
    assert [row.item for row in grocer.due("ann", within="2w")] == ["milk", "eggs", "coffee"]
    assert list(grocer.due_all()) == [milk, eggs]
    assert list(grocer.due_all(1)) == [milk]
    assert grocer.due("ann", deny="milk") == grocer.due("ann", exclude=[milk]) == [eggs]
    assert grocer.due("bob") == grocer.due("nobody", allow_unknown=True) == []


def test_nothing_is_due_without_dates(example):
    with pytest.raises(UsageError, match="no dates"):
        example.due_all()


purchases = st.lists(st.integers(0, 40), max_size=12)


@given(st.lists(st.tuples(purchases, purchases), min_size=1, max_size=3), st.integers(0, 9))
def test_habits_follow_the_definition(users, within):
    due = set()
    for user, bought in enumerate(users):
        for item, days in enumerate(map(sorted, map(set, bought))):
            if len(gaps := np.diff(days).tolist()[-8:]) < 2:
                continue
            median = statistics.median(gaps)
            interval = int(median + 0.5)
            spread = statistics.median(abs(gap - median) for gap in gaps)
            is_steady = 10 * spread <= min(len(gaps), 5) * median
            if is_steady and -within <= 40 - days[-1] - interval <= min(1.5 * interval, 28):
                due.add((user, item, len(days), days[-1], interval))
    rows = Csr.from_rows(([0] * len(a) + [1] * len(b) for a, b in users), 2)
    times = np.array([day * DAY + 99.0 for both in users for days in both for day in sorted(days)])
    assert set(zip(*due_habits(Events(rows, times=times), 40, within), strict=True)) == due


def test_the_commands(shop, grocer):
    due = run_json("due", "--all", "--within", "14", "--db", grocer.path)
    assert due == [vars(row) for row in grocer.due_all(within=14)]
    users = run_json("audience", "p12", "-n", 3, "--db", shop.path)
    assert users == [vars(row) for row in shop.audience("p12", 3)]
    similar = run_json("similar", "--all", "--same-order", "-n", 1, "--db", shop.path)
    assert similar == [vars(row) for row in shop.similar_all(1, same_order=True)]


def test_a_file_of_rows_is_as_private_as_its_database(grocer, tmp_path):
    grocer.path.chmod(0o600)
    run("due", "--all", "-o", tmp_path / "due.csv", "--db", grocer.path)
    assert (tmp_path / "due.csv").stat().st_mode & 0o077 == 0
