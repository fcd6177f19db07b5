"""What earlier files settle for later ones."""

import pytest

from fcarec.api.import_ import import_like
from fcarec.errors import InputError, UsageError
from tests.importing.support import Place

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


SHOP = "order,customer_id,email,sku,date\n1,11,a@x.org,T,2024-01-01\n2,12,b@x.org,T,2024-01-02\n"


def test_a_plan_holds_for_other_orders_of_columns_and_for_added_ones(place):
    place.take(SHOP, user_column="email")
    later = "Export\n\nSKU;Note;Date;Email;Customer ID;Order\nT;x;2024-01-01;a@x.org;11;1\n"
    report = place.take(later)
    assert (report.added, report.already_present) == (0, 1)
    assert "saved plan" in report.files[0].notes[-1]


@pytest.mark.parametrize(
    ("later", "options", "message"),
    [
        (SHOP, {"user_column": "customer_id"}, "'customer_id' as the user"),
        (SHOP, {"time_column": "none"}, "no column as the time"),
        (SHOP.replace("email", "contact"), {}, "another sort of id"),
        (SHOP.replace("date", "paid"), {}, "--time-column 5"),
        (
            SHOP.replace("date", "date,qty")
            .replace("-01\n", "-01,1\n")
            .replace("-02\n", "-02,1\n"),
            {},
            "counted again",
        ),
    ],
)
def test_a_file_that_would_be_read_differently_is_refused(place, later, options, message):
    place.take(SHOP, user_column="email")
    assert message in place.refusal(later, **options)


def test_ids_that_lost_their_zeros_are_refused(place):
    place.take("user,item\n007,a\n008,a\n")
    assert "'7' does from '007'" in place.refusal("user,item\n7,a\n8,a\n")
    assert place.take("user,item\n7,a\n8,a\n", force=True).users == 4


def test_another_database_can_borrow_the_plans(place):
    place.take(SHOP, user_column="email")
    other = Place(place.folder / "other")
    import_like(place.db, other.db, other.file(SHOP))
    assert other.baskets() == place.baskets()


def test_a_renamed_column_is_named_once(place):
    place.take(SHOP)
    place.take(SHOP.replace("date", "paid"), time_column="paid")
    assert place.take(SHOP.replace("date", "paid")).already_present == 2


@pytest.mark.parametrize(
    ("first", "later", "options", "added"),
    [
        ("tea,u1\nmug,u2\n", "pot,u3\n", {"user_column": 2, "item_column": 1}, ["pot"]),
        (
            "who,what\nИ,Чай\n",
            "who,what\nЯ,Сок\n",
            {"user_column": "who", "item_column": "what", "encoding": "cp1251"},
            ["Сок"],
        ),
        (
            "Sales of May\nrye\nrye,jam\n",
            "Sales of June\npot\npot,tea\n",
            {"skip_lines": 1},
            ["pot", "tea"],
        ),
        ("rye jam\nrye\n", "pot tea\npot\n", {"separator": "space"}, ["pot", "tea"]),
        (
            ",a,b\nu,1,99\nv,4,2\n",
            ",a,b,c\nw,99,99,3\n",
            {"layout": "matrix", "missing": 99},
            ["c"],
        ),
    ],
)
def test_options_are_given_once(place, first, later, options, added):
    encoding = options.get("encoding", "utf-8")
    place.take(first.encode(encoding), **options)
    before = place.events("DISTINCT item")
    place.take(later.encode(encoding))
    assert [row[0] for row in place.events("DISTINCT item") if row not in before] == added


def test_update_replaces_by_the_saved_plan_and_not_most_events_unless_forced(place, caplog):
    place.take(SHOP + "3,13,c@x.org,T,2024-01-03\n", user_column="email")
    short = place.file(SHOP.rpartition("2,12")[0])
    with pytest.raises(InputError, match=r"remove 2 of the 3 .* 2 users .*\n.*--force"):
        place.db.update(short, replace=True)
    assert place.db.update(short, replace=True, force=True).imported.dropped.users == 2
    assert place.baskets() == {"a@x.org": ["T"]}
    with pytest.raises(UsageError, match="dry_run"):
        place.db.update(dry_run=True)
    place.db.build(min_support=1, since="9d", rules=False)
    place.db.build(min_support=1)
    assert "The last build had --since 9d --no-rules, which" in caplog.text


def test_known_events_with_times_of_another_zone_or_precision_are_refused(place):
    def export(clock):
        return f"customer,item,date\na,x,2024-03-21{clock}\nb,y,2024-03-22{clock}\n"

    place.take(export(" 10:15:30") + "c,z,2024-03-25 08:00:00\n")
    for clock in (" 11:15:30", " 10:15", ""):
        assert "other times" in place.refusal(export(clock))
    assert place.take(export(" 14:02:11")).replaced == 2
