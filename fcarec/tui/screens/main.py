"""What each key and each chosen row does on the main screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from textual import on
from textual.screen import Screen

from fcarec.tui.base import tell
from fcarec.tui.panes.basket import Basket
from fcarec.tui.panes.header import Crumbs
from fcarec.tui.panes.ranking import Ranking
from fcarec.tui.panes.steps import Narrower
from fcarec.tui.scene import Scene
from fcarec.tui.screens import choices
from fcarec.tui.screens.keys import KEYS
from fcarec.tui.screens.stage import Stage
from fcarec.tui.sheet import Row
from fcarec.tui.widgets.table import Table

T = TypeVar("T")


class Main(Stage):
    """The larger screens are imported as they are opened, to keep the first paint quick."""

    BINDINGS = KEYS

    def __init__(self, file: str, scene: Scene) -> None:
        super().__init__(file, scene)
        self._history: list[Scene] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "end_what_if":
            return self.scene.is_what_if or self.has_class("-what-if")
        return self.sight is not None or (action == "pick_user" and not self.has_class("-blank"))

    async def _open(self, screen: Screen[T | None], then: Callable[[T], object]) -> None:
        def closed(result: T | None) -> None:
            if result is not None:
                self.hold_paint()
                then(result)

        await self.app.push_screen(screen, closed)

    async def _pick(self, picker: Screen[Row | None], then: Callable[[Any], object]) -> None:
        await self._open(picker, lambda row: then(row.value))

    # Moving

    def _move(self, scene: Scene) -> None:
        if self.sight and scene != self.scene:
            left = self.sight.scene
            is_opening = left.user is None and not left.path and not self._history
            if self._history[-1:] != [left] and not (is_opening and scene.user is not None):
                self._history.append(left)
        self.show(scene)

    def go(self, items: Sequence[str]) -> None:
        self._show_what_if(False)
        self._move(self.scene.at(items))

    def visit(self, user: str) -> None:
        self._show_what_if(False)
        self._move(self.scene.visiting(user))

    def action_back(self) -> None:
        while self._history:
            if (scene := self.scene.back_to(self._history.pop())) != self.scene:
                return self.show(scene)
        return None

    def action_top(self) -> None:
        self.go(())

    def action_own_group(self) -> None:
        if self.sight and self.scene.user is not None:
            person = self.sight.person
            self.go([item for item in reversed(person.ratings) if item in person.crosses])
        else:
            self.go(self.scene.added)

    @on(Table.Chosen, "Broader, Narrower")
    def _step(self, message: Table.Chosen) -> None:
        if self.sight:
            step = message.row.value
            order = [*self.sight.path, *step.change]
            kept = set(step.items)
            self.go([*(item for item in order if item in kept), *step.items])

    @on(Table.Chosen, "Here")
    def _to_item(self, message: Table.Chosen) -> None:
        self.go([message.row.value])

    @on(Table.Chosen, "Why")
    def _to_reason(self, message: Table.Chosen) -> None:
        self.go(message.row.value)

    @on(Table.Chosen, "Members")
    def _to_member(self, message: Table.Chosen) -> None:
        self.visit(message.row.value)

    @on(Table.Chosen, "Ranking")
    def _to_recommendation(self, message: Table.Chosen) -> None:
        item = message.row.value.item
        if self.scene.for_group:
            self.go([*(self.scene.path or ()), item])
        else:
            self._show_what_if(False)
            self._move(replace(self.scene, path=None, chosen=item))

    @on(Crumbs.Clicked)
    def _to_crumb(self, message: Crumbs.Clicked) -> None:
        self.go(message.items)

    async def action_pick_user(self) -> None:
        picker = choices.user_picker().set_class(self.scene == Scene(), "opening")
        await self._pick(picker, self.visit)

    async def action_pick_member(self) -> None:
        if self.sight:
            await self._pick(choices.member_picker(self.sight.concept.users), self.visit)

    async def action_find(self) -> None:
        await self._pick(choices.item_picker("Go to which item's group?"), lambda i: self.go([i]))

    async def action_browse(self, name: str) -> None:
        from fcarec.tui.screens.browser import Browser

        await self._open(Browser(name), self.go)

    async def action_diagram(self) -> None:
        from fcarec.tui.screens.diagram import Diagram

        if self.sight:
            await self._open(Diagram(self.sight), self.go)

    # Ranking

    def _rank(self, scene: Scene) -> None:
        self.show(replace(scene, chosen=None))

    def _use_method(self, method: Any) -> None:
        self._rank(replace(self.scene, method=method))

    async def action_pick_method(self) -> None:
        await self._pick(choices.method_picker(self.scene.method), self._use_method)

    async def action_compare(self) -> None:
        from fcarec.tui.screens.compare import Compare

        if self.sight:
            heading = self.query_one(Ranking).sheet.title
            await self._open(Compare(self.sight.question, heading), self._use_method)

    async def action_filter(self) -> None:
        picker = choices.filter_picker(self.scene.where)
        await self._pick(picker, lambda label: self._rank(self.scene.filtering(label)))

    def action_for_group(self) -> None:
        self._rank(replace(self.scene, for_group=not self.scene.for_group))

    # What if

    def _show_what_if(self, is_shown: bool) -> None:
        """On a narrow screen the user's items take the place of the walk."""
        if is_shown != self.has_class("-what-if"):
            self.set_class(is_shown, "-what-if")
            self.set_focus(self.query_one(Basket if is_shown else Narrower))
            self.refresh_bindings()

    def _suppose(self, scene: Scene) -> None:
        self._show_what_if(True)
        self._rank(replace(scene, for_group=False))

    def action_what_if(self) -> None:
        self._show_what_if(not self.has_class("-what-if"))

    def action_new_basket(self) -> None:
        self._move(self.scene.visiting(None))
        self._show_what_if(True)

    async def action_add(self) -> None:
        def add(item: str) -> None:
            is_own = self.sight is not None and item in self.sight.person.ratings
            if is_own and item not in self.scene.dropped:
                tell(self, "They already have that one.")
            self._suppose(self.scene.adding(item, is_own))

        await self._pick(choices.item_picker("What if they also had…"), add)

    @on(Table.Chosen, "Basket")
    def _toggle(self, message: Table.Chosen) -> None:
        item = message.row.value
        if self.sight and (item in self.scene.added or item in self.sight.person.ratings):
            self._suppose(self.scene.toggling(item))

    def action_end_what_if(self) -> None:
        self._show_what_if(False)
        self._rank(replace(self.scene, added=(), dropped=()))

    # Looking closer, and saving

    def action_statistics(self) -> None:
        from fcarec.tui.screens.statistics import Statistics

        if self.sight:
            self.app.push_screen(Statistics(self.sight))

    async def action_export(self) -> None:
        from fcarec.tui.screens.export import Export, offers_for

        if self.sight:
            await self.app.push_screen(Export(offers_for(self.sight)))
