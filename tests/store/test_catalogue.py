"""The catalogue is kept as given, and changes no count."""

import numpy as np
import pytest

from fcarec.errors import UnknownError
from fcarec.store.catalogue import Catalogue, Column, is_offer
from tests.fixtures import pairs
from tests.store.support import day, feed, query, take

HEADINGS = ["title", "colour", "Price", "stock"]
ROWS = [("a", "Mug", "red", "£4.50", "3"), ("b", "Pot", "red", "12", "1")]
ROWS += [("z", "Vase", "blue", None, "7")]
LINES = "user item title time"


def cells(db, name):
    snapshot = db.snapshot()
    column = Catalogue(snapshot.store, len(snapshot.items)).column(name)
    return dict(zip(snapshot.items.ids, column.texts, strict=True))


def test_listed_items_and_users_exist_and_change_no_count(new, tmp_path):
    take(new, "user item", pairs(["a b", "a b c", "a"]))
    new.build(min_support=0)
    views = [f"FROM {view} ORDER BY ALL" for view in ("concepts", "edges", "rules")]
    before = [query(new, view) for view in views], new.recommend("u2", method="popular")[-1]
    assert feed(new, HEADINGS, *ROWS).new_items == 1
    (tmp_path / "users.csv").write_text("user,country\nnew,France\nu0,France\nu1,France\n")
    new.import_(users=tmp_path / "users.csv")
    assert new.update().changed
    assert (new.title("z"), len(new.history("new"))) == ("Vase", 0)
    assert ([query(new, v) for v in views], new.recommend("u2", method="popular")[-1]) == before
    assert new.check().ok


def test_only_attributes_and_titles_make_the_model_stale(new):
    take(new, "user item", pairs(["a b", "a b z"]))
    feed(new, HEADINGS, *ROWS)
    new.build()
    assert list(new.attributes()) == ["colour"]
    version = new.version()
    feed(new, HEADINGS, *ROWS)
    assert new.version() == version
    assert feed(new, ["price", "stock"], ("a", "5", "0"), ("b", None, "2")).unlisted == 1
    assert cells(new, "prices") == {"a": "5", "b": None, "z": None}
    assert cells(new, "stock") == {"a": "0", "b": "2", "z": None}
    assert cells(new, "colour")["z"] == "blue"
    assert not new.info().stale
    feed(new, ["state"], ("a", "In stock"), ("b", "sold out"))
    assert feed(new, ["state"], ("b", "in_stock")).unlisted == 1
    assert not new.info().stale
    for change in (["colour"], ["title"]):
        feed(new, change, ("a", "Green"))
        assert new.update().changed
    with pytest.raises(UnknownError, match="Price"):
        cells(new, "weight")


def test_a_format_1_file_gives_its_attributes_as_columns(old):
    assert (cells(old, "price")["i1"], cells(old, "genres")["i8"]) == ("2.50", "Drama|Horror")


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (["£4.50", "12.99 USD", "$1,299.00", "1,299", "-3"], [4.5, 12.99, 1299, 1299, -3]),
        (["4,50 €", "1.299,00", "1.299", "1 299,5", "EUR 7"], [4.5, 1299, 1299, 1299.5, 7]),
        ([None, "n/a", "2024-01-02", ".5", "15%"], [np.nan, np.nan, np.nan, 0.5, 15]),
        (["8.5e+00", "8,5E0", "\uff18", "1\u00a0300", "inf"], [8.5, 8.5, 8, 1300, np.nan]),
    ],
)
def test_numbers_are_read_as_shops_write_them(texts, numbers):
    np.testing.assert_array_equal(Column("price", texts).numbers, numbers)


def test_thousands_are_told_by_the_other_columns_or_by_counting(new):
    feed(new, ["price", "grams"], ("a", "8,50", "1.300"))
    assert Catalogue(new.snapshot().store, 1).column("grams").numbers == [1300]
    assert Column("stock", ["1.300", "2,000", "3.0"]).numbers.tolist() == [1300, 2000, 3]


def test_which_headings_are_offers():
    offers = ["Variant Price", "unitPrice", "In stock?", "qty_on_hand", "image_url", "g:link"]
    assert all(map(is_offer, offers))
    assert not any(map(is_offer, ["price_band", "genre", "stockist", "year published", "brand"]))


def test_the_newest_title_wins_but_not_over_a_catalogue_or_as_a_remark(new):
    old = [(user, item, f"Old {item}", day(0)) for user in "uv" for item in "abc"]
    take(new, LINES, old)
    feed(new, ["title"], ("c", "Listed"))
    take(new, LINES, [("w", "a", "New", day(1)), ("w", "b", "damaged?", day(1))])
    take(new, LINES, [("w", "c", "New", day(2))], old)
    assert query(new, "FROM titles") == [("a", "New"), ("b", "Old b"), ("c", "Listed")]


def test_a_context_keeps_its_order_through_a_build(new, tmp_path):
    (path := tmp_path / "a.cxt").write_text("B\n\n3\n3\n\nz\nb\nm\ny\nc\nk\nX..\n...\nX.X\n")
    new.import_(path)
    assert (new.build().users, new.info().items) == (3, 3)
    assert (new.snapshot().users.ids, new.snapshot().items.ids) == (list("zbm"), list("yck"))
