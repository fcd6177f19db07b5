"""Picking a user and walking the lattice."""

from tests.fixtures import database, pairs
from tests.tui.driver import exploring


async def test_picking_a_user_lands_behind_their_first_recommendation(shelves):
    first = shelves.recommend("u17", 1)[0]
    why = shelves.explain("u17", first.item)
    async with exploring(shelves.path) as ui:
        assert "1 of 300" in ui.text
        await ui.type("u17")
        assert "1 of 11" in ui.text
        await ui.press("enter")
        assert ui.items == set(shelves.concept(why.supporting.premise).items)
        assert f"Why {first.title}?" in ui.text
        assert f"{why.supporting.count} of the {why.supporting.premise_count} people" in ui.text
        assert ui.values("Recommended") == shelves.recommend("u17", 100)


async def test_the_picker_pages_through_all_users(shelves):
    async with exploring(shelves.path, size=(80, 24)) as ui:
        await ui.press(*["pagedown"] * 6)
        place = ui.app.screen.results.cursor
        assert place > 64
        await ui.press("enter")
        assert ui.main.state.user == f"u{place}"


async def test_steps_are_the_covers_and_say_whether_the_user_stays(shelves):
    async with exploring(shelves.path, "u4") as ui:
        await ui.press("0")
        for _ in range(2):
            here = shelves.concept(ui.items)
            assert ui.values("Narrower") == list(here.narrower)
            assert ui.values("Broader") == list(here.broader)
            marks = [row.cells[-1].text == "✓" for row in ui.pane("Narrower").data.rows]
            assert marks == ["u4" in shelves.concept(step.items).users for step in here.narrower]
            await ui.press("j", "enter")
            assert ui.items == set(here.narrower[1].items)


async def test_back_follows_history_across_steps_and_users(example):
    async with exploring(example.path, "9") as ui:
        assert ui.items == {"a", "b", "e"}
        await ui.press("down", "enter", "backspace")
        assert ui.pane("Narrower").cursor == 1
        await ui.press("shift+tab", "shift+tab", "enter")
        assert ui.items == {"b", "e"}
        await ui.press("u", "2", "enter")
        assert "User 2" in ui.text
        await ui.press("backspace")
        assert (ui.main.state.user, ui.items) == ("9", {"b", "e"})
        await ui.press("backspace", "backspace")
        assert (ui.main.state.user, ui.items) == ("9", {"a", "b", "e"})


async def test_the_walk_goes_on_under_the_stored_support(example):
    async with exploring(example.path, "9") as ui:
        await ui.press("enter", "enter")
        assert ui.main.view.concept.users == ("8",)
        assert example.info().min_support == 3
        assert "✗ without user 9" in ui.text
        assert "no item left to add" in ui.text


async def test_find_own_group_and_members(shelves):
    async with exploring(shelves.path, "u4") as ui:
        await ui.press("o")
        assert ui.items == {rating.item for rating in shelves.history("u4")}
        await ui.press("/")
        await ui.type("film 33")
        await ui.press("enter")
        group = shelves.concept(["i33"])
        assert ui.items == set(group.items)
        await ui.press("s")
        theme = group.user_themes[0]
        assert f"{theme.count} of {theme.of} people" in ui.text
        await ui.press("escape", "p")
        assert f"1 of {group.count}" in ui.text
        await ui.press("down", "enter")
        assert ui.main.state.user == shelves.users(2, among=group.users)[1].user


async def test_the_mouse_walks_too(example):
    async with exploring(example.path, "9", size=(200, 60)) as ui:
        await ui.pilot.double_click("Narrower", offset=(8, 2))
        await ui.sees("Here: 2 of 9")
        assert ui.items == {"a", "b", "d", "e"}
        await ui.pilot.double_click("Members", offset=(4, 2))
        await ui.sees("User 8")
        await ui.pilot.click("Crumbs", offset=(3, 0))
        await ui.sees("Here: all 9 people")
        await ui.pilot.click("KeyBar", offset=(ui.text.splitlines()[-1].index("Diagram"), 0))
        await ui.sees("Broader above")


async def test_words_fit_baskets_and_crosses(tmp_path):
    (baskets := tmp_path / "shop.basket").write_text("egg,milk\negg,milk,flour\negg\ntea\n")
    shop = database(tmp_path, pairs(["a"]), "shop")
    shop.import_(baskets, layout="baskets", replace=True)
    shop.build()
    async with exploring(shop.path, "3") as ui:
        assert "2 of the 3 baskets that held egg" in ui.text
        assert "rated" not in ui.text and "people" not in ui.text
    rows = [("a", "x", 5), ("a", "y", 1), ("b", "x", 4), ("b", "z", 5), ("c", "y", 5)]
    async with exploring(database(tmp_path, rows, min_rating=4).path, "a") as ui:
        await ui.press("/", "y", "enter")
        assert "Here: 1 of 3 people liked this" in ui.text
        assert "✗ without user a" in ui.text


async def test_the_diagram_of_a_small_lattice_is_whole_and_can_be_walked(whole):
    async with exploring(whole.path, "9", size=(80, 24)) as ui:
        await ui.press("d")
        canvas = ui.app.screen.canvas
        assert (len(canvas.chart.hasse.intents), len(canvas.chart.hasse.edges)) == (20, 40)
        assert (canvas.max_scroll_x, canvas.max_scroll_y) == (0, 0)
        await ui.press("up", "up", "up")
        assert "All 9 people" in ui.text
        await ui.press("down", "left", "left", "enter", "escape")
        assert ui.app.screen is ui.main
        assert len(ui.items) == 1


async def test_the_diagram_of_a_large_lattice_follows_the_walk(shelves):
    async with exploring(shelves.path, "u4") as ui:
        start = ui.items
        await ui.press("d", "down", "enter")
        drawn = ui.app.screen.canvas.chart.hasse
        centre = drawn.intents[drawn.focus]
        assert not drawn.whole
        assert centre in [step.items for step in shelves.concept(start).narrower]
        assert ui.app.screen.query("Table").last().row.value == shelves.recommend(items=centre)[0]
        await ui.press("up", "up", "enter", "backspace", "escape")
        assert ui.items == set(centre)
