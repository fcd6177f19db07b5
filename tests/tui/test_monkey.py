"""Random keys, clicks and resizes, sent faster than they can be answered."""

import random

import pytest

from fcarec.tui.screens.keys import KEYS
from tests.tui.driver import exploring

LEFT_OUT = ("q", "b", "colon")  # these could end the run, or write to the shared file
KEYS_PRESSED = [key for binding in KEYS for key in binding.key.split(",") if key not in LEFT_OUT]
KEYS_PRESSED += ["y", "?", "ctrl+t", "home", "end", "pageup", "pagedown", "shift+tab", "F", "3"]
KEYS_PRESSED += ["enter", "escape"] * 7 + ["up", "down", "tab"] * 3
SIZES = [(80, 24), (120, 36), (200, 60), (40, 12), (12, 5), (171, 20)]


@pytest.mark.parametrize(("data", "seed"), [("shelves", 1), ("awkward", 2), ("whole", 3)])
async def test_nothing_crashes_and_the_screen_ends_up_right(data, seed, request):
    db, chance = request.getfixturevalue(data), random.Random(seed)
    async with exploring(db.path, notifications=True) as ui:
        for _ in range(36):
            ui.send(*chance.choices(KEYS_PRESSED, k=3))
            await ui.pilot.pause(0)
            if chance.random() < 0.1:
                await ui.resize(*chance.choice(SIZES))
            elif chance.random() < 0.15:
                width, height = ui.app.screen.size
                spot = chance.randrange(width), chance.randrange(height - 1)  # not on Quit
                await ui.pilot.click(offset=spot, times=chance.choice([1, 2]))
            assert not [notice for notice in ui.notices if notice.startswith("That failed")]
        await ui.settle()
        while ui.app.screen is not ui.main:
            await ui.press("escape")
        state, view = ui.main.state, ui.main.view
        assert view.state == state
        assert view.concept.users == db.concept(state.path).users
        assert ui.values("Recommended") == list(view.ranking)
