"""Snapshots of the screens as text. `UPDATE_SNAPSHOTS=1 pytest tests/tui` writes them anew.

They rank by `cascade`, which does not draw on fitted weights.
"""

import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from fcarec.tui.cells import Bar, Titles, fitted
from tests.tui.driver import exploring

SNAPSHOTS = Path(__file__).parent / "snapshots"
SCREENS = {
    "home": "u",
    "diagram": "d",
    "rules": "r",
    "lattices": "l",
    "what-if": "w enter",
    "help": "?",
}


def check(name, text):
    file = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(text, "utf-8")
    assert text == file.read_text("utf-8")


async def test_the_main_screen_at_each_size(whole):
    async with exploring(whole.path, "9", method="cascade") as ui:
        await ui.sees("up to date")
        for size in ((80, 24), (120, 36), (200, 60)):
            await ui.resize(*size)
            await ui.sees("up to date")
            check("main-{}x{}".format(*size), ui.text)


async def test_the_other_screens(whole):
    async with exploring(whole.path, "9", method="cascade", size=(80, 24)) as ui:
        await ui.sees("up to date")
        for name, keys in SCREENS.items():
            await ui.press(*keys.split())
            check(name, ui.boxed if name == "help" else ui.text)
            await ui.press("escape")


async def test_names_are_shown_as_typed(awkward):
    async with exploring(awkward.path, "u2", size=(200, 60)) as ui:
        for keys in (["0"], ["d"], ["escape", "r"], ["escape", "i"]):
            await ui.press(*keys)
            text = ui.text
            assert [n for n in ("[REC]", "[/b] bold", "=1+1", "千と千尋") if n not in text] == []
            assert "\x1b" not in text and "\a" not in text
            assert max(map(cell_len, text.splitlines())) <= 200


titles = st.text("ab 千é[]()\x1b1", max_size=40)
cells = st.one_of(
    titles,
    st.builds(Bar, st.floats(-1, 2)),
    st.lists(titles, max_size=4).map(lambda some: Titles(tuple(some), 5 * len(some))),
)


@given(cells, st.integers(0, 60))
def test_a_cell_fills_its_width_exactly(cell, width):
    assert sum(cell_len(span.text) for span in fitted(cell, width)) == width


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Alien (1979)", "Alien (1979)"),
        ("The Usual Suspects (1995)", "The Usual Suspects"),
        ("Harry Potter and the Goblet of Fire", "Harry Potter…of Fire"),
    ],
)
def test_a_long_title_keeps_what_tells_it_apart(title, shown):
    assert fitted(title, 20)[0].text == shown


async def test_the_text_is_the_same_in_any_theme(whole):
    async with exploring(whole.path, "9", method="cascade", size=(80, 24)) as ui:
        before = ui.text
        for theme in ("fcarec-light", "ansi-dark", "nord"):
            ui.app.theme = theme
            await ui.settle()
            assert ui.text == before
