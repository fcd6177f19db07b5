"""The awkward files of ../shared/cases, each with the result that its README gives."""

import pytest

from fcarec.errors import InputError
from tests.support import SHARED

pytestmark = pytest.mark.shared

CASES = SHARED / "cases" / "imports"
LOG = {"user_column": 1, "item_column": 2, "event_column": 4, "time_column": 5}
COUNTS = [
    ("headerless-event-log.csv", LOG, {"added": 1, "interest": 5}),
    ("product-type.csv", {}, {"added": 4, "returns": 0}),
    ("guest-zero.csv", {}, {"users": 1, "without_customer": 4}),
    ("nan-padded-baskets.csv", {}, {"items": 4, "ratings": 12}),
    ("titled.basket", {"skip_lines": 1}, {"users": 3}),
    ("shopify-empty-columns.csv", {}, {"kind": "baskets", "users": 3, "items": 3, "ratings": 5}),
    ("square-items.csv", {"by": "invoice"}, {"users": 3, "items": 3, "ratings": 5, "returns": 1}),
]


@pytest.mark.parametrize(("name", "options", "expected"), COUNTS, ids=[row[0] for row in COUNTS])
def test_counts(place, name, options, expected):
    report = place.db.import_(CASES / name, dry_run=True, **options)
    assert {field: getattr(report, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("titled.basket", "--skip-lines 1"),
        ("baskets.arff", "ARFF"),
        ("spmf-item-names.txt", "SPMF"),
        ("netflix-blocks.txt", "Netflix"),
        ("../no-header.csv", "--layout ratings"),
        ("../bad-rows.csv", "line 3: .*\n  line 4: "),
    ],
)
def test_refusals(place, name, message):
    with pytest.raises(InputError, match=message):
        place.db.import_(CASES / name)


def test_two_ids(place):
    place.db.import_(CASES / "two-ids.csv", user_column="email", item_column="product_name")
    again = place.db.update(CASES / "two-ids.csv").imported
    assert (again.added, again.replaced, again.users, again.items) == (0, 0, 2, 2)


def test_views_carts_and_purchases(place):
    place.db.import_(CASES / "view-cart-purchase.csv")
    assert place.baskets() == {"51": ["702"], "53": ["703"]}
    assert sorted(kind for (kind,) in place.events("kind")) == [
        *["cart"] * 2,
        *["purchase"] * 2,
        *["view"] * 4,
    ]


def test_returned_later(place):
    place.db.import_(CASES / "returned-later.csv")
    assert place.baskets() == {"11": ["tea"]}


def test_cancelled_in_a_later_file(place):
    place.db.import_(CASES / "order-paid.csv")
    place.db.import_(CASES / "order-cancelled.csv")
    assert place.baskets() == {"12": ["a"]}


def test_a_forgotten_customer_stays_out(place):
    place.db.import_(CASES / "engraved.csv")
    place.db.forget(users="11")
    assert place.db.import_(CASES / "engraved.csv").forgotten == 2
    assert place.baskets() == {"12": ["T"]}
    assert b"engraved" not in place.db.path.read_bytes()


def test_contact_details(place):
    place.db.import_(users=CASES / "contact-details.csv")
    assert place.attributes("user") == [("11", "country", "France"), ("12", "country", "France")]


def test_minus_one(place):
    place.db.import_(CASES / "minus-one-watched.csv")
    assert place.sql("SELECT count(rating), count(*), min(rating) FROM ratings") == [(10, 14, 6)]


def test_quoted_baskets(place):
    place.db.import_(CASES / "quoted-baskets.csv")
    counts = dict(place.sql("SELECT id, count FROM items"))
    assert counts == {"tea": 2, "jam": 3, "rye bread": 2, "oats": 1}


def test_an_empty_row_counts_in_support_and_lift(place):
    assert place.db.import_(CASES / "onehot-empty-row.csv", layout="matrix").users == 5
    place.db.build(min_support=1)
    query = "SELECT support, round(lift, 3) FROM rules WHERE premise = ['tea'] AND item = 'jam'"
    assert place.sql(query) == [(0.4, 1.111)]


def test_woocommerce(place):
    place.db.import_(CASES / "woocommerce-orders.csv")
    sold = place.sql("SELECT item, count(*), sum(quantity) FROM events GROUP BY ALL ORDER BY ALL")
    assert sold == [("Cap", 2, 2), ("Hoodie", 3, 4)]


def test_atomic_files(place):
    place.db.import_(CASES / "atomic.inter", items=CASES / "atomic.item")
    assert place.titles()["11"] == "Night Ferry"
    assert [row[0] for row in place.attributes("item") if row[1:] == ("class", "Comedy")] == [
        "10",
        "12",
    ]


def test_instacart(place):
    report = place.db.import_(CASES / "instacart-lines.csv", orders=CASES / "instacart-orders.csv")
    assert report.users == 3
    steps = place.events('DISTINCT "user", "order", step, time')
    assert steps == [
        ("1", "3", 1, None),
        ("1", "4", 2, None),
        ("2", "1", 1, None),
        ("3", "2", 1, None),
    ]


def test_twitters_dates(place):
    place.db.import_(CASES / "twitter-style-date.csv")
    assert set(place.times()) == {"2017-10-17 16:40:11"}


def test_movielens_100k(place):
    cases = CASES.parent
    place.db.import_(cases / "u.data", items=cases / "u.item", users=cases / "u.user")
    assert place.titles()["2"] == "Café d'été (1994)"
    assert {name for _, name, _ in place.attributes("user")} == {"age", "gender", "occupation"}


def test_the_newest_rating_and_a_spreadsheets_values(place):
    place.db.import_(CASES.parent / "rerated.csv")
    assert ("u1", "a", 5) in place.ratings()
    place.db.import_(CASES.parent / "spreadsheet.csv", replace=True)
    rated = place.events('"user", item, rating, time::DATE::VARCHAR')
    assert ("Ana", "Café crème", 4.5, "2026-03-31") in rated


def test_the_only_rule_of_confidence_one(place):
    place.db.import_(CASES.parent / "confidence-one.basket")
    place.db.build(min_support="50%", min_confidence=1)
    assert place.sql("SELECT premise, item FROM rules") == [(["lamp"], "bulb")]


@pytest.mark.parametrize(("name", "count"), [("long-basket.basket", 4), ("one-object.cxt", 2)])
def test_concepts_at_support_zero(place, name, count):
    place.db.import_(CASES.parent / name)
    assert place.db.build(min_support=0).concepts == count
