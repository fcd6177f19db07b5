"""A return is never a purchase, however it is marked and whenever it comes."""

import pytest

from tests.importing.support import Place

SIGNS = {
    "status": (
        ["", "paid", "Partially refunded", "not returned", "Return denied", "returning", "avoid"],
        ["wc-refunded", "Fully Refunded", "Order cancelled", "CANCELED", "Returned: not liked"],
    ),
    "total": (["4.5", "0", "-", "$4.50"], ["-4.5", "-$4.50", "(4.50)", "-1.200,50 €"]),
    "cancelled_at": (["", "no", "0"], ["2024-01-02", "yes"]),
}
HEADER = "order,customer,product,date,status\n"
FIRST = "1,Ana,tea,2024-01-01,paid\n"
LATER = "2,Ana,tea,2024-01-02,{0}\n3,Bo,mug,2024-01-03,{0}\n"


@pytest.mark.parametrize("heading", SIGNS)
def test_signs_of_a_return_count_without_any_other_mark_of_a_shop(place, heading):
    sold, returned = SIGNS[heading]
    rows = "".join(f'u;i{at};"{sign}"\n' for at, sign in enumerate(sold + returned))
    assert place.take(f"user;item;{heading}\n{rows}").returns == len(returned)
    assert place.baskets() == {"u": [f"i{at}" for at in range(len(sold))]}


def test_a_rating_of_a_returned_item_stands(place):
    place.take("user,item,rating,status\nu,a,1,returned\n")
    assert place.ratings() == [("u", "a", 1)]


def test_a_status_on_the_first_line_holds_for_the_order(place):
    header = "Name,Email,Financial Status,Lineitem name\n"
    place.take(header + "#1,a,paid,Mug\n#1,,,Tea\n#2,b,refunded,Mug\n#2,,,Pot\n")
    assert place.baskets() == {"a": ["Mug", "Tea"]}


def test_where_no_status_means_sold_a_return_is_one_lines(place):
    place.take("order,customer,item,status\n1,a,Mug,\n2,b,Mug,returned\n2,b,Pot,\n")
    assert place.baskets() == {"a": ["Mug"], "b": ["Pot"]}


def test_an_order_that_is_cancelled_later_ends_as_in_a_fresh_import(place):
    before = place.file(HEADER + FIRST + LATER.format("paid"), "before.csv")
    after = place.file(HEADER + FIRST + LATER.format("cancelled"), "after.csv")
    place.db.import_(before)
    place.db.build()
    report = place.db.import_(after)
    assert (report.removed, report.users, report.items, report.ratings) == (2, 1, 1, 1)
    assert place.sql("SELECT value FROM settings WHERE name = 'removed_in'") == [("2",)]
    assert place.db.recommend("Bo")  # the stale model still answers
    version = place.db.version()
    assert place.db.import_(before, after).returns == 4
    assert place.db.version() == version

    place.db.update()
    assert place.db.check().ok
    fresh = Place(after.parent / "fresh")
    fresh.take(after.read_text())
    for table in ("coded_events", "users", "items"):
        assert place.sql(f"FROM {table}") == fresh.sql(f"FROM {table}")


def test_a_ledger_that_has_both_the_sale_and_its_refund_loses_the_sale(place):
    place.take(HEADER + FIRST)
    assert place.take(HEADER + FIRST + FIRST.replace("paid", "refund")).removed == 1
    assert place.baskets() == {}


def test_with_nothing_to_match_by_the_report_says_that_the_purchase_stays(place):
    place.take("customer,item,status\nAna,tea,paid\n")
    report = place.take("customer,item,status\nAna,tea,cancelled\n")
    assert place.baskets() == {"Ana": ["tea"]}
    assert any("--replace" in note for note in report.files[0].notes)


@pytest.mark.parametrize(
    "text",
    [
        "member,book,borrowed,returned\nu,a,2024-01-01,2024-01-09\n",
        "transaction,member,book,returned\n1,u,a,2024-01-09\n",
        "order,customer,item,type\n1,u,a,Void\n",
        "user,item,returned\nu,a,2024-01-09\n",
        "member,book,due,status\nu,a,2024-01-20,Returned\n",
        "order,customer,item,status\n1,u,a,Return requested\n",
        "order,customer,item,type\n1,u,a,Refund forms\n",
        "customer,item,total\nu,a,20.00\nu,a,-2.00\n",
        "customer,item,qty\nu,a,2\nu,a,0\nu,a,(1)\n",
    ],
)
def test_nothing_else_takes_a_purchase_back(place, text):
    assert place.rehearse(text).ratings == 1


def test_a_column_returned_that_is_mostly_set_is_asked_about(place):
    text = "order,customer,item,returned\n1,u,a,2024-01-09\n2,u,b,2024-01-09\n3,u,c,\n"
    assert "--status-column none" in place.refusal(text)
    assert place.rehearse(text, status_column="none").ratings == 3
    assert place.take(text, status_column="returned").ratings == 1
    assert place.take(text).ratings == 1


@pytest.mark.parametrize(
    ("headings", "kept", "undone"),
    [
        ("order_status,item_status", "Shipped,Shipped", "Shipped,Cancelled"),
        ("state", "complete", "canceled"),
        ("refunded", "false", "true"),
        ("qty_refunded", "1.0000", "2.0000"),
        ("returned_quantity", "", "-2"),
    ],
)
def test_other_signs_of_a_line_that_was_taken_back(place, headings, kept, undone):
    place.take(f"order,customer,item,qty,{headings}\n1,a,Tea,2,{kept}\n1,a,Mug,2,{undone}\n")
    assert place.baskets() == {"a": ["Tea"]}


def test_an_amount_refunded_and_a_state_of_residence_are_no_signs(place):
    report = place.rehearse("order,customer,item,refunded,state\n1,a,Tea,1.50,Ohio\n")
    assert (report.added, [*report.files[0].columns]) == (1, ["user", "item", "order"])
