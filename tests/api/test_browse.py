from itertools import pairwise

import duckdb
import pytest

from fcarec.api.database import Database
from fcarec.errors import UnknownError, UsageError
from tests.fixtures import database, pairs, write_csv


def intents(rows):
    return ["".join(row.items) for row in rows]


def test_concepts_are_filtered_and_paged(example):
    assert intents(example.concepts(0, users=9, sort="size")) == ["abe", "be", "ab", "b", "a", ""]
    assert intents(example.concepts(0, items="c", min_size=3, min_count=4)) == ["bcd"]
    page = example.concepts(2, search="croods", sort="count", offset=1)
    assert (page, page.total) == (example.concepts(0, items="c", sort="count")[1:3], 4)


@pytest.mark.parametrize("sort", ["count", "lift", "cohesion", "stability"])
def test_concepts_are_sorted(shelves, sort):
    values = [getattr(row, sort) for row in shelves.concepts(0, sort=sort)]
    assert values == sorted(values, reverse=True)
    assert values[0] > values[-1]


def test_rules_are_filtered(example):
    assert {rule.item for rule in example.rules(premise="c")} == {"b", "d"}
    assert [rule.premise for rule in example.rules(item="Ratatouille")] == [("a", "b")]
    assert example.rules(min_confidence=1).total == 2
    assert example.rules(1, sort="lift")[0].lift == pytest.approx(0.8 * 9 / 5)


def test_the_partition(example):
    heads = {"".join(row.items): row.concepts for row in example.lattices(0)}
    assert heads.keys() == {"abc", "abd", "abe", "bcd", "bce", "bde"}
    assert heads["abe"] == 6
    (head,) = example.lattices(users=9, extents=True)
    assert (head.items, head.users) == (tuple("abe"), ("1", "7", "8", "9"))
    inside = example.concepts(0, lattice=head.lattice, sort="size")
    assert intents(inside) == ["abe", "be", "ab", "b", "a", ""]
    with pytest.raises(UnknownError, match="no lattice 7"):
        example.concepts(lattice=7)


def test_any_duckdb_client_sees_what_the_api_does(example):
    with duckdb.connect(example.path, read_only=True) as client:
        columns = "premise, item, count, premise_count, support, confidence, lift"
        rules = client.sql(f"SELECT {columns} FROM rules ORDER BY ALL").fetchall()
        concepts = client.sql("SELECT items, count FROM concepts ORDER BY ALL").fetchall()
        assert client.sql("SELECT count(*) FROM edges").fetchall() == [(example.info().edges,)]
        assert client.sql("FROM ratings WHERE user = '2' ORDER BY ALL").fetchall() == [
            ("2", "a", 5.5, None),
            ("2", "d", 8.5, None),
        ]
    assert concepts == sorted((list(c.items), c.count) for c in example.concepts(0))
    for row, rule in zip(
        rules, sorted(example.rules(0), key=lambda r: (r.premise, r.item)), strict=True
    ):
        assert row == (list(rule.premise), *map(pytest.approx, list(vars(rule).values())[1:]))


def test_users_come_in_natural_order_with_an_exact_match_first(shelves):
    assert [row.user for row in shelves.users(3, offset=9)] == ["u9", "u10", "u11"]
    found = shelves.users(2, search="u29")
    assert ([row.user for row in found], found.total) == (["u29", "u290"], 11)
    assert found[0].attributes == {"age": ("35-44",), "gender": ("M",)}


def test_a_concept_has_a_theme_and_a_public(shelves):
    found = shelves.concept(["i30", "i32"])
    theme, who = found.themes[0], found.user_themes[0]
    assert (theme.attribute, theme.value, theme.count, theme.lift) == ("genre", "Western", 2, 4)
    assert (who.attribute, who.value, who.of) == ("age", "45-54", found.count)
    assert who.lift == pytest.approx(who.count / found.count * 4)


def test_genres_gather_along_paths(shelves):
    paths = shelves.theme_paths()
    assert {path.value for path in paths[:4]} == {"Comedy", "Horror", "Western", "Sci-Fi"}
    first = paths[0].path
    assert len(first) > 1
    for broad, narrow in pairwise(first):
        assert narrow in [step.items for step in shelves.concept(broad).narrower]


def test_genres_go_with_age_bands(shelves):
    found = {(pair.value, pair.other_value) for pair in shelves.theme_pairs(4)}
    assert found == {
        ("Comedy", "18-24"),
        ("Horror", "35-44"),
        ("Western", "45-54"),
        ("Sci-Fi", "65+"),
    }


def test_derived_contexts_work_like_any_other(shelves, tmp_path):
    shelves.derive(tmp_path / "films.duckdb", rows="items")
    films = Database(tmp_path / "films.duckdb")
    assert films.build(min_support=1).concepts == 10
    assert films.concept(["Comedy", "Drama"]).users[0] == "Film 1, The (1951)"
    assert not any("genre" in film.attributes for film in films.users(0))
    shelves.derive(tmp_path / "people.duckdb")
    people = Database(tmp_path / "people.duckdb")
    people.build()
    assert people.concept("Western").user_themes[0].value == "45-54"
    assert people.recommend("u0")
    assert people.check().ok
    with pytest.raises(UsageError, match="already exists"):
        shelves.derive(people.path)


def test_a_long_basket_gives_few_concepts(tmp_path):
    long = " ".join(f"p{number}" for number in range(40))
    assert database(tmp_path, pairs([long, long, "salt"]), min_support=0).info().concepts == 4


def test_listings_open_on_variety_and_still_give_everything(shelves):
    for verb in shelves.concepts, shelves.rules:
        every = verb(0)
        assert sorted(map(repr, every)) == sorted(map(repr, verb(0, sort="count")))
        assert verb(3, offset=2) == every[2:5]
    named = [item for rule in shelves.rules(12) for item in (*rule.premise, rule.item)]
    assert len(set(named)) == len(named)
    assert all(len(row.items) > 1 for row in shelves.concepts(12))
    assert shelves.concepts(0)[-1].items == ()
    counts = [rule.count for rule in shelves.rules(0)]
    assert shelves.rules(min_count=30).total == sum(count >= 30 for count in counts) > 0


def test_a_default_build_stores_the_whole_lattice_with_extents(tmp_path):
    db = database(tmp_path, pairs(["a b", "b c", "b"]), rules=False)
    found = db.concepts(0, sort="count", extents=True)
    assert [(row.items, row.users, row.stability, row.stability_exact) for row in found] == [
        (("b",), ("u0", "u1", "u2"), 5 / 8, True),
        (("a", "b"), ("u0",), 1 / 2, True),
        (("b", "c"), ("u1",), 1 / 2, True),
        (("a", "b", "c"), (), 1, True),
    ]
    db.import_(write_csv(tmp_path / "more.csv", [("u3", "b")]))
    assert db.concepts(0, sort="count", extents=True) == found


def test_an_item_under_the_support_has_concepts_and_rules(tmp_path):
    baskets = ["a b"] * 9 + ["x y a", "x y b", "x y z", "y z", "w a"]
    db = database(tmp_path, pairs(baskets), min_support=5)
    assert sorted(intents(db.concepts(0, items="x"))) == ["axy", "bxy", "xy", "xyz"]
    assert intents(db.concepts(0, items="x", min_count=2)) == ["xy"]
    (rule,) = db.rules(item="x")
    assert (rule.premise, rule.count, rule.premise_count, rule.lift) == (("y",), 3, 4, 3.5)
    assert [(rule.item, rule.confidence) for rule in db.rules(premise="x")] == [("y", 1)]
    assert not db.rules(item="x", min_count=4)
