"""What each key and each chosen row does on the main screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from textual import on
from textual.screen import Screen

from fcarec.model.concepts import Related, Step
from fcarec.tui.base import notify
from fcarec.tui.panes.basket import Basket
from fcarec.tui.panes.header import Crumbs
from fcarec.tui.panes.pane import Pane
from fcarec.tui.panes.recommended import Recommended
from fcarec.tui.panes.steps import Narrower
from fcarec.tui.screens import pickers
from fcarec.tui.screens.home import Home
from fcarec.tui.screens.keys import KEYS
from fcarec.tui.screens.main_layout import MainLayout
from fcarec.tui.state import State
from fcarec.tui.table_data import Row
from fcarec.tui.view_data import counts_all_ratings
from fcarec.tui.widgets.table import Table

T = TypeVar("T")


class Main(MainLayout):
    """The larger screens are imported as they are opened, to keep the first paint quick."""

    BINDINGS = KEYS

    def __init__(self, file: str, state: State) -> None:
        super().__init__(file, state)
        self._history: list[State] = []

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

    # Moving

    def _move(self, state: State) -> None:
        if self.view and state != self.state:
            left = self.view.state
            is_opening = left.user is None and not left.path and not self._history
            if self._history[-1:] != [left] and not (is_opening and state.user is not None):
                self._history.append(left)
        self.show(state)

    def go(self, items: Sequence[str], all_ratings: bool = False) -> None:
        self._show_what_if(False)
        self._move(self.state.at(items, all_ratings))

    def _walk_to(self, items: Sequence[str]) -> None:
        """Unlike `go`, this stays among the groups of the same kind."""
        self.go(items, self.state.all_ratings)

    def _follow(self, row: Row) -> None:
        """Go where a row of another screen leads: to a group, a user, or one item's group."""
        if isinstance(row.value, tuple):
            self.go(row.value)
        elif row.user is not None:
            self.visit(row.user)
        elif row.item is not None:
            self.go([row.item])

    def visit(self, user: str) -> None:
        self._show_what_if(False)
        self._move(self.state.visiting(user))

    def action_back(self) -> None:
        while self._history:
            if (state := self.state.back_to(self._history.pop())) != self.state:
                return self.show(state)
        return None

    def action_top(self) -> None:
        self.go(())

    def action_own_group(self) -> None:
        if self.view and self.state.user is not None:
            person = self.view.person
            self._walk_to([item for item in reversed(person.ratings) if item in person.crosses])
        else:
            self.go(self.state.added)

    @on(Table.Chosen, "Broader, Narrower")
    def _step(self, message: Table.Chosen) -> None:
        step, path = message.row.value, self.view.path if self.view else ()
        if isinstance(step, Related):
            self._walk_to([*path, step.item])
        elif isinstance(step, Step):
            kept = set(step.items)
            self._walk_to([*(item for item in (*path, *step.change) if item in kept), *step.items])
        else:
            self._follow(message.row)

    @on(Table.Chosen, "Here")
    def _to_item(self, message: Table.Chosen) -> None:
        self._walk_to([message.row.value])

    @on(Table.Chosen, "Segments, Members")
    def _to_row(self, message: Table.Chosen) -> None:
        self._follow(message.row)

    @on(Table.Chosen, "Why")
    def _to_reason(self, message: Table.Chosen) -> None:
        """The reasons stay on the screen, even where the user is not in that group."""
        if (view := self.view) and view.why and (items := message.row.value) is not None:
            self._show_what_if(False)
            state = self.state.at(items, counts_all_ratings(view.source, view.why))
            self._move(state if view.for_group else replace(state, for_group=False))

    @on(Table.Chosen, "Recommended")
    def _to_recommendation(self, message: Table.Chosen) -> None:
        item = message.row.value.item
        if self.view and self.view.for_group:
            self._walk_to([*self.view.path, item])
        else:
            self._show_what_if(False)
            self._move(replace(self.state, path=None, chosen=item))

    @on(Crumbs.Clicked)
    def _to_crumb(self, message: Crumbs.Clicked) -> None:
        self._walk_to(message.items)

    def action_covers(self) -> None:
        self.show(replace(self.state, covers=not self.state.covers))

    def action_search(self) -> None:
        if isinstance(self.focused, Pane):
            self.focused.action_search()

    async def action_home(self, first: str = "users") -> None:
        await self._open(Home(self.header.file, first), self._follow)

    async def action_pick_member(self) -> None:
        if self.view:
            await self._pick(pickers.member_picker(self.view.concept.users), self.visit)

    async def action_browse(self, name: str) -> None:
        from fcarec.tui.screens.browser import Browser
        from fcarec.tui.screens.listings import LISTINGS

        await self._open(Browser(LISTINGS, name), self._follow)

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

    def _show_what_if(self, is_shown: bool) -> None:
        """On a narrow screen the user's items take the place of the walk."""
        if is_shown != self.has_class("-what-if"):
            self.set_class(is_shown, "-what-if")
            self.set_focus(self.query_one(Basket if is_shown else Narrower))
            self.refresh_bindings()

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
