"""What is forgotten leaves the file's bytes, and stays out."""

import pytest

from fcarec.errors import UnknownError
from tests.store.support import day, feed, query, take

COLUMNS = "user item title time quantity kind row_status"
EXPORT = [
    ("ana@secret", "tea", "Tea", day(0), 1, None, "kept"),
    ("bo", "tea", "Tea", day(0), 1, None, "kept"),
    ("bo", "mug", "Mug", day(0), 1, None, "kept"),
    ("ana@secret", "mug", "Mug for secret Anna", day(1), 1, None, "kept"),
    ("ana@secret", "secret ring", "Ring, secret", day(1), 1, None, "kept"),
    ("ana@secret", "pot", "Pot, secret", day(2), 1, "view", "kept"),
    ("ana@secret", "tea", "Tea", day(3), 1, None, "return"),
]


def text_in(db):
    """Compression could hide text from a search of the bytes alone."""
    tables = query(db, "SELECT table_name FROM duckdb_tables() WHERE database_name = 'stored'")
    rows = [query(db, f"FROM {table}") for (table,) in tables]
    return repr(rows) + db.path.read_bytes().decode("latin-1")


def test_a_user_stays_out_until_a_later_event_or_an_undo(new, tmp_path):
    take(new, COLUMNS, EXPORT)
    (users := tmp_path / "users.csv").write_text("user,country\nana@secret,Peru\nbo,Peru\n")
    new.import_(users=users)
    assert "secret" in text_in(new)
    assert new.forget(users="ana@secret").events == 3
    assert query(new, "FROM titles") == [("mug", "Mug"), ("tea", "Tea")]
    version = new.version()
    late_return = ("ana@secret", "mug", None, day(8), 1, None, "return")
    assert take(new, COLUMNS, [*EXPORT, late_return]).forgotten == 4
    new.import_(users=users)
    assert new.forget(users="ana@secret").events == 0
    assert new.version() == version
    assert "secret" not in text_in(new)

    later = ("ana@secret", "tea", "Tea", day(9), 1, None, "kept")
    assert take(new, COLUMNS, [*EXPORT, later]).added == 1
    with pytest.raises(UnknownError, match="'bo'"):
        new.forget(users=["ana@secret", "bo"], undo=True)
    new.forget(users="ana@secret", undo=True)
    assert take(new, COLUMNS, EXPORT).added == 2


@pytest.mark.parametrize(
    ("column", "earlier", "later", "added"),
    [("order", "7", "8", 1), ("step", 1, 2, 1), ("rating", 1, 2, 0)],
)
def test_without_times_an_event_must_be_known_to_be_later(new, column, earlier, later, added):
    rows = [("u", "a", earlier), ("v", "a", earlier)]
    take(new, f"user item {column}", rows)
    new.forget(users="u")
    assert take(new, f"user item {column}", [*rows, ("u", "b", later)]).added == added


def test_an_item_stays_out_of_the_catalogue_and_hidden(new):
    take(new, COLUMNS, EXPORT)
    feed(new, ["price"], ("mug", "987654"))
    new.hide("mug")
    new.forget(items="mug")
    take(new, COLUMNS, EXPORT)
    feed(new, ["price"], ("mug", "987654"))
    assert "mug" not in new.snapshot().items.ids
    assert not any(text in text_in(new) for text in ("987654", "Mug"))
    take(new, COLUMNS, [("bo", "mug", "Mug", day(9), 1, None, "kept")])
    assert new.snapshot().items.exactly("mug") is not None
    assert new.info().hidden == ("mug",)
