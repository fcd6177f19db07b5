"""The public data sets and the awkward cases, each with its known result."""

import pytest

from tests.support import SHARED

pytestmark = pytest.mark.shared

JESTER = {"layout": "matrix", "missing": 99, "ignore_columns": [1]}
KNOWN = [
    ("data/ml-latest-small", {}, {"added": 100_836, "users": 610, "items": 9_724}),
    ("data/movietweetings", {}, {"added": 100_000, "users": 16_554, "items": 10_506}),
    ("data/goodbooks", {}, {"added": 979_478, "replaced": 2_278, "users": 53_424}),
    ("data/jester.csv.gz", JESTER, {"added": 1_810_455, "users": 24_983, "items": 100}),
    ("data/online-retail.csv.gz", {}, {"without_customer": 135_080, "returns": 12_037}),
    ("data/groceries.csv", {}, {"added": 43_367, "users": 9_835, "items": 169}),
    ("data/gowalla/test.csv.gz", {}, {"added": 217_242}),
    ("data/fimi/chess.dat", {}, {"users": 3_196, "kind": "baskets"}),
    ("data/cxt/music_en.cxt", {}, {"users": 31, "items": 11}),
    ("cases/leading-zeros.csv", {}, {"added": 4, "users": 3, "items": 2}),
    ("cases/na-names.csv", {}, {"added": 6, "users": 3, "items": 5}),
    ("cases/rerated.csv", {}, {"added": 3, "replaced": 1}),
    ("cases/spreadsheet.csv", {}, {"added": 3, "users": 2, "items": 2}),
    ("cases/bad-rows.csv", {"skip_bad_rows": True}, {"added": 2, "skipped": 2}),
    ("cases/markup.csv", {}, {"added": 7, "users": 3, "items": 5}),
    ("cases/ragged.basket", {}, {"users": 4, "items": 5}),
    ("cases/zero-rater.csv", {}, {"added": 7}),
]


@pytest.mark.parametrize(("name", "options", "expected"), KNOWN, ids=[row[0] for row in KNOWN])
def test_known_counts(place, name, options, expected):
    report = place.db.import_(SHARED / name, **options)
    assert {field: getattr(report, field) for field in expected} == expected


@pytest.mark.parametrize(
    ("name", "title"),
    [("latin1", "Café d'été (1994)"), ("double-colon", "Harbour Lights: The Return (1991)")],
)
def test_known_titles(place, name, title):
    place.db.import_(items=SHARED / "cases" / f"{name}.movies.dat")
    assert place.titles()["10"] == title
