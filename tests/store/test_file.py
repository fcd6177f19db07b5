"""The file survives what is done to it, and what it cannot use is left alone."""

import os
import shutil
import subprocess
import sys

import pytest

import fcarec
from fcarec.errors import DatabaseError
from tests.fixtures import database, pairs, write_csv
from tests.store.support import client


@pytest.fixture
def db(tmp_path):
    return database(tmp_path, pairs(["a b", "a c", "a b c"]))


def test_a_copy_works_alone(example, tmp_path):
    copy = fcarec.open(shutil.copy(example.path, tmp_path / "o'dd {name} [1].db"))
    assert copy.recommend(9) == example.recommend(9)
    assert copy.build().concepts > example.info().concepts


def newer(db):
    client(db, "UPDATE settings SET value = '99' WHERE name = 'fcarec_format'")


def foreign(db):
    db.path.unlink()
    client(db, "CREATE TABLE settings AS SELECT 1 AS volume")


def scrambled(db):
    data = db.path.read_bytes()
    db.path.write_bytes(data[:12_288] + bytes(reversed(data[12_288:])))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (newer, "format 99"),
        (foreign, "not an fcarec database"),
        (lambda db: db.path.write_text("user,item\n" * 999), "not an fcarec database"),
        (lambda db: db.path.write_text(""), "not an fcarec database"),
        (lambda db: os.truncate(db.path, 20_000), "damaged"),
        (scrambled, "damaged"),
    ],
)
def test_an_unusable_file_is_named_and_left_untouched(db, tmp_path, spoil, message):
    spoil(db)
    before = db.path.read_bytes()
    for verb in (db.info, db.build, lambda: db.import_(tmp_path / "test.csv")):
        with pytest.raises(DatabaseError, match=message):
            verb()
    assert db.path.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["test.csv", "test.duckdb"]


def test_what_the_owner_added_is_kept(db):
    client(
        db,
        """
        CREATE SCHEMA shop;
        CREATE TABLE shop.zones (id INT PRIMARY KEY, twice INT GENERATED ALWAYS AS (2 * id));
        CREATE TABLE shop.aisles (zone INT REFERENCES shop.zones (id));
        CREATE TABLE "my ""notes"" {x}" AS SELECT 'keep' AS note;
        CREATE VIEW fans AS SELECT count(*) AS n FROM ratings WHERE item = 'b';
        CREATE MACRO plus(x) AS x + 1;
        INSERT INTO shop.zones VALUES (4);
        INSERT INTO shop.aisles VALUES (4);
        """,
    )
    db.build()
    query = (
        'SELECT twice, zone, note, plus(n) FROM shop.zones, shop.aisles, "my ""notes"" {x}", fans'
    )
    assert client(db, query) == [(8, 4, "keep", 3)]


def test_a_symlink_and_the_mode_are_kept(db, tmp_path):
    db.path.chmod(0o640)
    (link := tmp_path / "link.duckdb").symlink_to(db.path)
    fcarec.open(link).build()
    assert link.is_symlink()
    assert db.info().built
    assert db.path.stat().st_mode & 0o777 == 0o640


def test_an_open_reader_follows_a_writer(db, tmp_path):
    stream = db.recommend_all(method="popular")
    fcarec.open(db.path).import_(write_csv(tmp_path / "more.csv", [("new", "a")]))
    assert db.info().users == 4
    assert {row.user for row in stream} == {"u0", "u1"}


def test_another_clients_work_is_never_overwritten(db):
    script = (
        "import duckdb, sys; c = duckdb.connect(sys.argv[1]);"
        "c.execute('CREATE TABLE mine AS SELECT 1').fetchall(); print(flush=True); input()"
    )
    command = [sys.executable, "-c", script, db.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with pytest.raises(DatabaseError, match="open for writing"):
            db.build()
        other.kill()
    with pytest.raises(DatabaseError, match="did not save"):
        db.build()
    client(db, "CHECKPOINT")
    db.build()
    assert client(db, "FROM mine") == [(1,)]
