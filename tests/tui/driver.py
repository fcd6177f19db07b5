"""Drive the explorer with Textual's pilot, waiting for conditions and never for fixed times."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import replace

from textual import events
from textual.keys import _character_to_key

from fcarec.tui.explorer import Explorer

_GIVE_UP_SECONDS = 240  # the first run on a machine compiles the kernels


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app, self.main = pilot, pilot.app, pilot.app.main

    async def until(self, condition):
        deadline = time.monotonic() + _GIVE_UP_SECONDS
        while not condition():
            assert self.app.is_running, "the explorer has stopped"
            assert time.monotonic() < deadline, f"gave up waiting, at:\n{self.text}"
            await asyncio.sleep(0.002)

    async def settle(self):
        """Until all is painted, no query is under way, and no message is left to start one."""
        calm = 0
        while calm < 2:
            await self.until(lambda: not self._is_busy())
            await self._painted()
            calm = 0 if self._is_busy() else calm + 1

    def _is_busy(self):
        nodes = (
            node for top in self.app.screen_stack for node in top.walk_children(with_self=True)
        )
        has_mail = any(node.message_queue_size for node in (self.app, *nodes))
        return has_mail or self.app.pool.pending - {"watch", "warm"}

    async def _painted(self):
        screen, done = self.app.screen, []
        await self.pilot.pause(0)
        screen.call_after_refresh(done.append, True)
        await self.until(lambda: done or self.app.screen is not screen)

    def send(self, *keys):
        """All at once. The pilot's own `press` waits for an idle processor, which may not come."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def type(self, text):
        self.send(*text)
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.until(lambda: self.app.screen.size == (width, height))
        await self.settle()

    async def sees(self, text):
        """Spaces count for nothing, since a message with a path in it may wrap anywhere."""
        await self.until(lambda: "".join(text.split()) in "".join(self.text.split()))
        await self.settle()

    def pane(self, name):
        return self.app.screen.query_one(name)

    def values(self, name):
        return [row.value for row in self.pane(name).data.rows]

    @property
    def text(self):
        """The top screen, as a person would read it."""
        with self.app._context():
            strips = self.app.screen._compositor.render_strips()
        return "".join(strip.text.rstrip() + "\n" for strip in strips)

    @property
    def boxed(self):
        """A dialog's box, without what shows through around it."""
        box = self.pane(".box").region
        lines = self.text.splitlines()[box.y : box.bottom]
        return "".join(line[box.x : box.right] + "\n" for line in lines)

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    @property
    def items(self):
        return set(self.main.view.concept.items)

    @property
    def count(self):
        return self.main.view.concept.count


@asynccontextmanager
async def exploring(
    path, user=None, size=(104, 24), method="auto", is_building=lambda: False, **options
):
    app = Explorer(path, user, is_building)
    app.main.state = replace(app.main.state, method=method)
    async with app.run_test(size=size, **options) as pilot:
        driver = Driver(pilot)
        await driver.until(lambda: app.source or driver.main.has_class("-failed"))
        await driver.settle()
        yield driver
    assert app.pool.close(_GIVE_UP_SECONDS)
