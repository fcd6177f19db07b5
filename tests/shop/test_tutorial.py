"""The shop tutorial is run as written, and its files hold what it says."""

import csv
import shutil
from collections import Counter

import pytest

from tests.support import DATA
from tests.test_docs import blocks, follow

PAGE = "docs/tutorial-shop.md"


@pytest.mark.shared
def test_the_shop_tutorial(tmp_path, monkeypatch):
    def rows(name):
        with (tmp_path / name).open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    shutil.copy(DATA / "online-retail.csv.gz", tmp_path)
    monkeypatch.chdir(tmp_path)
    exec(*blocks(PAGE, "python"), {})
    printed = follow(PAGE, tmp_path)
    assert "ROSES REGENCY TEACUP" in printed and "for margin" in printed

    products = {row["StockCode"]: row for row in rows("catalogue.csv")}
    sent = [(row["user"], products[row["item"]]) for row in rows("week1.csv")]
    assert set(Counter(user for user, _ in sent).values()) == {5}
    assert all(int(product["stock"]) and float(product["price"]) < 10 for _, product in sent)
    categories = Counter((user, p["category"]) for user, p in sent if p["category"])
    assert max(categories.values()) == 2 and "CHRISTMAS" not in {name for _, name in categories}
    first, second = ({(r["user"], r["item"]) for r in rows(f"week{n}.csv")} for n in (1, 2))
    assert len(second) == len(first) and not first & second
    assert "REGENCY" in next(r["title"] for r in rows("similar.csv") if r["for_item"] == "NEW1")
    audience = rows("campaign.csv")
    assert (
        len({row["user"] for row in audience}) == 500 and "teacup" in audience[0]["reason"].lower()
    )
    assert {row["name"] for row in rows("collectors.csv")} == {"HERB MARKER"}
    assert len(rows("reminders.csv")) > 100
    assert "REGENCY" in (tmp_path / "report.html").read_text(encoding="utf-8").upper()
