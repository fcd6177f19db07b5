import random
from datetime import date, timedelta

import pytest

import fcarec
from tests.fixtures import write_csv

RANGES = ["Lunch bag", "Regency teacup", "Garden gnome", "Advent candle"]
CATEGORIES = ["Bags", "Kitchen", "Garden", "Christmas"]
COLOURS = ["red", "blue", "green", "pink", "ivory", "black", "grey", "gold", "mint", "plum"]
ORDER_COLUMNS = ("customer", "product", "date", "order_id")
TODAY = date(2024, 6, 30)

# Generated: four ranges of ten colours, a product with no sales, and one with a single buyer.
CATALOGUE = {
    f"p{i}": {
        "title": f"{RANGES[i // 10]} {COLOURS[i % 10]}",
        "category": CATEGORIES[i // 10],
        "price": f"{1.5 + i % 7 * 1.75:.2f}",
        "stock": str(i % 5 * 3),
        "margin": str(i * 7 % 40),
        "tags": "gift|small" if i % 2 else "gift",
    }
    for i in range(40)
}
CATALOGUE["new"] = CATALOGUE["p11"] | {"title": "Regency teacup roses"}
CATALOGUE["rare"] = CATALOGUE["p21"] | {"title": "Oboe reed", "category": "", "tags": ""}
SECRETS = ["p3", "p17", "p25", "p38"]


def customer(number):
    return f"customer{number}@example.org"


def days_ago(days):
    return (TODAY - timedelta(days)).isoformat()


def order_lines():
    chance, lines = random.Random(0), []
    for number in range(120):
        own = range(number % 4 * 10, number % 4 * 10 + 10)
        for order in range(2):
            day, items = chance.randrange(90), {*chance.sample(own, 3), chance.randrange(40)}
            lines += [
                (customer(number), f"p{i}", days_ago(day), f"{number}-{order}") for i in items
            ]
    return lines + [("loner@example.org", i, days_ago(0), "lone") for i in ["rare", *SECRETS]]


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    """Tests must not write to it."""
    folder = tmp_path_factory.mktemp("shop")
    rows = [(item, *cells.values()) for item, cells in CATALOGUE.items()]
    db = fcarec.open(folder / "shop.duckdb")
    db.import_(
        write_csv(folder / "orders.csv", order_lines(), ORDER_COLUMNS),
        items=write_csv(folder / "catalogue.csv", rows, ("product", *CATALOGUE["p0"])),
    )
    db.build(min_support=1, min_confidence=0.5)
    return db
