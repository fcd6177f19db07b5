import random

import duckdb
import pytest

import fcarec
from fcarec.api.names import Names
from fcarec.api.segment_names import name_of
from fcarec.api.segments import segment_members, segments
from fcarec.errors import UnknownError
from fcarec.model.concepts import Theme
from tests.fixtures import database, write_csv
from tests.support import run

SETS = {"Herb Marker": range(5), "Tea Plate": range(5, 9), "Drawer Knob": range(9, 12)}


def purchases():
    """Generated: customers 0 to 119 buy most of one of three sets, and all buy at random."""
    chance = random.Random(0)
    for user in range(400):
        own = list(SETS.values())[user % 3] if user < 120 else ()
        items = {item for item in own if chance.random() < 0.9} | {*chance.sample(range(80), 4)}
        yield from ((f"c{user}", f"p{item}") for item in items)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    db = database(folder, purchases())
    titles = {item: f"{name} no. {item}" for name, items in SETS.items() for item in items}
    catalogue = [(f"p{item}", titles.get(item, f"Thing {item}")) for item in range(80)]
    people = [(f"c{u}", "Wales" if u < 120 and u % 3 == 0 else "Spain") for u in range(400)]
    people.append(("a guest", "Wales"))  # has bought nothing, so codes and rows differ
    db.import_(
        items=write_csv(folder / "items.csv", catalogue, ("item", "title")),
        users=write_csv(folder / "users.csv", people, ("user", "country")),
    )
    db.build(rules=False)
    return db


def test_segments_are_named_concepts(shop):
    found = segments(shop, extents=True)
    assert {row.name: set(row.items) for row in found} == {
        name: {f"p{item}" for item in items} for name, items in SETS.items()
    }
    for row in found:
        concept = shop.concept(row.items)
        assert (row.items, row.count, row.users) == (concept.items, concept.count, concept.users)
    assert found[0].user_themes[0].value == "Wales"
    assert [row.name for row in segments(shop, search="drawer nkob")] == ["Drawer Knob"]
    assert [row.name for row in segments(shop, items="p6")] == ["Tea Plate"]


def test_members_and_a_users_segments_agree(shop):
    herbs = segments(shop)[0]
    members = segment_members(shop, "herb marker", most=True)
    assert len(members) == herbs.near_count > herbs.count
    assert members[: herbs.count] == segment_members(shop, 1)
    for member in members[0], members[-1]:
        has = {row.item for row in shop.history(member.user)} & set(herbs.items)
        assert member.has == len(has)
        assert herbs in segments(shop, users=member.user, most=True)
        assert (herbs in segments(shop, users=member.user)) == (member.has == 5)
    with pytest.raises(UnknownError, match="Did you mean 1"):
        segment_members(shop, "herb")


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (["Harry Potter and the Cup (2001)", "Harry Potter and the Bird (2001)"], "Harry Potter"),
        (["Lord of the Rings: The Ring", "Lord of the Rings: The Towers"], "Lord of the Rings"),
        (["RED SPOT CERAMIC KNOB", "BLUE CERAMIC DRAWER KNOB", "PLATE"], "CERAMIC KNOB"),
        (["Thing one", "Thing two"], "Thing one + Thing two"),
        (["Used up", "Used too"], "Used, like Used up"),
    ],
)
def test_names_come_from_shared_words(titles, name):
    catalogue = [*titles, *(f"Thing {number}" for number in range(20))]
    assert name_of(Names("item", catalogue, catalogue), range(len(titles)), (), {"used"}) == name


def test_names_come_from_themes_where_titles_share_nothing():
    films = Names("item", ["1", "2"], ["Bambi", "Dumbo"])
    assert name_of(films, [0, 1], [Theme("genre", "Animation", 2, 2, 9)], set()) == (
        "Animation, like Bambi"
    )


def test_any_duckdb_client_sees_the_segments(shop):
    with duckdb.connect(shop.path, read_only=True) as client:
        rows = client.sql("SELECT segment, items, count, near_count FROM segments ORDER BY ALL")
        assert rows.fetchall() == [
            (row.segment, list(row.items), row.count, row.near_count) for row in shop.segments()
        ]
        members = client.sql("SELECT segment, user, has, size FROM segment_members ORDER BY ALL")
        assert members.fetchall() == sorted(
            (row.segment, row.user, row.has, row.size) for row in shop.segment_members(most=True)
        )
    assert shop.check().ok


def test_the_command(shop):
    assert "Herb Marker" in run("segments", "--db", shop.path).stdout
    lines = run("segments", "--members", 2, "--format", "csv", "--db", shop.path).stdout.split("\n")
    assert (lines[0], len(lines) - 2) == ("segment,name,user,has,size", shop.segments()[1].count)


def test_a_file_without_stored_segments_finds_the_same(shop, monkeypatch):
    due = segments(shop, extents=True)
    monkeypatch.setattr("fcarec.store.segments.load", lambda *_: None)
    assert segments(fcarec.open(shop.path), extents=True) == due
