"""Filters, details, exclusions, caps, variety and boosts, against the whole plain list."""

import csv
import json
from collections import Counter

import duckdb
import pytest

from fcarec.errors import UnknownError
from fcarec.model.recommendations import Recommendation
from fcarec.writers.tables import write_rows
from tests.fixtures import write_csv
from tests.shop.conftest import CATALOGUE, customer
from tests.support import run

USER = customer(4)
SOME_USERS = [customer(number) for number in range(0, 120, 11)]


def items_of(rows):
    return [row.item for row in rows]


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("price<5", lambda cells: float(cells["price"]) < 5),
        ("price <= 5.00", lambda cells: float(cells["price"]) <= 5),
        ("price>=£10.25", lambda cells: float(cells["price"]) >= 10.25),
        ("price=5", lambda cells: float(cells["price"]) == 5),
        ("Stock>0", lambda cells: cells["stock"] != "0"),
        ("category!=christmas", lambda cells: cells["category"] != "Christmas"),
        ("tags=small", lambda cells: "small" in cells["tags"]),
        ("tags!=small", lambda cells: "small" not in cells["tags"]),
        (["price>3", "price<7"], lambda cells: 3 < float(cells["price"]) < 7),
        (["category!=Bags", "category!=Garden"], lambda c: c["category"] not in ("Bags", "Garden")),
        (["category=Bags", "Category=Garden"], lambda c: c["category"] in ("Bags", "Garden")),
        ("category=Opera", lambda cells: False),
        ("price>1000", lambda cells: False),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_where(shop, where, holds):
    everything = items_of(shop.recommend(USER, 0))
    due = [item for item in everything if holds(CATALOGUE[item])]
    assert items_of(shop.recommend(USER, 0, where=where)) == due


@pytest.mark.parametrize("option", ["where", "show", "max_per", "boost"])
def test_an_unknown_column_is_an_error_even_for_an_empty_list(shop, option):
    with pytest.raises(UnknownError, match="colour"):
        shop.recommend_all(allow=[], **{option: "colour" if option == "show" else "colour=2"})


def test_an_item_that_the_feed_omits_is_not_in_stock(shop, tmp_path):
    (copy := tmp_path / "copy.duckdb").write_bytes(shop.path.read_bytes())
    db = type(shop)(copy)
    db.import_(items=write_csv(tmp_path / "feed.csv", [("p1", 2), ("p2", 0)], ("product", "stock")))
    for where in ("stock>0", "stock!=0"):
        assert items_of(db.recommend(where=where, method="popular")) == ["p1"]


def test_details_are_an_object_in_json_and_columns_elsewhere(shop, tmp_path):
    rows = list(shop.recommend_all(2, show=["price", "category"]))
    assert all(row.details["price"] == CATALOGUE[row.item]["price"] for row in rows)
    for suffix in ("json", "csv", "parquet"):
        streamed = shop.recommend_all(2, show=["price", "category"])
        assert write_rows(streamed, Recommendation, tmp_path / f"a.{suffix}") == len(rows)
    assert json.loads((tmp_path / "a.json").read_text()) == [vars(row) for row in rows]
    due = [(row.item, row.score, row.details["price"]) for row in rows]
    with (tmp_path / "a.csv").open() as file:
        assert [(r["item"], float(r["score"]), r["price"]) for r in csv.DictReader(file)] == due
    table = duckdb.read_parquet(str(tmp_path / "a.parquet"))
    assert table.select("item, score, price").fetchall() == due
    assert "details" not in table.columns


@pytest.mark.parametrize("suffix", ["csv", "json", "parquet"])
def test_last_weeks_output_is_excluded(shop, tmp_path, suffix):
    write_rows(shop.recommend_all(3), Recommendation, sent := tmp_path / f"sent.{suffix}")
    due = [(row.user, row.item) for row in shop.recommend_all(6) if row.rank > 3]
    assert [(row.user, row.item) for row in shop.recommend_all(3, exclude_file=sent)] == due


def test_a_long_exclusion_still_leaves_a_full_list(shop):
    everything = shop.recommend(USER, 0)
    excluded = [*everything[:25], (customer(5), everything[25].item), ("gone", "p1")]
    assert items_of(shop.recommend(USER, 2, exclude=excluded)) == items_of(everything[25:27])


@pytest.mark.parametrize("method", ["auto", "confidence"])
@pytest.mark.parametrize(("most", "n"), [(1, 3), (1, 10), (2, 7)])
def test_max_per_takes_the_best_that_fit(shop, method, most, n):
    options = {"method": method, "max_per": {"category": most}}
    everyone = list(shop.recommend_all(n, **options))
    for user in SOME_USERS:
        taken, due = Counter(), []
        for item in items_of(shop.recommend(user, 0, method=method)):
            taken[category := CATALOGUE[item]["category"] or item] += 1
            due += [item] * (taken[category] <= most)
        rows = shop.recommend(user, n, **options)
        assert items_of(rows) == due[:n]
        assert rows == [row for row in everyone if row.user == user]


def test_variety_spaces_out_alike_titles(shop):
    def most_alike(rows):
        return max(Counter(row.title.rpartition(" ")[0] for row in rows).values())

    plain, varied = shop.recommend(items="p0"), shop.recommend(items="p0", variety=True)
    assert most_alike(plain[:5]) >= 4
    assert (most_alike(varied[:5]), len(varied)) == (2, 10)
    assert varied[:2] == plain[:2]
    assert most_alike(shop.similar("p0", 5, variety=True)) == 2


def test_variety_never_shortens_a_list(shop):
    only_bags = {"items": "p0", "where": "category=Bags", "n": 6}
    assert shop.recommend(**only_bags, variety=True) == shop.recommend(**only_bags)
    assert len(shop.recommend(USER, 0, variety=True)) == len(shop.recommend(USER, 0))


def _by_margin(cells):
    margins = [int(each["margin"]) for each in CATALOGUE.values()]
    lower = sum(margin < int(cells["margin"]) for margin in margins)
    return 1 + 4 * lower / (len(margins) - 1)


@pytest.mark.parametrize(
    ("boost", "factor"),
    [
        ("category=Garden", lambda cells: 1.5 if cells["category"] == "Garden" else 1),
        ("category=Garden:900", lambda cells: 900 if cells["category"] == "Garden" else 1),
        ({"price<5": 0.1}, lambda cells: 0.1 if float(cells["price"]) < 5 else 1),
        (["margin:5", "stock>5:2"], lambda c: _by_margin(c) * (2 if int(c["stock"]) > 5 else 1)),
    ],
    ids=["plain", "huge", "down", "two"],
)
def test_a_boost_gives_the_best_by_boosted_score(shop, boost, factor):
    everyone = list(shop.recommend_all(3, method="weighted", boost=boost))
    for user in SOME_USERS:
        plain = shop.recommend(user, 0, method="weighted")
        due = sorted((row.score * factor(CATALOGUE[row.item]) for row in plain), reverse=True)
        rows = shop.recommend(user, 3, method="weighted", boost=boost)
        assert [row.score for row in rows] == pytest.approx(due[:3])
        assert rows == [row for row in everyone if row.user == user]
        why = shop.explain(user, rows[0].item, method="weighted", boost=boost)
        assert (why.score, why.reason) == (pytest.approx(rows[0].score), rows[0].reason)
        own = sum(part.contribution for part in why.parts if not part.note.startswith("boost"))
        assert own * factor(CATALOGUE[why.item]) == pytest.approx(why.score)


def test_the_newsletter_is_one_command(shop, tmp_path):
    sent = write_csv(tmp_path / "sent.csv", [(USER, shop.recommend(USER)[0].item)])
    shaping = ["--where", "stock>0", "--max-per", "category=2", "--variety", "--boost", "margin"]
    options = [*shaping, "--show", "price", "--exclude-file", sent, "--db", shop.path]
    printed = run("recommend", "--all", "-n", 4, *options, "--format", "csv").stdout
    same = {"where": "stock>0", "max_per": "category=2", "variety": True, "boost": "margin"}
    due = shop.recommend_all(4, show="price", exclude_file=sent, **same)
    assert [(r["user"], r["item"], r["price"]) for r in csv.DictReader(printed.splitlines())] == [
        (row.user, row.item, row.details["price"]) for row in due
    ]
    table = run("recommend", "nobody", "--allow-unknown", "--show", "price", "--db", shop.path)
    assert "price" in table.stdout and "'nobody'" in table.stderr
