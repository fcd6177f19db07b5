"""An older file is read as it is, and its first write migrates it with everything kept."""

import re
from functools import cache

import duckdb
import numpy as np
import pytest

from fcarec.errors import DatabaseError
from fcarec.store import schema
from fcarec.store.statements import statements
from fcarec.store.write import write
from tests.fixtures import write_csv
from tests.store.support import client

DOCUMENTED = {
    "events": '"user", item, rating, time, "order", quantity',
    "ratings": '"user", item, rating, time',
    "titles": "item, title",
    "attributes": "kind, id, name, value",
    "concepts": "id, items, count",
    "edges": "broader, narrower",
    "rules": "premise, item, count, premise_count, support, confidence, lift",
    "weights": "premise, item, weight, count, premise_count, confidence",
    "hidden": "item",
}
QUERIES = [f"SELECT {columns} FROM {view} ORDER BY ALL" for view, columns in DOCUMENTED.items()]
FORMAT = "SELECT value FROM settings WHERE name = 'fcarec_format'"


def migrate(db):
    db.hide(["i0"])
    db.hide(["i0"], undo=True)


@pytest.fixture
def grown(monkeypatch):
    """A later schema, with another table, column and view."""
    tables, views = statements("tables"), statements("views")
    monkeypatch.setitem(tables, "notes", "CREATE TABLE notes (text VARCHAR)")
    monkeypatch.setitem(tables, "hidden", "CREATE TABLE hidden (why VARCHAR, item VARCHAR)")
    monkeypatch.setitem(views, "noted", "CREATE VIEW noted AS SELECT count(*) AS n FROM notes")
    for name in ("tables", "checksum"):
        monkeypatch.setattr(schema, name, cache(getattr(schema, name).__wrapped__))


def test_every_documented_view_survives(old):
    before = [client(old, query) for query in QUERIES]
    settings = set(client(old, "FROM settings"))
    assert all(before)
    assert client(old, FORMAT) == [("1",)]
    untouched = old.path.read_bytes()
    assert [old.snapshot().store.duck.sql(query).fetchall() for query in QUERIES] == before
    answers = [old.recommend("u1", method=method) for method in ("weighted", "rules", "auto")]
    assert all(answers)
    assert old.path.read_bytes() == untouched

    migrate(old)
    assert client(old, FORMAT) == [("2",)]
    assert [client(old, query) for query in QUERIES] == before
    assert settings - set(client(old, "FROM settings")) == {("fcarec_format", "1")}
    assert [
        old.recommend("u1", method=method) for method in ("weighted", "rules", "auto")
    ] == answers


def test_a_migrated_file_has_the_schema_of_a_new_one(old, example):
    migrate(old)
    query = """SELECT table_name, column_name, data_type FROM duckdb_columns()
        WHERE database_name = 'stored' AND NOT internal ORDER BY table_name, column_index"""
    migrated, new = (db.snapshot().store.duck.sql(query).fetchall() for db in (old, example))
    assert migrated == new
    assert {row[0] for row in new} == {*statements("tables"), *statements("views")}


def test_no_view_needs_duckdb_2():
    assert not [name for name, text in statements("views").items() if re.search(r"\bif\(\w", text)]


def test_an_old_file_takes_an_update(old, tmp_path):
    report = old.update(write_csv(tmp_path / "more.csv", [("new", "i1", 4, 1_710_000_000)]))
    assert (report.users, report.ratings, report.hidden) == (41, 202, ("i3",))
    assert old.check().ok


def test_a_new_definition_is_there_before_and_after_a_write(old, grown):
    query = "SELECT why, item, n FROM hidden, noted"
    assert old.snapshot().store.duck.sql(query).fetchall() == [(None, "i3", 0)]
    client(old, "CREATE INDEX mine ON hidden (item)")
    with write(old.path) as draft:
        draft.execute("CREATE TEMP TABLE notes AS SELECT 'hello' AS text")
    assert client(old, query) == [(None, "i3", 1)]
    assert client(old, "SELECT index_name FROM duckdb_indexes()") == [("mine",)]


def test_the_owner_keeps_a_name_that_a_later_format_wants(old, grown):
    client(old, "CREATE TABLE Notes AS SELECT 7 AS mine; CREATE VIEW noted AS FROM notes")
    assert old.snapshot().store.duck.sql("FROM noted").fetchall() == [(0,)]
    for count in (1, 2):
        with write(old.path) as draft:
            draft.execute("CREATE TEMP TABLE notes AS FROM notes UNION ALL SELECT 'hello'")
        assert client(old, "FROM notes, noted, fcarec_noted") == [(7, 7, count)]
        assert old.snapshot().store.duck.sql("FROM noted").fetchall() == [(count,)]


def test_the_owner_may_have_every_name_of_format_2(old, tmp_path):
    used = {name for (name,) in client(old, "SHOW TABLES")}
    scratch = {"described", "next_titles", "incoming", "lines", "arrivals", "settled"}
    names = sorted({*statements("tables"), *statements("views"), *scratch} - used)
    client(old, ";".join(f"CREATE TABLE \"{name}\" AS SELECT '{name}' AS x" for name in names))
    items = write_csv(tmp_path / "items.csv", [("i1", "Renamed")], ("item", "title"))
    old.update(write_csv(tmp_path / "more.csv", [("new", "i1", 4, 1_710_000_000)]), items=items)
    old.forget(users=["u0"])
    assert old.title("i1") == "Renamed"
    assert client(old, 'SELECT count(DISTINCT "user") FROM events') == [(40,)]
    assert client(old, "FROM " + ", ".join(f'"{name}"' for name in names)) == [tuple(names)]


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.lay("unheard_of", code=np.arange(3)),
        lambda draft: draft.execute("CREATE TABLE unheard_of AS SELECT 1"),
        lambda draft: draft.execute("CREATE TEMP TABLE hidden AS SELECT *, 1 AS more FROM hidden"),
        lambda draft: draft.execute("CREATE TEMP TABLE titles AS SELECT item FROM titles"),
    ],
)
def test_a_draft_never_drops_a_table_or_column_in_silence(old, change):
    def attempt():
        with write(old.path) as draft:
            draft.record("batch", 9)
            change(draft)

    with pytest.raises(LookupError, match="sql/tables"):
        attempt()


def test_a_column_that_the_owner_added_is_kept_or_named(old):
    client(old, "ALTER TABLE titles ADD note TEXT DEFAULT 'mine'")
    migrate(old)
    assert client(old, "SELECT DISTINCT note FROM titles") == [("mine",)]
    with pytest.raises(DatabaseError, match="column note"):
        old.forget(items=["i1"])


def test_a_table_that_refers_to_itself_is_kept_with_its_constraint(old):
    client(
        old,
        """
        CREATE TYPE rank AS ENUM ('low', 'high');
        CREATE SEQUENCE next;
        CREATE TABLE staff (
            id INT PRIMARY KEY DEFAULT nextval('next'), boss INT REFERENCES staff (id), r rank
        );
        CREATE TABLE desks (who INT REFERENCES staff (id));
        CREATE INDEX by_rank ON staff (r);
        CREATE VIEW everything AS FROM events;
        INSERT INTO staff (boss) VALUES (NULL);
        INSERT INTO staff (boss) VALUES (1), (1);
        INSERT INTO staff (boss, r) VALUES (3, 'low');
        INSERT INTO desks VALUES (4);
        """,
    )
    before = client(old, "FROM staff, desks ORDER BY id")
    migrate(old)
    assert client(old, "FROM staff, desks ORDER BY id") == before
    assert client(old, "SELECT count(*), max(index_name) FROM everything, duckdb_indexes()") == [
        (201, "by_rank")
    ]
    assert client(old, "INSERT INTO staff (boss) VALUES (4) RETURNING id")[0][0] > 4
    with pytest.raises(duckdb.ConstraintException):
        client(old, "INSERT INTO staff (boss) VALUES (99)")
