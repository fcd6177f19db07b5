"""Recommendations, their reasons, and what if."""

import pytest

import fcarec
from fcarec.methods.registry import METHODS
from fcarec.tui.screens.compare import COMPARED
from tests.fixtures import write_csv
from tests.tui.driver import exploring


async def test_every_method_matches_the_api(shelves):
    async with exploring(shelves.path, "u5") as ui:
        for method in reversed(METHODS):
            await ui.press("m")
            await ui.type(method[:3])
            await ui.press("enter")
            assert ui.values("Recommended") == shelves.recommend("u5", 100, method=method)
            assert f"by {method}" in ui.text


async def test_why_follows_the_cursor_adds_up_and_leads_to_concepts(shelves):
    rows = shelves.recommend_all(2, method="weighted")
    second = next(r for r in rows if r.rank == 2 and r.because_item and not r.because_attribute)
    why = shelves.explain(second.user, second.item, method="weighted")
    async with exploring(shelves.path, second.user) as ui:
        await ui.press("m", "w", "enter", "right", "down")
        assert f"Why {second.title}?" in ui.text
        shown = [float(row.cells[0].text.replace("−", "-")) for row in ui.pane("Why").data.rows]
        assert sum(shown) == pytest.approx(second.score, abs=0.005 * len(shown))
        await ui.press("enter")
        assert ui.items == set(shelves.concept(second.because_item).items)
        place = max(at for at, part in enumerate(why.parts[:4]) if part.premise)
        await ui.press("tab", *["down"] * place, "enter")
        assert ui.items == set(shelves.concept(why.parts[place].premise).items)
        assert f"Why {second.title}?" in ui.text


async def test_neighbours_show_similarities_and_common_items(example):
    async with exploring(example.path, "9", method="cascade", size=(200, 60)) as ui:
        await ui.press("right", "down")
        assert "7.75 = 7.37 their own mean rating + 0.39 from 4 neighbours" in ui.text
        line = next(line for line in ui.text.splitlines() if " 0.93 " in line)
        assert "Turkeys · Kung Fu Panda · Ratatouille" in line


async def test_filter_and_from_this_group(shelves):
    async with exploring(shelves.path, "u5") as ui:
        await ui.press("f", "w", "e", "s", "enter")
        assert ui.values("Recommended") == shelves.recommend("u5", 100, where="genre=Western")
        assert "only Western" in ui.text
        await ui.press("f", "enter", "g")
        assert ui.values("Recommended") == shelves.recommend(items=ui.items, n=100)
        await ui.press("enter")
        assert ui.values("Recommended") == shelves.recommend(items=ui.items, n=100)
        assert "Recommended from this group" in ui.text


async def test_compare_marks_an_item_in_every_list_and_switches_method(shelves):
    async with exploring(shelves.path, "u5") as ui:
        await ui.press("c")
        first = shelves.recommend("u5", 1, method="weighted")[0].item
        for method in COMPARED:
            assert ui.values(f"#{method}") == shelves.recommend("u5", 100, method=method)
        place = [row.item for row in ui.values("#popular")].index(first) + 1
        assert ui.pane("#popular").data.legend == (f"◆ #{place}",)
        await ui.press("right", "enter")
        assert f"by {COMPARED[1]} " in ui.text


async def test_what_if_moves_the_ranking_and_saves_nothing(shelves):
    before, newest = shelves.version(), shelves.history("u5")[0].item
    async with exploring(shelves.path, "u5", size=(80, 24)) as ui:
        await ui.press("w", "enter", "+")
        await ui.type("i50")
        await ui.press("enter")
        assert ui.values("Recommended") == shelves.recommend("u5", 100, items="i50", without=newest)
        assert "what if +1 −1" in ui.text
        was = {row.item: row.rank for row in shelves.recommend("u5", 100)}
        moves = [(row.value, row.cells[2].text) for row in ui.pane("Recommended").data.rows]
        risen = [(each, move) for each, move in moves if was.get(each.item, 0) > each.rank]
        assert risen and all(move == f"▲{was[each.item] - each.rank}" for each, move in risen)
        await ui.press("escape")
        assert ui.values("Recommended") == shelves.recommend("u5", 100)
        assert "Narrower" in ui.text
    assert shelves.version() == before


async def test_a_basket_can_start_empty(example):
    async with exploring(example.path) as ui:
        await ui.press("escape", "w")
        assert "The basket is empty" in ui.text
        await ui.press("+", *"cro", "enter")
        assert ui.values("Recommended") == example.recommend(items=["c"], n=100)
        await ui.press("n")
        assert ui.values("Recommended") == example.recommend(items=[], n=100)


@pytest.fixture(scope="module")
def sequels(tmp_path_factory):
    """Each sequel has one viewer, too few for a rule from an item, so its genre speaks for it."""
    folder = tmp_path_factory.mktemp("sequels")
    seen = [(f"u{user}", f"i{user % 4}-{part}") for user in range(19) for part in (0, 1, 2 + user)]
    films = sorted({(item, f"Film {item}", f"Genre {item[1]}") for _, item in seen})
    people = [(f"u{user}", f"Town {user % 4}") for user in range(24)]
    db = fcarec.open(folder / "sequels.duckdb")
    db.import_(
        write_csv(folder / "seen.csv", seen, ("user", "item")),
        items=write_csv(folder / "films.csv", films, ("item", "title", "genres")),
        users=write_csv(folder / "people.csv", people, ("user", "region")),
    )
    db.build()
    return db


@pytest.mark.parametrize("of_items", [True, False])
async def test_a_reason_by_an_attribute_leads_to_the_group_that_it_counted(sequels, of_items):
    row = next(
        row
        for row in sequels.recommend_all(30, method="weighted")
        if row.because_attribute and (row.because_item is not None) == of_items
    )
    async with exploring(sequels.path, row.user, method="weighted") as ui:
        await ui.press("right")
        ui.send(*["down"] * (row.rank - 1))
        await ui.sees(f"Why {row.title[:8]}")
        for keys in (["enter"], ["escape", "tab", "enter"]):  # from the list, then from Why
            await ui.press(*keys)
            await ui.sees(f"The {row.premise_count} people")
            assert {item.item: item.count for item in ui.values("Table")}[row.item] == row.count
            await ui.press("right")
            assert len(ui.pane("Table").data) == row.premise_count
        member = ui.values("Table")[0]
        await ui.press("enter")
        assert ui.main.view.state.user == member
