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


@pytest.mark.parametrize("guest", ["NA", "nan"])
def test_a_word_among_customer_numbers_is_a_guest(place, guest):
    report = place.take(EXPORT.replace("0.50,,", f"0.50,{guest},"))
    assert (report.without_customer, list(place.baskets())) == (1, ["17850"])
    assert any("no customer" in note for note in report.files[0].notes)


def test_orders_with_a_list_of_items_keep_their_dates_and_ids(place):
    text = 'date,order_id,customer_id,items\n2024-01-01,1,Ana,"milk, tea"\n2024-01-02,2,Ana,tea\n'
    place.take(text)
    events = place.sql('SELECT "user", item, "order", day(time) FROM events ORDER BY ALL')
    assert events == [("Ana", "milk", "1", 1), ("Ana", "tea", "1", 1), ("Ana", "tea", "2", 2)]
    assert "line 4" in place.refusal(text + "soon,3,Ana,tea\n")


@pytest.mark.parametrize(
    ("events", "items"),
    [
        ("customer,sku\na,1\na,2\n", "product_id,sku,name\n1,2,Tea\n2,1,Mug\n"),
        ("customer,item\na,1\na,2\n", "id,sku,name\n7,2,Tea\n8,1,Mug\n"),
    ],
)
@pytest.mark.parametrize("together", [True, False])
def test_titles_join_on_the_column_that_the_events_use(place, events, items, together):
    items = place.file(items, "items.csv")
    place.take(events, items=items if together else None)
    place.db.import_(items=items)
    assert place.titles() == {"1": "Mug", "2": "Tea"}


def test_an_unclear_join_names_the_option(place):
    both = place.file("id,sku,name\n1,2,Tea\n2,1,Mug\n", "both.csv")
    assert "--items-key" in place.refusal("user,item\nu,1\nu,2\n", items=both)
    report = place.take("user,item\nu,9\n", items=both)
    assert "--items-key" in report.files[1].notes[-1]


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
    assert "Also in the catalogue: work_id, ratings_count, image." in report.files[0].notes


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


EXPORTS = {
    "Etsy": (
        "Sale Date,Item Name,Buyer,Quantity,Transaction ID,Listing ID,Date Paid,Order ID,SKU\n"
        "03/04/24,Mug,Ana,2,91,501,03/05/2024,7,\n",
        ("Ana", "501", "7", 2, 3),
    ),
    "WooCommerce": (
        "Order Number,Order Status,Order Date,Email (Billing),SKU,Item #,Item Name,"
        "Quantity (- Refund),Item Cost\n7,Completed,2024-03-04 10:00,a@x.org,,1,Mug,2,8\n",
        ("a@x.org", "Mug", "7", 2, 3),
    ),
    "groceries": (
        "TRANSACTION_DT,household_id,basket_id,PRODUCT_ID,quantity\n3/14/2001,1,7,501,2\n",
        ("1", "501", "7", 2, 3),
    ),
}


@pytest.mark.parametrize("shop", EXPORTS)
def test_exports_of_shop_systems_need_no_options(place, shop):
    text, event = EXPORTS[shop]
    place.take(text)
    assert place.events('"user", item, "order", quantity, month(time)') == [event]


def test_a_line_without_an_sku_goes_by_its_name_once_skus_are_the_ids(place):
    header = "Name,Email,Lineitem name,Lineitem sku\n"
    place.take(header + "#1,a,Mug,M1\n")
    place.take(header + "#2,a,Tip,\n")
    assert place.baskets() == {"a": ["M1", "Tip"]}


def test_a_catalogue_keeps_every_column_and_its_own_items(place):
    feed = "sku,name,Price,stock,link\nA,Mug,£4.50,3,http://x.org/a\nZ,New,9,1,\n"
    place.take(EXPORT, items=place.file(feed, "feed.csv"))
    cells = place.sql("FROM catalogue")
    assert {("A", "Price", "£4.50"), ("A", "link", "http://x.org/a"), ("Z", "stock", "1")} <= {
        *cells
    }
    assert place.db.import_(items=place.file("sku,name,stock\nZ,Newer,2\n")).unlisted == 1
    assert place.titles()["Z"] == "Newer"


def test_ebay_and_german_headings(place):
    place.take("Buyer Username,Buyer Name,Item Number,Sale Date\nbo7,Bo Lee,11,Mar-21-24\n")
    assert place.events('"user", time::VARCHAR') == [("bo7", "2024-03-21 00:00:00")]
    report = place.rehearse("Bestellnummer;Kundennummer;Artikelnummer\n1;71;A\n", replace=True)
    assert report.files[0].columns["user"] == "Kundennummer"


def test_shopifys_variants_share_their_products_cells(place):
    products = """Handle,Title,Vendor,Option1 Value,Variant SKU,Variant Inventory Qty,Image Src
tee,Tee,Acme,S,T-S,3,https://example.org/1
tee,,,M,T-M,,
tee,,,,,,https://example.org/2
mug,Mug,Pots,,M-1,5,
"""
    place.take("customer,sku\n1,T-M\n", items=place.file(products, "products.csv"))
    assert place.titles() == {"T-S": "Tee", "T-M": "Tee", "M-1": "Mug"}
    assert ("T-M", "vendor", "Acme") in place.attributes("item")
    assert place.sql("SELECT item FROM catalogue WHERE name LIKE '%Qty' ORDER BY 1") == [
        ("M-1",),
        ("T-S",),
    ]
