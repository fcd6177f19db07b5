"""The file changes, vanishes or fails while the explorer is open; and queries are slow."""

import asyncio
import logging
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from fcarec.api.database import Database
from fcarec.api.demo import demo
from fcarec.cli.explore import file_and_user
from tests.fixtures import database, pairs, write_csv
from tests.support import run
from tests.tui.driver import exploring

BASKETS = ["tea milk", "tea milk jam", "tea", "jam bread"]


@pytest.fixture
def copy(example, tmp_path):
    return shutil.copy(example.path, tmp_path / "copy.duckdb")


@pytest.fixture
def gate(monkeypatch):
    """While closed, it holds up calls of a verb. It keeps their arguments."""

    class Gate(threading.Event):
        def close_on(self, verb):
            self.calls, real = [], getattr(Database, verb)

            def held(*args, **options):
                self.calls.append(args[1:])
                self.wait()
                return real(*args, **options)

            monkeypatch.setattr(Database, verb, held)

    yield (gate := Gate())
    gate.set()


async def test_the_screen_follows_writes_by_another_process(copy, tmp_path):
    more = write_csv(tmp_path / "more.csv", [("9", "c", 9.0), ("10", "a", 6.0)])
    async with exploring(copy, "9") as ui:
        await ui.press("right")
        await asyncio.to_thread(run, "import", more, "--db", copy)
        await ui.sees("User 9: 4 ratings")
        assert "new data: press b" in ui.text
        await ui.press("r")
        assert "1 of 9" in ui.text
        await asyncio.to_thread(run, "build", "--min-support", 0, "--db", copy)
        await ui.sees(f"1 of {Database(copy).info().rules}")
        await ui.press("escape")
        assert "up to date" in ui.text
        assert ui.values("Recommended") == Database(copy).recommend("9", 100)
        assert ui.main.focused is ui.pane("Recommended")


async def test_a_forgotten_item_and_user_give_a_message(copy):
    async with exploring(copy, "9") as ui:
        await asyncio.to_thread(Database(copy).forget, items=["e"])
        await ui.until(lambda: "Ratatouille" not in ui.text)
        assert ui.main.state.user == "9"
        await asyncio.to_thread(Database(copy).forget, users=["9"])
        await ui.sees("Recommended for anyone")
        assert "There is no user '9'" in ui.notices[-1]


async def test_a_vanishing_file_gives_a_message_and_is_picked_up_again(copy, tmp_path):
    async with exploring(copy, "9", method="cascade") as ui:
        away = copy.rename(tmp_path / "away")
        await ui.sees("There is no database")
        await ui.press("enter", "d", "escape", "r", "escape", "c", "escape", "u", "escape", "b")
        assert ui.items == {"a", "b", "e"}
        copy.write_text("not a database")
        await ui.sees("is not an fcarec database")
        away.replace(copy)
        await ui.until(lambda: "database" not in ui.text)
        await ui.press("enter")
        assert ui.items == {"a", "b", "c", "e"}


async def test_a_missing_file_says_what_to_do_and_an_unbuilt_one_offers_to_build(tmp_path):
    async with exploring(tmp_path / "test.duckdb") as ui:
        await ui.sees("fcarec import FILE")
        db = await asyncio.to_thread(database, tmp_path, pairs(BASKETS))
        await ui.sees("no model yet")
        await ui.press("enter")
        await ui.sees("Whose recommendations?")
        await ui.press(*"u2", "enter")
        assert ui.values("Recommended") == db.recommend("u2", 100) != []


async def test_an_empty_database_says_what_to_do(tmp_path):
    db = database(tmp_path, pairs(["tea"]))
    db.forget(users=["u0"])
    async with exploring(db.path) as ui:
        await ui.sees("fcarec import FILE")
        assert "holds no ratings" in " ".join(ui.text.split())


async def test_a_cancelled_build_writes_nothing_and_the_walk_needs_none(tmp_path, gate):
    db = database(tmp_path, pairs(BASKETS))
    gate.close_on("update")
    async with exploring(db.path) as ui:
        await ui.pilot.press("enter")
        await ui.until(lambda: "Esc cancels" in ui.text)
        dialog = ui.app.screen
        await ui.pilot.press("escape")
        await ui.until(lambda: not dialog.is_attached)
        gate.set()
        await ui.press("enter")
        assert ui.items == {"tea"}
        assert "need a model" in ui.text
    assert not db.info().built


async def test_a_failed_query_gives_a_message(example, monkeypatch):
    async with exploring(example.path, "9") as ui:
        monkeypatch.setattr(Database, "concept", lambda *_, **__: 1 / 0)
        await ui.press("enter")
        assert ui.notices == ["That failed: ZeroDivisionError: division by zero"]
        assert ui.main.state == ui.main.view.state


async def test_keys_do_not_wait_on_a_query_or_queue_up_behind_it(shelves, gate):
    ranking = shelves.recommend("u5", 9)
    async with exploring(shelves.path, "u5") as ui:
        gate.close_on("explain")
        await ui.pilot.press("right", *["down"] * 8)
        await ui.until(lambda: "working…" in ui.text)
        assert ui.pane("Recommended").cursor == 8
        await ui.pilot.press("left")
        gate.set()
        await ui.sees(f"Why {ranking[8].title}?")
        assert gate.calls == [("u5", ranking[1].item), ("u5", ranking[8].item)]
        assert ui.main.focused is ui.pane("Narrower")


async def test_enter_that_outruns_the_search_picks_from_its_answer(shelves, gate):
    async with exploring(shelves.path) as ui:
        gate.close_on("users")
        await ui.pilot.press(*"u42", "enter")
        gate.set()
        await ui.sees("User u42")


async def test_the_librarys_notices_are_shown(example):
    async with exploring(example.path, "9") as ui:
        await asyncio.to_thread(logging.getLogger("fcarec.jit").info, "Compiling [/b].")
        await ui.until(lambda: "Compiling [/b]." in ui.notices)


def test_the_first_paint_needs_no_heavy_import():
    code = "import sys, fcarec.tui.explorer; print({'duckdb', 'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


async def test_the_demo_can_be_walked_while_another_process_builds_it(tmp_path):
    path = demo(tmp_path / "demo.duckdb", build=False)
    async with exploring(path, is_building=lambda: True) as ui:
        await ui.sees("building the model")
        await ui.type("empire strikes")
        await ui.press("enter")
        assert "Return of the Jedi" in ui.text and "need a model" in ui.text


def test_an_argument_is_a_file_or_a_user(tmp_path):
    default = Path("fcarec.duckdb")
    for name in ("42", "shop.db"):
        (tmp_path / name).touch()
    assert file_and_user(["shop.duckdb"], default) == (Path("shop.duckdb"), None)
    assert file_and_user(["shop.db", "ann@example.com"], default)[0] == Path("shop.db")
    assert file_and_user(["42"], default) == (default, "42")
