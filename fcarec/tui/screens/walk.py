"""Moves between groups and users on the main screen, with a history to go back through."""

from collections.abc import Sequence
from dataclasses import replace

from textual import on

from fcarec.model.concepts import Related, Step
from fcarec.model.recommendations import Recommendation
from fcarec.tui.advice import Counted, counts_all_ratings
from fcarec.tui.panes.basket import Basket
from fcarec.tui.panes.header import Crumbs
from fcarec.tui.panes.pane import Pane
from fcarec.tui.panes.steps import Narrower
from fcarec.tui.screens.main_layout import MainLayout
from fcarec.tui.state import State
from fcarec.tui.table_data import Row
from fcarec.tui.widgets.table import Table


class Walk(MainLayout):
    def __init__(self, file: str, state: State) -> None:
        super().__init__(file, state)
        self._history: list[State] = []

    def _show_what_if(self, is_shown: bool) -> None:
        """On a narrow screen the user's items take the place of the walk."""
        if is_shown != self.has_class("-what-if"):
            self.set_class(is_shown, "-what-if")
            self.set_focus(self.query_one(Basket if is_shown else Narrower))
            self.refresh_bindings()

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
        if isinstance(group := message.row.value, Counted):
            self._list_group(group)
        elif (view := self.view) and view.why:
            self._show_what_if(False)
            state = self.state.at(group, counts_all_ratings(view.source, view.why))
            self._move(state if view.for_group else replace(state, for_group=False))

    @on(Table.Chosen, "Recommended")
    def _to_recommendation(self, message: Table.Chosen) -> None:
        row: Recommendation = message.row.value
        if self.view and self.view.for_group:
            self._walk_to([*self.view.path, row.item])
        elif row.because_attribute:
            of_items = row.because_item is not None
            self._list_group(Counted(row.because_attribute, of_items, row.premise_count))
        else:
            self._show_what_if(False)
            self._move(replace(self.state, path=None, chosen=row.item))

    def _list_group(self, counted: Counted) -> None:
        from fcarec.tui.screens.attribute_lists import lists_for  # loads NumPy
        from fcarec.tui.screens.browser import Browser

        if self.view:
            lists = lists_for(self.view.source, counted)
            browser = Browser(lists, lists[0].name)
            self.app.push_screen(browser, lambda row: self._follow(row) if row else None)

    @on(Crumbs.Clicked)
    def _to_crumb(self, message: Crumbs.Clicked) -> None:
        self._walk_to(message.items)

    def action_covers(self) -> None:
        self.show(replace(self.state, covers=not self.state.covers))

    def action_search(self) -> None:
        if isinstance(self.focused, Pane):
            self.focused.action_search()
