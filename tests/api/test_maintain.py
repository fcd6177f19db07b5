"""`build`, `update`, `forget` and `check`."""

import random
import shutil

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fcarec
from fcarec.errors import LimitError, NotBuiltError, UsageError
from fcarec.model.settings import BuildSettings
from tests.fixtures import database, model_of, pairs, tastes, write_csv

ratings = st.dictionaries(
    st.tuples(st.sampled_from(["u1", "u10", "u2", "é", "7"]), st.sampled_from("abcdef")),
    st.integers(1, 5),
    min_size=3,
    max_size=12,
)


def rows_of(table):
    return [(*pair, rating) for pair, rating in table.items()]


@settings(max_examples=8)
@given(ratings, ratings, st.sampled_from([{}, {"min_support": "30%"}, {"concepts": "pairwise"}]))
def test_update_gives_what_a_fresh_build_gives(tmp_path_factory, first, later, options):
    folder = tmp_path_factory.mktemp("update")
    first |= {("kept", "z"): 3, ("also kept", "z"): 4}
    grown = database(folder, rows_of(first), "grown", min_confidence=0.5, **options)
    user, item = next(iter(first))
    grown.forget(users=user, items=item)
    grown.forget(users=user, items=item, undo=True)
    grown.update(write_csv(folder / "later.csv", rows_of(later)))
    left = {pair: rating for pair, rating in first.items() if pair[0] != user and pair[1] != item}
    fresh = database(folder, rows_of(left | later), "fresh", min_confidence=0.5, **options)
    assert model_of(grown) == model_of(fresh)


def test_neither_row_order_nor_threads_change_the_model(tmp_path, monkeypatch):
    rows = tastes(120)
    one = database(tmp_path, rows, "one", max_concepts=300)
    monkeypatch.setenv("FCAREC_THREADS", "5")
    other = database(tmp_path, random.Random(0).sample(rows, len(rows)), "other", max_concepts=300)
    assert model_of(one) == model_of(other)


def test_update_does_only_what_is_due(tmp_path):
    db = database(tmp_path, tastes(), max_concepts=400)
    support, version = db.info().min_support, db.version()
    assert not db.update(tmp_path / "test.csv").changed
    assert db.version() == version
    little = db.update(write_csv(tmp_path / "little.csv", tastes(10, first=300)))
    assert (little.changed, little.stale, "validation" in little.seconds) == (True, False, False)
    much = db.update(write_csv(tmp_path / "much.csv", tastes(150, first=310)))
    assert "validation" in much.seconds
    assert much.min_support > support
    assert much.concepts <= 400
    assert [build.command for build in much.builds] == ["update", "update", "build"]


def test_a_refused_build_leaves_the_old_model(tmp_path):
    db = database(tmp_path, tastes(60), min_support=8)
    before = db.path.read_bytes()
    with pytest.raises(LimitError, match="support"):
        db.build(min_support=2, max_concepts=50)
    assert db.path.read_bytes() == before


def test_more_than_memory_holds_is_refused_before_any_work(tmp_path, monkeypatch):
    db = database(tmp_path, pairs(["a b", "a c"]))
    monkeypatch.setattr("fcarec.store.events._BYTES_AN_EVENT", 10**13)
    with pytest.raises(LimitError, match="4 events need about 40000"):
        db.build()


def test_the_file_does_not_grow(tmp_path):
    db = database(tmp_path, tastes(60))
    sizes = [db.build().bytes for _ in range(4)]
    assert max(sizes) <= sizes[0]


def test_since_leaves_out_old_events_but_not_from_what_is_seen(tmp_path):
    day = 86_400
    old = [("me", "tea", 5, 10_000 * day), ("gone", "tea", 5, 10_000 * day)]
    new = [(user, item, 5, 10_100 * day) for user in "pq" for item in ("tea", "jam")]
    db = database(tmp_path, [*old, *new, ("me", "jam", 5, 10_099 * day)], since="30d")
    assert (db.concept().count, db.concept("tea").users) == (3, ("p", "q"))
    assert db.recommend("me") == []
    assert db.check().ok
    with pytest.raises(UsageError, match="no ratings since"):
        db.build(since="2100-01-01")


def test_a_mistyped_year_does_not_move_the_window(tmp_path):
    rows = [
        ("p", "tea", 5, "2020-01-05"),
        ("q", "tea", 5, "2020-01-06"),
        ("r", "x", 5, "2204-01-06"),
    ]
    assert database(tmp_path, rows, since="30d").concept().count == 3


def test_no_rules_keeps_to_the_lattice(tmp_path):
    db = database(tmp_path, pairs(["a b", "a b c", "a"]), rules=False)
    assert (db.info().concepts, db.info().rules, db.info().weights) == (3, 0, 0)
    assert db.recommend("u2")
    with pytest.raises(NotBuiltError, match="without rules"):
        db.rules()


@pytest.mark.parametrize(
    ("text", "users", "count"),
    [("3", 9, 3), ("30%", 9, 3), ("0.56", 25, 14), ("7%", 100, 7), ("1", 9, 1), ("1.0", 9, 9)],
)
def test_shares_are_exact_and_round_up(text, users, count):
    assert BuildSettings(min_support=text).support_count(users) == count


@pytest.mark.parametrize(
    "wrong",
    [{"min_support": "2.5"}, {"min_support": "-1"}, {"min_confidence": "80"}, {"since": "soon"}],
)
def test_bad_settings_are_refused(wrong):
    with pytest.raises(UsageError):
        BuildSettings(**wrong)


def test_forget_leaves_no_trace(tmp_path):
    user, item, title, town = "Qx7ZebraUser", "Wv9YakItem", "Jk3OtterTitle", "Mn5HeronTown"
    rows = [*pairs(["a b", f"a {item}", f"b {item}"]), (user, "a"), (user, "only theirs")]
    db = database(tmp_path, rows)
    db.import_(
        items=write_csv(tmp_path / "items.csv", [(item, title)], ("item", "title")),
        users=write_csv(tmp_path / "users.csv", [(user, town)], ("user", "town")),
    )
    db.build()
    secrets = [text.encode() for text in (user, item, title, town)]
    assert all(secret in db.path.read_bytes() for secret in secrets)
    assert db.forget(users=user, items=title).events == 4
    assert not any(secret in db.path.read_bytes() for secret in secrets)
    assert (db.info().users, db.info().items, db.info().stale) == (3, 2, False)
    assert db.check().ok


def test_forget_succeeds_where_the_model_cannot_be_rebuilt(tmp_path):
    db = database(tmp_path, pairs(["a b"]), min_support=1)
    db.forget(users="u0")
    assert (db.info().ratings, db.info().built, db.info().concepts) == (0, False, 0)


@pytest.mark.parametrize(
    ("damage", "named"),
    [
        ("UPDATE coded_concepts SET count = count + 1 WHERE id = 3", "concepts"),
        ("UPDATE coded_concepts SET narrower = narrower[2:] WHERE id = 0", "edges"),
        ("DELETE FROM coded_rules WHERE id = 1", "rules"),
        ("DELETE FROM coded_weights", "weights"),
        ("DELETE FROM coded_events WHERE user_code = 2", "events"),
    ],
)
def test_check_finds_damage(tmp_path, example, damage, named):
    db = fcarec.open(shutil.copy(example.path, tmp_path))
    assert db.check().ok
    db.close()
    with duckdb.connect(db.path) as client:
        client.execute(damage).fetchall()
    assert named in " ".join(db.check().problems)


def test_a_stale_model_is_checked_against_its_own_ratings(tmp_path):
    db = database(tmp_path, tastes(40), min_rating=3)
    later = [("u0", "i0", 1, 1_700_000_000), ("newcomer", "novelty", 5, 1_700_000_000)]
    db.import_(write_csv(tmp_path / "later.csv", later))
    assert db.check().ok
