"""What earlier files settle for later ones."""

ORDERS = "invoice,customer,item\n1,Ana,tea\n2,Ana,mug\n"


def test_a_database_of_invoices_stays_one(place):
    place.take(ORDERS, by="invoice")
    report = place.take(ORDERS + "3,Bo,tea\n")
    assert place.baskets() == {"1": ["tea"], "2": ["mug"], "3": ["tea"]}
    assert "as in earlier imports" in report.files[0].notes[0]
    assert "--replace" in place.refusal(ORDERS, by="customer")
    assert "--replace" in place.refusal("customer,item\nAna,tea\n")
    place.take(ORDERS, replace=True)
    assert place.baskets() == {"Ana": ["mug", "tea"]}


def test_a_database_of_customers_stays_one(place):
    place.take(ORDERS)
    assert "--by customer" in place.refusal(ORDERS, by="invoice")
    assert "--by customer" in place.refusal(ORDERS, user_column="invoice")
    assert "--by customer" in place.refusal("invoice,item\n3,tea\n")


def test_earlier_spellings_settle_a_doubt_until_files_disagree(place):
    header = "customer;item;qty;date\n"
    place.take(header + "Ana;a;0,5;25/04/2024\n")
    report = place.take(header + "Ana;b;1.200;03/05/2024\n")
    assert place.sql("SELECT quantity, month(time) FROM events WHERE item = 'b'") == [(1200, 5)]
    assert sum("as in earlier files" in note for note in report.files[0].notes) == 2
    changed = header + "Ana;c;0.5;05/25/2024\n"
    assert "--date-order mdy" in place.refusal(changed)
    place.take(changed, date_order="mdy")
    other = "client;product;qty;day\n"
    assert "--date-order" in place.refusal(other + "Ana;d;1;03/06/2024\n")
    assert "--decimal" in place.refusal(other + "Ana;d;1,200;\n")


def test_no_id_is_remembered(place):
    place.take("ana7,tea9\nbo,mug\n", header=True, user_column=1, item_column=2)
    settings = str(place.sql("FROM settings"))
    assert "ana7" not in settings
    assert "tea9" not in settings
