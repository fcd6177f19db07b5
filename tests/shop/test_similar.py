import math
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcarec.arrays import Csr, Events
from fcarec.arrays.attributes import Attributes
from fcarec.errors import UsageError
from fcarec.methods.base import Query
from fcarec.methods.similar import Baskets, Similar
from tests.fixtures import database, pairs, write_csv
from tests.shop.conftest import ORDER_COLUMNS, SECRETS, order_lines

ITEMS = 7


def by_definition(baskets, terms, a, b):
    holders = {item: sum(item in basket for basket in baskets) for item in (a, b)}
    both = sum({a, b} <= basket for basket in baskets)
    expected = holders[a] * holders[b] / len(baskets)
    is_counted = min(holders.values()) >= 3 and both >= max(2, expected)
    surprise = 0
    if is_counted:
        surprise = (both * math.log(both / expected) - both + expected) * (1 - 1 / both) ** 2

    def weight(some):
        return sum(math.log((ITEMS + 1) / sum(t in own for own in terms)) ** 2 for t in some)

    shared = weight(terms[a] & terms[b])
    likeness = shared and shared / math.sqrt(weight(terms[a]) * weight(terms[b]))
    return surprise * (1 + 2 * likeness) + 3 * likeness if is_counted or likeness else None


@given(
    st.lists(st.sets(st.integers(0, ITEMS - 1)), min_size=1, max_size=14),
    st.lists(st.sets(st.integers(0, 3), max_size=2), min_size=ITEMS, max_size=ITEMS),
    st.integers(1, ITEMS),
)
def test_scores_follow_the_definition(baskets, terms, n):
    rows, everything = Csr.from_rows(map(sorted, baskets), ITEMS), np.arange(ITEMS, dtype=np.int32)
    labelled = Attributes([("tag", str(t)) for t in range(4)], Csr.from_rows(map(sorted, terms), 4))
    users = np.arange(len(rows), dtype=np.int32)
    method = Similar(Baskets(rows, users), rows.column_counts(), labelled)
    alone = Events(Csr.from_rows(everything[:, None], ITEMS))
    ranking = method.rank(Query(alone, everything, everything != 0, n))
    for a, (items, scores) in enumerate(zip(ranking.items, ranking.scores, strict=True)):
        due = {b: by_definition(baskets, terms, a, b) for b in range(1, ITEMS) if b != a}
        best = sorted((score for score in due.values() if score is not None), reverse=True)[:n]
        assert [due[b] for b in items[items >= 0]] == pytest.approx(best)
        assert scores[items >= 0] == pytest.approx(best)


def test_neither_a_coincidence_nor_a_bestseller_leads(tmp_path):
    baskets = ["tea cup milk"] * 4 + ["tea milk oboe", "cup milk"] + ["milk bread"] * 12 + ["salt"]
    rows = database(tmp_path, pairs(baskets)).similar("tea")
    assert [(row.item, row.count, row.premise_count) for row in rows] == [
        ("cup", 4, 5),
        ("milk", 5, 5),
    ]
    assert rows[0].reason.startswith("4 of the 5 ")


def test_an_item_without_enough_buyers_goes_by_the_catalogue(shop):
    rows = shop.similar("new", 5)
    assert all(row.title.startswith("Regency teacup") and row.count == 0 for row in rows)
    assert "Kitchen" in rows[0].reason and rows[0].because_attribute == "category=Kitchen"
    assert not [row for row in shop.similar("rare", 0) if row.item in SECRETS]


@pytest.mark.parametrize("same_order", [False, True])
def test_every_items_list_has_true_counts(shop, same_order):
    baskets = defaultdict(set)
    for user, item, _, order in order_lines():
        baskets[order if same_order else user].add(item)
    rows = list(shop.similar_all(3, same_order=same_order))
    assert [r for r in rows if r.for_item == "p7"] == shop.similar("p7", 3, same_order=same_order)
    counted = [row for row in rows if row.count]
    assert len(counted) > 100
    for row in counted:
        held = [basket for basket in baskets.values() if row.for_item in basket]
        assert (row.count, row.premise_count) == (sum(row.item in b for b in held), len(held))
        assert ("orders" in row.reason) == same_order


def test_one_customers_weekly_order_is_not_bought_together(tmp_path, shelves):
    lines = [("ann", i, f"2024-01-0{day}", day) for day in range(1, 9) for i in ("gin", "lime")]
    for day, items in enumerate(["gin tonic"] * 3 + ["lime"] * 2 + ["bread"] * 9, 1):
        lines += [(f"u{day}", item, "2024-02-01", 1) for item in items.split()]
    db = type(shelves)(tmp_path / "bar.duckdb")
    db.import_(write_csv(tmp_path / "bar.csv", lines, ORDER_COLUMNS))
    assert [(row.item, row.count) for row in db.similar("gin", same_order=True)] == [("tonic", 3)]
    with pytest.raises(UsageError, match="order ids"):
        shelves.similar("i1", same_order=True)
