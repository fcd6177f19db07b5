"""Telling steps, themes that need evidence, and search."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fcarec
from fcarec.api.concept import related
from fcarec.arrays import Csr
from fcarec.lattice import themes
from fcarec.lattice.related import ranked
from fcarec.model.search import Texts
from tests.lattice import oracle
from tests.support import DATA


@given(oracle.tables(), st.data())
def test_related_holds_every_other_item_of_the_group(table, data):
    rows, width = table
    context = oracle.context_of(rows, width)
    extent = context.extent(sorted(data.draw(st.sets(st.sampled_from(range(width)), max_size=2))))
    intent = context.intent(extent)
    items, counts = ranked(context, extent, intent)
    due = {item: sum(item in rows[user] for user in extent) for item in range(width)}
    assert dict(zip(items.tolist(), counts.tolist(), strict=True)) == {
        item: count for item, count in due.items() if 0 < count < len(extent)
    }


def test_chance_expects_each_items_own_count():
    random = np.random.default_rng(0)
    odds = np.outer(random.lognormal(-1, 1, 500), random.lognormal(-1, 1.5, 80))
    crosses = random.random(odds.shape) < odds / (1 + odds)
    context = oracle.context_of([set(np.flatnonzero(row)) for row in crosses], 80)
    expected = context.chance.expected(np.arange(500))
    assert expected == pytest.approx(crosses.sum(axis=0), rel=0.02)


def test_related_items_are_of_the_same_taste(shelves):
    here = shelves.concept("i30")
    assert {row.item for row in here.related[:14]} == {f"i{i}" for i in range(31, 45)}
    first, both = here.related[0], shelves.concept(["i30", here.related[0].item]).count
    everyone = shelves.concept(first.item).count
    assert (first.count, first.lift) == (both, pytest.approx(both / here.count * 300 / everyone))
    page = related(shelves, "i30", n=2, offset=1)
    assert (tuple(page), page.total) == (here.related[1:3], here.related_total)
    assert [row.item for row in related(shelves, "i30", search="flim 1981")] == ["i31"]


@pytest.mark.shared
def test_totoro_leads_to_studio_ghibli(tmp_path):
    db = fcarec.open(tmp_path / "films.duckdb")
    db.import_(DATA / "ml-latest-small/ratings.csv")
    ghibli = {"5618", "6350", "31658", "3000", "7099", "26776", "26662", "5690"}
    assert sum(row.item in ghibli for row in db.concept("5971", n=5).related) >= 4


def test_one_item_has_no_theme(shelves):
    assert shelves.concept("i30").themes == ()


def test_random_groups_seldom_have_a_theme():
    random = np.random.default_rng(0)
    countries = Csr.from_rows(random.zipf(1.6, (2000, 1)) % 40, 40)
    groups = (random.choice(2000, size, replace=False) for size in (3, 10, 64, 400) * 50)
    assert sum(len(themes.of_users(countries, group).labels) for group in groups) <= 4


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("totoro", {0}),
        ("totorro", {0}),
        ("tootro", {0}),
        ("nieghbor totro", {0}),
        ("AMELIE", {2}),
        ("star wards", {3}),
        ("wsr", set()),
        ("1978", set()),
        ("(.*", set()),
        ("", {0, 1, 2, 3, 4}),
    ],
)
def test_search_forgives_a_typo(text, found):
    titles = ["My Neighbor Totoro", "Edge of Tomorrow", "Amélie", "Star Wars (1977)", "Edwards"]
    assert Texts(titles).search(text) == found


def test_users_are_found_by_attribute(shelves):
    found = shelves.users(0, search="gender=f 35-44")
    assert [row.user for row in found] == [f"u{user}" for user in range(1, 300, 8)]
    assert [row.user for row in shelves.users(4, search="44")] == ["u44", "u144", "u244", "u1"]
