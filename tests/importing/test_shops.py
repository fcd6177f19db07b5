"""Order lines from a shop, and files of titles and attributes."""

import pytest

from fcarec.errors import InputError

EXPORT = """InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country
1,A,RED MUG ,6,2010-12-01 08:26,2.55,17850.0,France
1,A,RED MUG,6,2010-12-01 08:26,2.55,17850.0,France
2,A,damaged?,1,2010-12-02 08:26,2.55,17850.0,France
2,B,"TOWEL, BLUE",1,2010-12-02 08:26,1.00,17850.0,France
C3,C,LAMP,1,2010-12-03 08:26,9.00,12001.0,Spain
4,C,LAMP,-1,2010-12-03 09:26,9.00,12001.0,Spain
5,D,BULB,2,2010-12-04 08:26,0.50,,Spain
"""


def test_by_customer(place):
    report = place.take(EXPORT)
    counts = (report.added, report.replaced, report.returns, report.without_customer)
    assert (report.kind, counts) == ("purchases", (2, 2, 2, 1))
    assert place.ratings() == [("17850", "A", None), ("17850", "B", None)]
    lines = place.sql("""SELECT "order", quantity FROM events WHERE item = 'A' ORDER BY ALL""")
    assert lines == [("1", 6), ("1", 6), ("2", 1)]
    assert place.titles() == {"A": "RED MUG", "B": "TOWEL, BLUE"}
    assert place.attributes("user") == [("17850", "country", "France")]


def test_by_invoice_keeps_guests(place):
    report = place.take(EXPORT, by="invoice")
    assert (report.kind, report.returns, report.without_customer) == ("baskets", 2, 0)
    assert place.baskets() == {"1": ["A"], "2": ["A", "B"], "5": ["D"]}


def test_orders_without_a_customer_column_are_baskets(place):
    place.take("Transaction,Item\n1,tea\n1,scone\n2,tea\n")
    assert place.baskets() == {"1": ["scone", "tea"], "2": ["tea"]}


@pytest.mark.parametrize(
    ("heading", "sold", "returned"), [("Status", "paid", "Refunded"), ("Total", "4.5", "-4.5")]
)
def test_other_signs_of_a_return(place, heading, sold, returned):
    text = f"Order,Customer,Product,{heading}\n1,Ana,tea,{sold}\n2,Ana,mug,{returned}\n"
    assert place.take(text).returns == 1
    assert place.baskets() == {"Ana": ["tea"]}


def test_an_items_file_outranks_the_exports_titles_each_time(place):
    items = place.file("sku,name\nA,Mug\n", "items.csv")
    report = place.take(EXPORT, items=items)
    version = place.db.version()
    place.take(EXPORT, items=items)
    place.take(EXPORT)
    assert place.titles()["A"] == "Mug"
    assert place.db.version() == version
    assert "It lacks 1 of the database's 2 items." in report.files[1].notes


def test_a_later_file_replaces_only_what_it_gives(place):
    first = "movieId,title,genres,year\n1,Up,Comedy|Drama,2009.0\n2,It,Horror,2017\n"
    place.db.import_(items=place.file(first))
    place.db.import_(items=place.file('id,genres\n1,"Family, Comedy"\n2,(no genres listed)\n'))
    assert place.titles() == {"1": "Up", "2": "It"}
    assert place.attributes("item") == [
        ("1", "genre", "Comedy"),
        ("1", "genre", "Family"),
        ("1", "year", "2009"),
        ("2", "year", "2017"),
    ]


def test_ids_links_and_counts_are_no_attributes(place):
    text = "book_id,work_id,title,authors,ratings_count,image\n1,9,Emma,Austen,70,http://e.org\n"
    report = place.db.import_(items=place.file(text))
    assert place.attributes("item") == [("1", "author", "Austen")]
    assert "Columns left out: work_id, ratings_count, image." in report.files[0].notes


def test_an_attribute_that_begins_late_is_kept(place):
    text = "user,club\n" + "".join(f"{n},\n" for n in range(1500)) + "x,chess\n"
    place.db.import_(users=place.file(text))
    assert place.attributes("user") == [("x", "club", "chess")]


def test_two_likely_ids_must_be_chosen_between(place):
    items = place.file("id,book_id,title\n1,900,Emma\n")
    with pytest.raises(InputError, match="--items-key"):
        place.db.import_(items=items)
    place.db.import_(items=items, items_key="id")
    assert place.titles() == {"1": "Emma"}


def test_a_bad_row_of_items_stops_the_ratings_too(place):
    items = place.file("id,title\n1,Train, The\n", "items.csv")
    assert "line 2: it has 3 fields" in place.refusal("user,item\nu,1\n", items=items)
