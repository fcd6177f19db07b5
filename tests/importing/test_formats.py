"""Workbooks, Parquet, JSON, data frames, and MovieLens folders and zips."""

import json
import zipfile
from datetime import datetime

import duckdb
import openpyxl
import pandas as pd
import pytest

from fcarec.errors import InputError, UsageError

NAMES = ("user", "item", "rating", "time")
ROWS = [(12, "007", 4.5, datetime(2024, 3, 31, 10)), (13, "Café", 3.0, datetime(2024, 3, 1))]


def check(place):
    assert place.ratings() == [("12", "007", 4.5), ("13", "Café", 3)]
    assert place.times() == ["2024-03-31 10:00:00", "2024-03-01 00:00:00"]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook(place):
    place.db.import_(workbook(place.folder / "r.xlsx", March=[["Export"], [], NAMES, *ROWS]))
    check(place)


def test_one_of_several_sheets_must_be_chosen(place):
    path = workbook(place.folder / "r.xlsx", Old=[NAMES, (1, "a", "x")], New=[NAMES, *ROWS])
    with pytest.raises(InputError, match="--sheet"):
        place.db.import_(path)
    with pytest.raises(InputError, match="row 2"):
        place.db.import_(path, sheet="Old")
    place.db.import_(path, sheet="New")
    check(place)


def test_parquet(place):
    path = place.folder / "r.parquet"
    duckdb.connect().from_df(pd.DataFrame(ROWS, columns=NAMES)).write_parquet(str(path))
    place.take(path.read_bytes(), "user=9/r[1].parquet")
    check(place)
    assert "damaged" in place.refusal(path.read_bytes()[:-20])


RECORDS = [json.dumps(dict(zip(NAMES, row, strict=True)), default=str) for row in ROWS]


@pytest.mark.parametrize("text", ["\n".join(RECORDS), f"[\n{','.join(RECORDS)}]"])
def test_json(place, text):
    place.take(text)
    check(place)


def test_json_lines_keep_long_ids_and_name_bad_lines(place):
    text = '{"user": 12345678901234567890123, "item": "a"}\n\n{"user": 1,\n'
    assert "line 3" in place.refusal(text)
    place.take(text, skip_bad_rows=True)
    assert place.baskets() == {"12345678901234567890123": ["a"]}


def test_data_frame_with_float_ids_a_time_zone_and_an_index(place):
    frame = pd.DataFrame(ROWS, columns=NAMES).astype({"user": float})
    frame["time"] = frame["time"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")
    items = pd.DataFrame({"item": ["007"], "title": ["Bond"], "genres": [["Spy", "Action"]]})
    place.db.import_(frame.set_index("user"), items=items)
    check(place)
    assert place.titles() == {"007": "Bond"}
    assert place.attributes("item") == [("007", "genre", "Action"), ("007", "genre", "Spy")]


def test_a_frames_bad_row_is_named(place):
    frame = pd.DataFrame({"user": range(3000), "item": ["a"] * 2999 + [None]})
    with pytest.raises(InputError, match="row 3000: the item is empty"):
        place.db.import_(frame)


def test_a_pivoted_frame_is_a_matrix(place):
    frame = pd.DataFrame(ROWS, columns=NAMES).pivot(index="user", columns="item", values="rating")
    place.db.import_(frame, layout="matrix")
    assert place.ratings() == [("12", "007", 4.5), ("13", "Café", 3)]


def test_what_is_no_table_is_refused(place):
    with pytest.raises(UsageError, match="list"):
        place.db.import_(ROWS)


FLAGS = "|".join("0110000000000000001")
EDITIONS = {
    "100k": {
        "u.data": "1\t10\t4\t881250949\n",
        "u.item": f"10|Café, Le (1994)|01-Jan-1994||http://example.org|{FLAGS}\n",
        "u.user": "1|25|F|12|00111\n",
        "u.genre": "unknown|0\n",
    },
    "1m": {
        "ratings.dat": "1::10::4::881250949\n",
        "movies.dat": "10::Café, Le (1994)::Action|Adventure|Western\n",
        "users.dat": "1::F::25::12::00111\n",
        "README": "Ratings",
    },
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("edition", EDITIONS)
def test_movielens_folder_or_zip(place, edition, packed):
    with zipfile.ZipFile(place.folder / "ml.zip", "w") as archive:
        for name, text in EDITIONS[edition].items():
            archive.write(place.file(text.encode("latin-1"), f"ml/{name}"), f"ml/{name}")
            archive.writestr(f"__MACOSX/ml/._{name}", "")
    place.db.import_(place.folder / ("ml.zip" if packed else "ml"))
    assert place.ratings() == [("1", "10", 4)]
    assert place.titles() == {"10": "Café, Le (1994)"}
    assert [row[2] for row in place.attributes("item")] == ["Action", "Adventure", "Western"]
    user = {name: value for _, name, value in place.attributes("user")}
    assert user == {"age": "25", "gender": "F", "occupation": "12"}


def test_a_folder_without_one_ratings_file_is_refused(place):
    place.file("user,item\n1,2\n", "split/train.csv")
    place.file("user,item\n1,3\n", "split/test.csv")
    with pytest.raises(InputError, match=r"test\.csv, train\.csv"):
        place.db.import_(place.folder / "split")
