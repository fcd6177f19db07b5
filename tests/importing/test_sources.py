"""Databases, Arrow streams, files of orders, our own exports, and what is refused."""

import bz2
import os
import pickle
import random
import sqlite3
from contextlib import closing

import duckdb
import nanoarrow
import openpyxl
import pytest

from fcarec.api.import_ import read_pairs
from fcarec.errors import InputError
from tests.importing.support import Place

TABLES = """
    CREATE TABLE sales (customer INTEGER, sku TEXT, qty REAL);
    INSERT INTO sales VALUES (1, '007', 1), (2, 'a,b', 2), (NULL, 'c', 1);
    CREATE TABLE products (sku TEXT, name TEXT);
    INSERT INTO products VALUES ('007', 'Bond');
"""


@pytest.mark.parametrize("connect", [sqlite3.connect, duckdb.connect])
def test_a_table_or_a_query_of_a_database(place, connect):
    with closing(connect(place.folder / "made")) as connection:
        getattr(connection, "executescript", connection.execute)(TABLES)
    path = (place.folder / "made").rename(place.folder / "shop?.db")
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"'products', 'sales'.*\n.*--table"):
        place.db.import_(path)
    with pytest.raises(InputError):
        place.db.import_(path, query="DELETE FROM sales")
    assert (
        place.db.import_(path, query="SELECT * FROM sales WHERE qty > 1", dry_run=True).added == 1
    )
    place.db.import_(path, table="sales", items=path)
    assert (place.baskets(), place.titles()) == ({"1": ["007"], "2": ["a,b"]}, {"007": "Bond"})
    assert place.db.import_(path).already_present == 2
    assert path.read_bytes() == before


def relation():
    return duckdb.connect().sql(
        "SELECT {'id': 2**40::BIGINT} AS user, 'a' AS item, 4.3::FLOAT AS rating"
    )


@pytest.mark.parametrize("kind", ["relation", "reader", "polars"])
def test_arrow_sources(place, kind):
    wrap = pytest.importorskip("polars").DataFrame if kind == "polars" else nanoarrow.ArrayStream
    place.db.import_(relation() if kind == "relation" else wrap(relation()))
    assert place.ratings() == [(str(2**40), "a", 4.3)]


def test_json_orders_with_nested_lines(place):
    lines = '[{"sku": "a", "quantity": 2}, {"sku": "b", "quantity": 1}]'
    place.take(f'{{"order_id": 1, "customer": {{"id": 7}}, "line_items": {lines}}}\n')
    assert place.events('"user", item, quantity') == [("7", "a", 2), ("7", "b", 1)]


def test_lines_are_joined_to_their_orders(place):
    orders = place.file(
        "id;customer;date;status\n1;Ana;2024-01-02;paid\n2;Bo;2024-01-03;cancelled\n", "o.csv"
    )
    lines = "order_id,product\n1,tea\n2,mug\n"
    assert "line 4: its order is not" in place.refusal(lines + "3,pot\n", orders=orders)
    place.db.import_(orders, place.file(lines))
    assert place.events('"user", item, day(time)') == [("Ana", "tea", 2)]
    assert "--orders" in place.refusal(lines)
    twice = place.file("order_id,customer\n1,Ana\n1,Bo\n", "twice.csv")
    assert "one row for each order" in place.refusal(lines, orders=twice)


def test_a_workbook_as_it_is_shown(place):
    book = openpyxl.Workbook()
    for row in (["Total", 3], ["Mean", "#DIV/0!"]):
        book.active.append(row)
    sheet = book.create_sheet("Data")
    for row in (["user", "item", "margin"], ["u", 7, "#DIV/0!"], ["u", "#N/A", 1]):
        sheet.append(row)
    sheet["B2"].number_format = "00000"
    book.save(path := place.folder / "r.xlsx")
    with pytest.raises(InputError, match="1 bad row:\n  row 3: it has a spreadsheet's error"):
        place.db.import_(path)
    place.db.import_(path, skip_bad_rows=True)
    assert place.baskets() == {"u": ["00007"]}


@pytest.mark.parametrize("what", ["events", "ratings"])
def test_our_own_csv_imports_back(place, what):
    ids = ["=1+1", "'=x", "'plain", "-5", "-x", "@a", "a\rb", "007"]
    place.take("user,item\n" + "".join(f'"{each}","{each}"\n' for each in ids))
    place.db.export(what, path := place.folder / "out.csv")
    (again := Place(place.folder / "again")).take(path.read_bytes())
    assert again.baskets() == {each: [each] for each in ids}
    assert sorted(read_pairs(path)) == sorted(zip(ids, ids, strict=True))


def test_pairs_need_no_header_and_no_rows(place):
    assert read_pairs(place.file("u1,a\nu2,b\n")) == [("u1", "a"), ("u2", "b")]
    assert read_pairs(place.file("user,rank,item\n")) == read_pairs(place.file("[]\n")) == []


FOREIGN = {
    "noise": random.Random(0).randbytes(400),
    "pickle": pickle.dumps([("u", "a")]),
    "bzip2": bz2.compress(b"user,item\nu,a\n"),
    "xml": "<orders>\n <order>a,b</order>\n</orders>\n",
    "arff": "% Sales\n@RELATION shop\n@DATA\na,b\n",
    "sequences": "1 -1 2 3 -1 -2\n",
    "svmlight": "1 3:1 7:0.5\n0 2:1\n",
    "sql": "-- dump\nINSERT INTO t VALUES (1,2),(3,4);\n",
    "psql": " user | item\n------+------\n u    | a\n(1 row)\n",
    "object": '{"u1": ["a", "b"], "u2": ["c"]}',
    "arrays": "[[1,2],[3]]",
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_other_formats_are_refused_whatever_the_options(place, kind):
    options = {"layout": "baskets", "encoding": "latin-1", "separator": ",", "skip_bad_rows": True}
    assert "--" not in place.refusal(FOREIGN[kind], **options).partition("data.csv")[2]


def test_any_file_name(place):
    duckdb.connect().sql("SELECT 'u' AS user, 'a' AS item").write_parquet(str(place.folder / "p"))
    name = os.fsdecode(b"a\\b?*\xff.parquet")
    report = place.take((place.folder / "p").read_bytes(), name)
    assert report.added == 1
    assert report.files[0].name.endswith("a\\b?*\ufffd.parquet")
