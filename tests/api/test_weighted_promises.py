"""What `weighted` promises a shop, on a generated one with dates, a catalogue and countries."""

from datetime import date, timedelta

import duckdb
import numpy as np
import pytest

import fcarec
from fcarec.errors import UsageError
from tests.fixtures import database, pairs, write_csv
from tests.support import SHARED, run

RANGES = ["Regency", "Polka", "Woodland", "Retro"]
THINGS = ["teacup", "plate", "bowl", "tray", "jug", "tin", "clock", "apron"]
CASES = SHARED / "cases/imports"


def day(number):
    return (date(2024, 1, 1) + timedelta(int(number))).isoformat()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Each customer keeps to one range, as their country does. Lanterns sell only at the end."""
    folder, rng, lines = tmp_path_factory.mktemp("shop"), np.random.default_rng(0), []
    for user in range(400):
        for order, when in enumerate(np.sort(rng.integers(120, size=4))):
            bought = [f"{RANGES[user % 4]}-{thing}" for thing in rng.choice(THINGS, 2, False)]
            bought += ["lantern"] * bool(when > 95 and rng.random() < 0.6)
            lines += [
                (f"c{user}", item, day(when), f"{user}-{order}", "purchase") for item in bought
            ]
    lines += [("c0", "Retro-clock", day(119), "", "cart")]
    items = [(f"{r}-{t}", f"{r} {t}") for r in RANGES for t in THINGS]
    items += [("lantern", "Paper lantern"), ("fresh", "Regency saucer")]
    people = [(f"c{user}", ["France", "Spain", "Peru", "Chile"][user % 4]) for user in range(404)]
    db = fcarec.open(folder / "shop.duckdb")
    db.import_(
        write_csv(folder / "log.csv", lines, ("customer", "item", "date", "order", "event")),
        items=write_csv(folder / "items.csv", items, ("item", "title")),
        users=write_csv(folder / "people.csv", people, ("user", "country")),
    )
    db.build()
    return db


def ranked(db, *args, **options):
    return db.recommend(*args, method="weighted", **options)


def test_nobody_in_particular_gets_what_sells_now(shop):
    for method in ("auto", "trending"):
        first = shop.recommend(method=method)[0]
        assert first.item == "lantern"
        assert first.reason.endswith("of them in the last 7 days")
    lately = [int(row.reason.split(", ")[1].split()[0]) for row in shop.recommend(n=20)]
    assert lately == sorted(lately, reverse=True)


def test_a_new_item_is_ranked_for_those_who_bought_its_kind(shop):
    fan, other = (ranked(shop, user, allow=["fresh"])[0] for user in ("c4", "c5"))
    assert fan.score > 5 * other.score
    assert (fan.because_attribute, fan.count, fan.premise_count) == ("word=regency", 0, 100)
    assert fan.because_item.startswith("Regency")
    assert fan.reason.endswith("this one is new")


def test_a_user_with_no_history_gets_what_people_like_them_buy(shop):
    rows = [row for row in ranked(shop, "c401", 5) if row.item != "lantern"]
    assert {row.item.split("-")[0] for row in rows} == {"Polka"}
    assert (rows[0].because_attribute, rows[0].premise_count) == ("country=Spain", 100)


def test_the_cart_leads_and_is_never_offered(shop):
    for include_seen in (False, True):
        rows = ranked(shop, "c8", 4, items=["Retro-jug"], include_seen=include_seen)
        assert [row.because_item for row in rows] == ["Retro-jug"] * 4
    assert "Retro-jug" not in [
        r.item for r in ranked(shop, "c3", 0, items="Retro-jug", include_seen=True)
    ]


def test_a_reorder_says_how_often_and_when(shop):
    with duckdb.connect(shop.path, read_only=True) as client:
        query = (
            "SELECT item, count(*), max(time)::DATE FROM events WHERE \"user\" = 'c12' GROUP BY 1"
        )
        bought = {item: rest for item, *rest in client.sql(query).fetchall()}
    rows = ranked(shop, "c12", 0, include_seen=True)
    again = [row for row in rows if row.because_item == row.item]
    assert again
    for row in again:
        times, last = bought[row.item]
        assert row.count == times
        assert row.reason.startswith("Bought once" if times == 1 else f"Bought {times} times")
        assert row.reason.endswith(f"on {last}")


def test_interest_counts_and_does_not_bar_the_item(shop):
    (row,) = ranked(shop, "c0", allow=["Retro-clock"])
    assert row.reason == f"Put in the cart on {day(119)}"
    assert ranked(shop, "c0", allow=["Retro-tin"])[0].because_item == "Retro-clock"


def test_the_reason_is_the_largest_part_cold_or_warm(shop):
    for user in ("c1", "c2", "c402"):
        with fcarec.open(shop.path) as cold:
            rows = ranked(cold, user, 5)
        shop.warm()
        assert rows == ranked(shop, user, 5)
        for row in rows:
            part = shop.explain(user, row.item, method="weighted").parts[0]
            assert (part.count, part.premise_count) == (row.count, row.premise_count)
            assert part.attribute == row.because_attribute
            assert part.lift >= 1


def test_build_reports_in_plain_words_and_check_agrees(shop):
    assert (
        "of 100 returning customers bought something from" in run("info", "--db", shop.path).stdout
    )
    assert shop.check().ok


def test_evaluate_cuts_at_a_date_by_default(shop):
    rows = {row.method: row for row in shop.evaluate(methods=("weighted",), cut=day(108))}
    assert (rows["weighted"].split, rows["weighted"].cut) == ("future", day(108))
    assert rows["weighted"].ndcg > 1.1 * rows["trending"].ndcg
    assert shop.evaluate(methods=("popular",))[0].split == "future"


def test_trending_and_the_future_need_dates(example):
    for ask in (
        lambda: example.recommend(method="trending"),
        lambda: example.evaluate(split="future"),
    ):
        with pytest.raises(UsageError, match="needs dates"):
            ask()


def test_a_pair_that_avoids_each_other_is_no_rule(tmp_path):
    baskets = ["coffee bread"] * 4 + ["coffee cake"] * 12 + ["bread jam"] * 12
    why = database(tmp_path, pairs(baskets), min_support=2).explain(
        None, "bread", items=["coffee"], method="weighted"
    )
    assert [part.premise for part in why.parts] == [()]


@pytest.mark.shared
def test_an_item_known_only_from_the_test_file_is_not_ranked(tmp_path, caplog):
    db = fcarec.open(tmp_path / "train.duckdb")
    db.import_(CASES / "evaluate-train.csv")
    assert {row.ndcg for row in db.evaluate(test=CASES / "evaluate-unknown-item.csv")} == {0}
    with caplog.at_level("INFO", "fcarec"):
        db.evaluate(test=CASES / "evaluate-overlap.csv", methods=("popular",))
    assert "1 test event was also in the database" in caplog.text
