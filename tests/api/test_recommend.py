"""What every method promises, through the Python API."""

import pytest

import fcarec
from fcarec.errors import NotBuiltError, UnknownError
from fcarec.methods.registry import METHODS
from tests.fixtures import database, pairs, tastes, write_csv

every_method = pytest.mark.parametrize("method", METHODS)


def items_of(rows):
    return [row.item for row in rows]


@every_method
def test_a_list_is_ranked_new_and_reasoned(shelves, method):
    rows = shelves.recommend("u5", method=method)
    assert [row.rank for row in rows] == list(range(1, len(rows) + 1))
    assert len(set(items_of(rows))) == len(rows) > 0
    assert not set(items_of(rows)) & set(items_of(shelves.history("u5")))
    assert [row.score for row in rows] == sorted((row.score for row in rows), reverse=True)
    assert all(row.reason and row.user == "u5" for row in rows)
    assert shelves.recommend("u5", 2, method=method) == rows[:2]


@every_method
def test_the_parts_add_up_to_the_score(shelves, method):
    for row in shelves.recommend("u6", 4, method=method):
        why = shelves.explain("u6", row.item, method=method)
        assert (why.method, why.reason) == (row.method, row.reason)
        assert why.score == pytest.approx(row.score, abs=1e-6)
        assert sum(part.contribution for part in why.parts) == pytest.approx(why.score)


@every_method
def test_the_counts_can_be_checked(shelves, method):
    item = shelves.recommend("u7", method=method)[0].item
    why = shelves.explain("u7", item, method=method)
    for counted in filter(None, [why.supporting, *why.parts[:3]]):
        if getattr(counted, "attribute", None):  # counted in test_weighted_fitting
            continue
        assert counted.premise_count == shelves.concept(counted.premise).count
        assert counted.count == shelves.concept([*counted.premise, item]).count


@every_method
def test_a_row_holds_the_facts_of_its_reason(shelves, method):
    for row in shelves.recommend("u8", method=method):
        assert f"{row.count:,} " in row.reason
        assert 0 < row.count <= row.premise_count
        assert row.because_item is None or shelves.title(row.because_item) in row.reason


@every_method
def test_everyone_gets_what_each_would_get(shelves, method):
    rows = list(shelves.recommend_all(3, method=method))
    for user in ("u0", "u150", "u99"):
        assert [r for r in rows if r.user == user] == shelves.recommend(user, 3, method=method)
    blocks = shelves.rank_all(3, method=method)
    assert [(row.user, row.item) for row in rows] == [
        (user, block.item_ids[item])
        for block in blocks
        for user, items in zip(block.users, block.items, strict=True)
        for item in items[items >= 0]
    ]


@every_method
def test_a_basket_is_served_alone_or_with_a_history(shelves, method):
    basket = ["i1", "i2", "i3"]
    alone = shelves.recommend(items=basket, method=method)
    assert alone[0].user is None
    both = shelves.recommend("u1", items=basket, method=method)
    assert both
    again = shelves.recommend("u1", 0, items=basket, method=method, include_seen=True)
    assert not set(basket) & set(items_of(alone + both + again))


@every_method
def test_filters(shelves, method):
    def listed(**filters):
        return items_of(shelves.recommend("u4", 0, method=method, **filters))

    everything = listed()
    assert all(int(i[1:]) < 15 for i in listed(where="Genre=comedy"))
    assert all(int(i[1:]) < 30 for i in listed(where={"genre": ["Comedy", "Horror"]}))
    assert listed(allow=[everything[0], "not stocked"]) == everything[:1]
    assert listed(allow=[]) == []
    assert everything[0] not in listed(deny=everything[0])


def test_auto_learns_the_groups_and_fills_its_lists(shelves):
    held = shelves.info()
    assert held.validation[held.method] > 2 * held.validation["popular"]
    assert all(int(item[1:]) < 15 for item in items_of(shelves.recommend("u0", 3)))
    assert len(shelves.recommend("u0", 0)) == 60 - len(shelves.history("u0"))


def test_min_score_is_inclusive_and_stops_the_filling(example):
    assert items_of(example.recommend(2, min_score=8 / 9)) == ["b"]
    assert example.recommend(2, min_score=0.9) == []


def test_what_if_an_item_is_dropped(example):
    assert example.recommend(9, method="rules", without="e")[0].item == "e"


def test_include_seen(example):
    assert items_of(example.recommend(9, 1, method="popular", include_seen=True)) == ["b"]


def test_hidden_items_are_never_offered(tmp_path):
    db = database(
        tmp_path,
        pairs(["tea post", "tea post milk", "tea", *["tea post milk"] * 2]),
        min_support=1,
    )
    assert items_of(db.hide("post")) == ["post"]
    db.build()
    assert items_of(db.recommend("u2")) == items_of(db.similar("tea")) == ["milk"]
    assert db.hide("post", undo=True) == []
    assert items_of(db.recommend("u2")) == ["post", "milk"]


def test_new_ratings_count_before_the_next_build(tmp_path):
    db = database(tmp_path, tastes(120), min_support=8)
    first = db.recommend("u0")[0].item
    late = [("u0", first, 5, 1_700_000_000), ("a new user", "a new item", 4, 1_700_000_000)]
    late += [("a new user", f"i{i}", 4 + i % 2, 1_700_000_000) for i in range(16, 22)]
    db.import_(write_csv(tmp_path / "late.csv", late))
    assert (db.info().stale, db.info().new_events) == (True, 8)
    for method in METHODS:
        assert first not in items_of(db.recommend("u0", method=method))
        row = db.recommend("a new user", method=method)[0]
        assert db.explain("a new user", row.item, method=method).score == pytest.approx(row.score)
        db.explain("u0", "a new item", method=method)
    assert 15 <= int(db.recommend("a new user")[0].item[1:]) < 30
    assert db.concepts(1, users="a new user", min_size=2)
    assert db.rules(search="a new item") == []


def test_a_low_rating_is_no_cross_but_is_seen(tmp_path):
    rows = [(user, item, 5) for user in "pqr" for item in "ab"] + [("me", "a", 5), ("me", "b", 1)]
    db = database(tmp_path, [*rows, ("you", "a", 4)], min_support=2, min_rating=4)
    assert db.concept("b").count == 3
    assert db.recommend("me", method="rules") == []
    assert db.recommend("you", method="rules")[0].reason == ("3 of all 5 people liked it")


def test_popular_does_not_pad_with_what_nobody_liked(tmp_path):
    rows = [("p", "a", 5), ("q", "a", 5), ("q", "b", 1), ("me", "c", 5)]
    db = database(tmp_path, rows, min_support=1, min_rating=4)
    assert items_of(db.recommend("me", method="popular")) == ["a"]


def test_flat_raters_have_no_neighbours(tmp_path):
    rows = [("flat", item, 0.1) for item in "abd"] + [("u", "a", -2), ("u", "b", 4), ("u", "c", 5)]
    db = database(tmp_path, rows)
    assert db.predict("flat", "c").rating is None
    assert db.recommend("flat", method="neighbours") == []


def test_neighbours_do_not_pad(tmp_path):
    mine = [("me", "a", 5), ("me", "b", 4), ("me", "c", 1)]
    theirs = [("n1", item, rating) for item, rating in zip("abcde", [5, 4, 1, 5, 4], strict=True)]
    rows = database(tmp_path, mine + theirs).recommend("me", method="neighbours")
    assert [(row.item, round(row.score, 3)) for row in rows] == [("d", 4.533), ("e", 3.533)]


def test_an_item_is_recommended_once_by_its_best_rule(tmp_path):
    baskets = ["flour egg milk"] * 2 + ["flour milk", "egg milk", "flour egg", "salt"]
    db = database(tmp_path, pairs(baskets), min_support="30%", min_confidence=0.6)
    rows = db.recommend(items=["flour", "egg"], method="rules")
    assert [(row.item, row.score) for row in rows] == [("milk", 0.75)]


@pytest.mark.parametrize("name", ["i7", "Film 7, The (1957)", "the film 7 (1957)", "The Film 7"])
def test_a_title_stands_for_its_item(shelves, name):
    assert shelves.explain("u0", name).item == "i7"


def test_near_misses_get_suggestions(shelves):
    with pytest.raises(UnknownError, match=r"Did you mean 'Film 7, The \(1957\)'"):
        shelves.similar("The Flim 7")
    with pytest.raises(UnknownError, match="'u299'"):
        shelves.recommend("u2999")


def test_refusals(tmp_path):
    with pytest.raises(NotBuiltError, match="fcarec build"):
        database(tmp_path, pairs(["a b"])).recommend("u0")
    with pytest.raises(fcarec.FcarecError, match="no database"):
        fcarec.open(tmp_path / "missing.duckdb").info()


def test_the_supporting_concept_rests_on_what_made_the_score(shelves):
    for user in (f"u{number}" for number in range(20)):
        why = shelves.explain(
            user, shelves.recommend(user, 1, method="weighted")[0].item, method="weighted"
        )
        parts = {part.premise[0]: part for part in why.parts if part.premise}
        strongest = max(part.contribution for part in parts.values())
        concept = why.supporting
        assert all(parts[item].contribution >= strongest / 10 for item in concept.premise)
        assert concept.count / concept.premise_count >= parts[concept.premise[0]].confidence
