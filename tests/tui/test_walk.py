"""Picking a user and walking the lattice."""

from tests.fixtures import database, pairs, tastes, write_csv
from tests.tui.driver import exploring


async def test_the_way_in_is_by_user_by_item_or_by_segment(shelves):
    first = shelves.recommend("u17", 1)[0]
    async with exploring(shelves.path) as ui:
        assert "1 of 300" in ui.text
        assert ui.values("#segments") == [each.items for each in shelves.segments(0)] != []
        await ui.type("u17")
        assert "1 of 11" in ui.text
        await ui.press("enter")
        assert f"Why {first.title}?" in ui.text
        assert ui.values("Recommended") == shelves.recommend("u17", 100)
        await ui.press("u")
        await ui.type("flim 33")
        await ui.press("enter")
        assert ui.items == set(shelves.concept("i33").items)
        await ui.press("v", "enter")
        segment = shelves.segments(1)[0]
        assert (ui.items, ui.count) == (set(segment.items), segment.count)
        assert f"Near  {segment.name[:20]}" in ui.text


async def test_the_picker_pages_through_all_users(shelves):
    async with exploring(shelves.path, size=(80, 24)) as ui:
        ui.send(*["pagedown"] * 9)
        await ui.settle()
        place = ui.app.screen.results.cursor
        assert place > 64
        await ui.press("enter")
        assert ui.main.state.user == f"u{place}"


async def test_steps_are_telling_items_or_covers_and_say_whether_the_user_stays(shelves):
    def marks():
        return [row.cells[-1].text == "✓" for row in ui.pane("Narrower").data.rows]

    async with exploring(shelves.path, "u4") as ui:
        await ui.press("0", "j", "enter")
        assert ui.items == set(shelves.concept(shelves.concept().related[1].item).items)
        here = shelves.concept(ui.items)
        assert ui.values("Narrower") == list(here.related)
        assert ui.values("Broader") == list(here.broader)
        groups = (shelves.concept([*here.items, step.item]) for step in here.related)
        assert marks() == ["u4" in group.users for group in groups]
        await ui.press("x")
        assert ui.values("Narrower") == list(here.narrower)
        assert marks() == ["u4" in shelves.concept(step.items).users for step in here.narrower]
        await ui.press("j", "enter")
        assert ui.items == set(here.narrower[1].items)


async def test_typing_narrows_a_list_and_adds_an_item_to_the_group(shelves):
    async with exploring(shelves.path, "u4") as ui:
        await ui.press("0")
        ui.send(*"Flim 33", "enter")  # all at once, and with letters that are commands
        await ui.settle()
        assert ui.app.screen is ui.main and ui.main.state.path == ("i33",)
        await ui.type("/i344")
        await ui.press("backspace", "enter")
        assert ui.main.state.path == ("i33", "i34")
        await ui.press("right")
        wanted = ui.values("Recommended")[3]
        await ui.type(f"/{wanted.title}")
        assert ui.values("Recommended") == [wanted] and f"Why {wanted.title}?" in ui.text
        await ui.press("escape")
        assert len(ui.values("Recommended")) > 3 and ui.pane("Recommended").cursor == 3


async def test_the_right_half_speaks_of_the_group_once_the_user_is_left_behind(example):
    async with exploring(example.path, "5", size=(80, 24)) as ui:
        await ui.press("0")
        assert "for user 5" in ui.text
        assert not ui.pane("Broader").display
        await ui.type("/cro")
        await ui.press("enter")
        assert "from this group" in ui.text
        assert ui.values("Recommended") == example.recommend(items=["b", "c"], n=100)
        await ui.press("g")
        assert ui.values("Recommended") == example.recommend("5", 100)
        await ui.press("g", "g", "backspace")
        assert ui.values("Recommended") == example.recommend("5", 100)


async def test_enter_lands_on_the_group_that_the_reason_counted(tmp_path):
    db = database(tmp_path, tastes(40), min_rating=4, min_support=4)
    async with exploring(db.path, "u1") as ui:
        await ui.press("right")
        for method, verb in (("weighted", "rated"), ("rules", "liked")):
            await ui.press("m", *method[:4], "enter")
            rows = ui.values("Recommended")
            place = next(at for at, row in enumerate(rows) if row.because_item)
            await ui.press(*["down"] * place, "enter")
            assert ui.count == rows[place].premise_count
            assert f"Here: {ui.count} of 40 people {verb}" in ui.text
            assert f"Why {rows[place].title}?" in ui.text


async def test_back_follows_history_across_steps_and_users(example):
    async with exploring(example.path, "9", method="cascade") as ui:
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
    async with exploring(example.path, "9", method="cascade") as ui:
        await ui.press("enter", "enter")
        assert ui.main.view.concept.users == ("8",)
        assert example.info().min_support == 3
        assert "✗ without user 9" in ui.text
        assert "no item left to add" in ui.text


async def test_find_own_group_and_members(shelves):
    async with exploring(shelves.path, "u4") as ui:
        await ui.press("o")
        assert ui.items == {rating.item for rating in shelves.history("u4")}
        await ui.press("i")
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
    async with exploring(example.path, "9", method="cascade", size=(200, 60)) as ui:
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
        await ui.press("i", "y", "enter")
        assert "Here: 1 of 3 people liked this" in ui.text
        assert "✗ without user a" in ui.text


async def test_the_diagram_of_a_small_lattice_is_whole_and_can_be_walked(whole):
    async with exploring(whole.path, "9", method="cascade", size=(80, 24)) as ui:
        await ui.press("d")
        canvas = ui.app.screen.canvas
        assert (len(canvas.chart.hasse.intents), len(canvas.chart.hasse.edges)) == (20, 40)
        drawing = canvas.chart.drawing
        last_lines = (
            drawing.lines[box.row + box.height - 1][box.column : box.column + box.width].strip()
            for box in drawing.boxes
            if box.user_rows
        )
        assert sorted(last_lines) == list("123456789") and canvas.max_scroll_x == 0
        await ui.press(*["up"] * 4)
        assert "All 9 people" in ui.text
        await ui.press("down", "left", "left", "enter", "escape")
        assert ui.app.screen is ui.main
        assert len(ui.items) == 1


async def test_the_diagram_of_a_large_lattice_follows_the_walk(shelves):
    async with exploring(shelves.path, "u4", size=(120, 36)) as ui:
        start = ui.items
        await ui.press("d", "down", "enter")
        drawn = ui.app.screen.canvas.chart.hasse
        centre = drawn.intents[drawn.focus]
        assert not drawn.whole
        assert centre in [
            shelves.concept([*start, step.item]).items for step in shelves.related(start, n=10)
        ]
        assert ui.app.screen.query("Table").last().row.value == shelves.recommend(items=centre)[0]
        await ui.press("up", "up", "enter", "backspace", "escape")
        assert ui.items == set(centre)


async def test_new_items_and_users_can_be_picked(tmp_path):
    db = database(tmp_path, pairs(["tea milk", "tea jam", "tea milk"]))
    db.import_(
        items=write_csv(tmp_path / "items.csv", [("cake", "Cake")], ("item", "title")),
        users=write_csv(tmp_path / "users.csv", [("new", "Hull")], ("user", "town")),
    )
    db.build()
    async with exploring(db.path) as ui:
        await ui.type("hull")
        await ui.press("enter")
        assert ui.values("Recommended") == db.recommend("new", 100) != []
        await ui.type("Cake")
        await ui.press("enter")
        assert ui.notices[-1] == "Nobody chose Cake." and ui.count == 3
