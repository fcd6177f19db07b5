"""The main screen: the keys that open other screens, rank, and ask what if."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from textual import on
from textual.screen import Screen

from fcarec.tui.base import notify
from fcarec.tui.panes.recommended import Recommended
from fcarec.tui.screens import pickers
from fcarec.tui.screens.home import Home
from fcarec.tui.screens.keys import KEYS
from fcarec.tui.screens.walk import Walk
from fcarec.tui.state import State
from fcarec.tui.table_data import Row
from fcarec.tui.widgets.table import Table

T = TypeVar("T")


class Main(Walk):
    """The larger screens are imported as they are opened, to keep the first paint quick."""

    BINDINGS = KEYS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "end_what_if":
            return self.state.is_what_if or self.has_class("-what-if")
        return self.view is not None or (action == "home" and not self.has_class("-blank"))

    async def _open(self, screen: Screen[T | None], then: Callable[[T], object]) -> None:
        def closed(result: T | None) -> None:
            if result is not None:
                self.hold_paint()
                then(result)

        await self.app.push_screen(screen, closed)

    async def _pick(self, picker: Screen[Row | None], then: Callable[[Any], object]) -> None:
        await self._open(picker, lambda row: then(row.value))

    # Other screens

    async def action_home(self, first: str = "users") -> None:
        await self._open(Home(self.header.file, first), self._follow)

    async def action_pick_member(self) -> None:
        if self.view:
            await self._pick(pickers.member_picker(self.view.concept.users), self.visit)

    async def action_browse(self, name: str) -> None:
        from fcarec.tui.screens.browser import Browser
        from fcarec.tui.screens.listings import LISTINGS

        await self._open(Browser(LISTINGS, name), self._follow)

    async def action_shop(self) -> None:
        """For the highlighted row's item or user, and for the current user's reminders."""
        from fcarec.tui.screens.browser import Browser
        from fcarec.tui.screens.shop_jobs import jobs_for

        row = self.focused.row if isinstance(self.focused, Table) else None
        item, user = (row.item, row.user) if row else (None, None)
        if jobs := jobs_for(item, user or self.state.user):
            await self._open(Browser(jobs, jobs[0].name), self._follow)

    async def action_diagram(self) -> None:
        from fcarec.tui.screens.diagram import Diagram

        if self.view:
            await self._open(Diagram(self.view), self._walk_to)

    # Ranking

    def _rank(self, state: State) -> None:
        self.show(replace(state, chosen=None))

    def _use_method(self, method: Any) -> None:
        self._rank(replace(self.state, method=method))

    async def action_pick_method(self) -> None:
        await self._pick(pickers.method_picker(self.state.method), self._use_method)

    async def action_compare(self) -> None:
        from fcarec.tui.screens.compare import Compare

        if self.view:
            heading = self.query_one(Recommended).data.title
            await self._open(Compare(self.view.query, heading), self._use_method)

    async def action_filter(self) -> None:
        picker = pickers.filter_picker(self.state.where)
        await self._pick(picker, lambda label: self._rank(self.state.filtering(label)))

    def action_for_group(self) -> None:
        if self.view:
            was = self.view.for_group if self.state.for_group is None else self.state.for_group
            self._rank(replace(self.state, for_group=not was))

    # What if

    def _apply_what_if(self, state: State) -> None:
        self._show_what_if(True)
        self._rank(replace(state, for_group=False))

    def action_what_if(self) -> None:
        if self.has_class("-what-if"):
            self._show_what_if(False)
        else:
            self._apply_what_if(self.state)

    def action_new_basket(self) -> None:
        self._move(replace(self.state.visiting(None), for_group=False))
        self._show_what_if(True)

    async def action_add(self) -> None:
        def add(item: str) -> None:
            is_own = self.view is not None and item in self.view.person.ratings
            if is_own and item not in self.state.dropped:
                notify(self, "They already have that one.")
            self._apply_what_if(self.state.adding(item, is_own))

        await self._pick(pickers.item_picker("What if they also had…"), add)

    @on(Table.Chosen, "Basket")
    def _toggle(self, message: Table.Chosen) -> None:
        item = message.row.value
        if self.view and (item in self.state.added or item in self.view.person.ratings):
            self._apply_what_if(self.state.toggling(item))

    def action_end_what_if(self) -> None:
        self._show_what_if(False)
        self._rank(replace(self.state, added=(), dropped=(), for_group=None))

    # Looking closer, and saving

    def action_statistics(self) -> None:
        from fcarec.tui.screens.statistics import Statistics

        if self.view:
            self.app.push_screen(Statistics(self.view))

    async def action_export(self) -> None:
        from fcarec.tui.screens.export import Export, offers_for

        if self.view:
            await self.app.push_screen(Export(offers_for(self.view)))
