"""A format 1 file has no saved plans, and may hold what today's import would not store."""

import gzip
from pathlib import Path

import pytest

from tests.store.support import client

PACKED = Path(__file__).parents[1] / "store" / "format-1.duckdb.gz"
FIRST_NAMES = "['Anna', 'David', 'Maria', 'Omar', 'Wei']"


@pytest.fixture
def old(place):
    place.db.path.write_bytes(gzip.decompress(PACKED.read_bytes()))
    return place


def export(place, headings, columns):
    rows = place.sql(f"SELECT {columns} FROM events")
    return headings + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_its_own_export_adds_nothing(old):
    columns = '"user", item, rating, time, "order", quantity'
    text = export(old, "user,item,rating,time,order,qty", columns)
    report = old.take(text)
    assert (report.added, report.replaced) == (0, 0)


def test_an_export_that_would_double_the_events_is_refused(old):
    client(old.db, "UPDATE coded_events SET time = NULL")
    columns = '"user", item, rating, \'2024-01-01\', "order", quantity'
    text = export(old, "user,item,rating,Sale Date,order,qty", columns)
    assert "--time-column none" in old.refusal(text)
    assert old.take(text, time_column="none").replaced == 0


def test_views_that_are_stored_as_purchases_need_a_fresh_start(old):
    text = export(old, "user,item,time,event", "\"user\", item, time, 'view'")
    assert "--replace" in old.refusal(text)
    assert old.take(text, replace=True).kind == "views"


def test_the_id_column_of_earlier_files_is_taken_again(old):
    report = old.take("household_id,user,item,rating\n7,u0,i9,3\n")
    assert report.files[0].columns["user"] == "user"


def test_personal_attributes_are_never_shown_and_go_with_the_next_file_of_users(old):
    client(
        old.db,
        f"""INSERT INTO attributes
        SELECT 'user', id, 'known as', {FIRST_NAMES}[1 + code % 5] FROM users
        UNION ALL SELECT 'user', id, 'phone', '020 7946 000' || code % 3 FROM users""",
    )

    def shown():
        return old.db.snapshot().user_attributes.names

    stored = old.attributes("user")
    assert shown() == ["gender"]
    old.db.hide(["i0"])
    assert (shown(), old.attributes("user")) == (["gender"], stored)
    old.db.import_(users=old.file("user,phone\nu0,020 7946 0009\n"), keep_columns="phone")
    assert shown() == ["gender", "phone"]
    assert [row for row in old.attributes("user") if row[1] != "gender"] == [
        ("u0", "phone", "020 7946 0009")
    ]


def test_old_prices_give_way_to_a_catalogues(old):
    old.db.import_(items=old.file("item,Price\ni0,9.99\n"))
    assert {name for _, name, _ in old.attributes("item")} == {"genre"}
    assert old.sql("FROM catalogue") == [("i0", "Price", "9.99")]
