"""The lists of rules, lattices and themes; help, palette, copy and export."""

import json
import re

import fcarec
from fcarec.tui.screens.keys import KEYS
from fcarec.tui.widgets.bars import key_name
from tests.fixtures import write_csv
from tests.support import ROOT, run
from tests.tui.driver import exploring


async def test_rules_are_searched_sorted_paged_and_lead_to_their_premise(shelves):
    async with exploring(shelves.path, "u5") as ui:
        await ui.press("r", "end")
        total = shelves.rules().total
        assert f"{total:,} of {total:,}" in ui.text
        assert ui.app.screen.table.row.value == shelves.rules(1, offset=total - 1)[0].premise
        await ui.press("/", *"i33", "escape", "s", "s", "s")
        found = shelves.rules(64, search="i33", sort="lift")
        assert ui.values("Table") == [rule.premise for rule in found]
        assert f"1 of {found.total:,}" in ui.text
        await ui.press("enter")
        assert ui.items == set(shelves.concept(found[0].premise).items)


async def test_the_other_lists_match_the_api(shelves):
    async with exploring(shelves.path, "u5") as ui:
        await ui.press("l")
        assert ui.values("Table") == [head.items for head in shelves.lattices(64)]
        lines = ui.text.splitlines()
        y = next(y for y, line in enumerate(lines) if "Members" in line)
        await ui.pilot.click(offset=(lines[y].index("Members"), y))
        await ui.sees("sorted by members")
        assert ui.values("Table") == [head.items for head in shelves.lattices(64, sort="count")]
        await ui.press("right")
        assert ui.values("Table") == [concept.items for concept in shelves.concepts(64)]
        await ui.press("right")
        assert f"1 of {shelves.theme_paths().total}" in ui.text
        await ui.press("right")
        assert f"1 of {shelves.theme_pairs().total}" in ui.text
        await ui.press("/", *"zz")
        assert "Nothing matches" in ui.text


async def test_export_writes_what_the_command_prints_and_asks_before_replacing(example, tmp_path):
    printed = run(
        "recommend", 9, "-n", 100, "--method", "cascade", "--format", "csv", "--db", example.path
    ).stdout
    (file := tmp_path / "recommendations.csv").write_text("mine")
    async with exploring(example.path, "9", method="cascade") as ui:
        await ui.press("e", "enter")
        assert "again to replace" in ui.text
        assert file.read_text() == "mine"
        await ui.press("enter")
        assert file.read_text() == printed
        for place in range(1, 5):
            await ui.press("e", *["down"] * place, "enter")
        await ui.press("r", "e", "backspace", "backspace", "backspace", "enter")
        assert "Export" in ui.text and not (tmp_path / "rules.").exists()
        await ui.press(*"json", "enter")
    assert len(json.loads((tmp_path / "rules.json").read_text())) == 9
    assert json.loads((tmp_path / "group.json").read_text())[0]["items"] == ["a", "b", "e"]
    assert len((tmp_path / "members.csv").read_text().splitlines()) == 1 + 4
    assert "similarity" in (tmp_path / "why.csv").read_text()
    assert "Ratatouille" in (tmp_path / "diagram.svg").read_text()


async def test_export_never_replaces_the_database(example):
    before = example.version()
    async with exploring(example.path, "9") as ui:
        await ui.press("e")
        ui.app.screen.input.value = str(example.path)
        await ui.press("enter", "enter")
        assert "other than the database" in ui.text
    assert example.version() == before


async def test_copy_theme_palette_and_quit(example):
    first = example.recommend("2", 1)[0]
    async with exploring(example.path, "2") as ui:
        await ui.press("right", "y")
        assert ui.app.clipboard == f"{first.title}: {first.reason}."
        await ui.press("ctrl+t")
        assert not ui.app.current_theme.dark
        await ui.press("ctrl+p", *"diagram")
        await ui.until(lambda: "Draw the groups" in ui.text and "Browse the" not in ui.text)
        await ui.press("enter")
        await ui.sees("Broader above")
        await ui.pilot.press("q")
        assert ui.app.return_code == 0


async def test_help_has_every_key_and_the_terms_of_the_field(example):
    async with exploring(example.path, "2", size=(120, 60)) as ui:
        await ui.press("?")
        text = ui.text
        await ui.press("end")
        await ui.sees("Alike")
        text += ui.text
        assert all(key.tooltip in text for key in KEYS)
        assert all(term in text for term in ("formal concept", "extent", "Hasse", "Lift"))


async def test_escape_leaves_every_dialog(example):
    async with exploring(example.path, "2") as ui:
        for key in "uivdmrecfpslt+b?":
            await ui.press(key)
            assert ui.app.screen is not ui.main, key
            await ui.press("escape")
            assert ui.app.screen is ui.main, key


def test_the_manual_has_every_key():
    documented = set(re.findall(r"`([^`\n]+)`", (ROOT / "docs/explorer.md").read_text("utf-8")))
    assert {key_name(key) for binding in KEYS for key in binding.key.split(",")} <= documented


async def test_the_shop_jobs_are_reached_from_a_row(tmp_path):
    weeks = [f"2024-03-{day:02}" for day in (1, 8, 15, 22)]
    rows = [("ann", "tea", f"a{day}", day) for day in weeks]
    rows += [(user, item, user, weeks[-1]) for user in "bcd" for item in ("tea", "jam")]
    shop = fcarec.open(tmp_path / "shop.duckdb")
    shop.import_(write_csv(tmp_path / "orders.csv", rows, ("customer", "item", "order", "date")))
    shop.build()
    async with exploring(shop.path, "ann") as ui:
        await ui.press("right", "space")
        assert ui.values("Table") == shop.audience("jam", 500) != []
        await ui.press("right")
        assert ui.values("Table") == shop.similar("jam", 100) != []
        await ui.press("right")
        assert ui.values("Table") == shop.due("ann") != []
        await ui.press("space", "right", "enter")  # what is similar to the tea that is due
        assert ui.app.screen is ui.main and ui.items == {"tea", "jam"}
