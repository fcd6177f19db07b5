import csv
import json
from dataclasses import asdict

import duckdb
import pytest

import fcarec
from fcarec.errors import NotBuiltError, UsageError
from fcarec.model.concepts import Concept
from fcarec.model.listing import User
from fcarec.model.recommendations import Recommendation
from fcarec.writers.tables import write_rows
from tests.support import SAMPLES

TABLES = ["ratings", "events", "concepts", "edges", "rules", "weights"]


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def records(result):
    names = [column[0] for column in result.description]
    return plain([dict(zip(names, row, strict=True)) for row in result.fetchall()])


def plain(value):
    return json.loads(json.dumps(value, default=str))


def parquet_rows(path):
    return records(duckdb.connect().execute("FROM read_parquet(?)", [str(path)]))


@pytest.mark.parametrize("what", TABLES)
def test_each_format_holds_the_rows_of_the_files_view(awkward, tmp_path, what):
    due = records(duckdb.connect(awkward.path, read_only=True).execute(f"FROM {what}"))
    for suffix in ("csv", "json", "parquet"):
        assert awkward.export(what, tmp_path / f"out.{suffix}") == len(due) > 0
    rows = json.loads((tmp_path / "out.json").read_bytes())
    assert sorted(rows, key=str) == sorted(due, key=str)
    assert parquet_rows(tmp_path / "out.parquet") == rows
    for texts, row in zip(csv_rows(tmp_path / "out.csv"), rows, strict=True):
        for text, value in zip(texts.values(), row.values(), strict=True):
            read = text.removeprefix("'") if isinstance(value, str) else json.loads(text or "null")
            assert read == value


@pytest.mark.parametrize("what", ["ratings", "recommendations"])
def test_no_csv_cell_is_a_formula(awkward, tmp_path, what):
    awkward.export(what, tmp_path / "out.csv")
    cells = {cell for row in csv_rows(tmp_path / "out.csv") for cell in row.values()}
    assert {"'=1+1", "'-1+1", "'@u2", "-2", "007", "[REC]"} <= cells
    assert not cells & {"=1+1", "-1+1", "@u2"}


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_exported_ratings_import_to_the_same_ratings(whole, tmp_path, suffix):
    whole.export("ratings", tmp_path / f"out.{suffix}")
    again = fcarec.open(tmp_path / "again.duckdb")
    again.import_(tmp_path / f"out.{suffix}")
    assert again.export("ratings", tmp_path / "again.json") == 31
    whole.export("ratings", tmp_path / "first.json")
    assert (tmp_path / "again.json").read_text() == (tmp_path / "first.json").read_text()


def test_recommendations_are_those_of_the_api(whole, tmp_path):
    due = [asdict(row) for row in whole.recommend_all(1, method="popular")]
    for row in due:
        del row["details"]  # a column each, and there are none
    whole.export("recommendations", tmp_path / "out.parquet", n=1, method="popular")
    assert parquet_rows(tmp_path / "out.parquet") == due != []


def test_nested_rows_keep_their_shape_in_parquet(whole, tmp_path):
    for row in (whole.concept(["c"]), User("7", 1, {"age": ("18-24",)})):
        assert write_rows(
            [row], Concept if isinstance(row, Concept) else User, tmp_path / "o.parquet"
        )
        assert parquet_rows(tmp_path / "o.parquet") == [plain(asdict(row))]


def test_no_rows_make_a_valid_empty_file(tmp_path):
    for suffix in ("csv", "json", "parquet"):
        assert write_rows([], Recommendation, tmp_path / f"out.{suffix}") == 0
    (header,) = (tmp_path / "out.csv").read_text().splitlines()
    assert header.startswith("user,rank,item,title,score,method,reason")
    assert json.loads((tmp_path / "out.json").read_text()) == []
    assert parquet_rows(tmp_path / "out.parquet") == []


def test_the_model_must_be_built_but_the_ratings_need_not(tmp_path):
    db = fcarec.open(tmp_path / "new.duckdb")
    db.import_(SAMPLES / "worked-example.csv")
    assert db.export("ratings", tmp_path / "ratings.csv") == 31
    with pytest.raises(NotBuiltError):
        db.export("concepts", tmp_path / "concepts.csv")


@pytest.mark.parametrize(
    ("what", "name", "options", "message"),
    [
        ("lattice", "out.csv", {}, "Cannot export"),
        ("rules", "out.xlsx", {}, ".csv or .json or .parquet"),
        ("diagram", "out.svg", {"format": "csv"}, "svg or dot"),
        ("rules", "out.csv", {"items": ["a"]}, "items does not apply"),
    ],
)
def test_wrong_usage_writes_nothing(whole, tmp_path, what, name, options, message):
    with pytest.raises(UsageError, match=message):
        whole.export(what, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def exported(db, what, folder, **options):
    db.export(what, folder / "out.json", **options)
    return json.loads((folder / "out.json").read_text("utf-8"))


def test_extents_are_added_to_the_same_concepts(whole, tmp_path):
    plain = exported(whole, "concepts", tmp_path)
    assert exported(whole, "concepts", tmp_path, extents=True) == [
        row | {"users": list(whole.concept(row["items"]).users)} for row in plain
    ]


def test_implications_are_the_basis(whole, tmp_path):
    rows = exported(whole, "implications", tmp_path)
    assert (
        [(tuple(row["premise"]), tuple(row["conclusion"]), row["count"]) for row in rows]
        == [(each.premise, each.conclusion, each.count) for each in whole.implications()]
        != []
    )


def test_a_segments_members_are_its_extent(shelves, tmp_path):
    first = exported(shelves, "segments", tmp_path, extents=True)[0]
    members = exported(shelves, "members", tmp_path, segment=first["name"])
    assert {row["user"] for row in members} == set(shelves.concept(first["items"]).users)
    assert sorted(row["user"] for row in members) == sorted(first["users"])
    assert (
        shelves.export("members", tmp_path / "out.parquet", segment=1, most=True)
        == first["near_count"]
    )
    assert shelves.export("segments", tmp_path / "out.parquet") == shelves.segments().total


@pytest.mark.parametrize(("what", "name"), [("ratings", "out.csv"), ("diagram", "out.svg")])
def test_an_export_of_a_private_database_is_private(whole, tmp_path, what, name):
    (private := tmp_path / "private.duckdb").write_bytes(whole.path.read_bytes())
    private.chmod(0o600)
    fcarec.open(private).export(what, tmp_path / name)
    assert (tmp_path / name).stat().st_mode & 0o077 == 0
