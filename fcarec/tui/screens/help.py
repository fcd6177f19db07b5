"""Help, made from the bindings, with the field's terms for the words on the screen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from fcarec.tui.screens.browser import Browser
from fcarec.tui.screens.common import BaseScreen, Dialog, Overlay
from fcarec.tui.screens.diagram import Diagram
from fcarec.tui.screens.keys import KEYS
from fcarec.tui.widgets.bars import KeyBar, key_name
from fcarec.tui.widgets.canvas import Canvas
from fcarec.tui.widgets.table import Table

_INTRODUCTION = (
    "A group is everyone who has some set of items. On the left you stand in one: add an item and"
    " it gets narrower, drop one and it gets broader. On the right are the recommendations, and"
    " the counts behind the highlighted one. They are for the user while the user is in the"
    " group, and otherwise for the group."
)
_TERMS = {
    "Group": "A formal concept: some users (its extent) and all the items they share (its intent).",
    "Segment": "One of the few concepts that say most, beyond bestsellers and heavy users.",
    "Telling": "Far more common in the group than its members' and the item's totals predict.",
    "Broader": "The concept's upper covers in the lattice; x shows its lower covers.",
    "Everyone": "The top concept.",
    "Stored": "In the iceberg, at or above the minimum support. The walk goes on below it.",
    "Diagram": "The Hasse diagram: a line joins each concept to its covers.",
    "Rule": "An association rule. Its share is the confidence.",
    "vs all": "Lift: how many times more common something is here than in all the data.",
    "Lattice": "A maximal stored concept, with all the stored concepts inside it.",
    "Cohesion": "A group's members, over the users of its most common item.",
    "Stability": "How surely the group would keep its items if some members left.",
    "Theme, Who": "Attributes of items, and of users, that are over-represented in a concept.",
    "Alike": "A neighbour's similarity to the user; 1 is the most.",
}


class _Pages(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "scroll_down", "Scroll", key_display="↑↓"),
        Binding("up,k", "scroll_up", show=False),
    ]


class Help(Dialog[None]):
    def compose(self) -> ComposeResult:
        sections = {
            "On the main screen": KEYS,
            "In any list": Table.BINDINGS,
            "In the lists of segments, rules, lattices and themes": Browser.BINDINGS,
            "In the diagram": [*Canvas.BINDINGS, *Diagram.BINDINGS],
            "Everywhere": [*Overlay.BINDINGS, *BaseScreen.BINDINGS, *self.app.BINDINGS],
        }
        with _Pages(classes="box tall") as box:
            box.border_title = "Help"
            box.border_subtitle = "the terms of Formal Concept Analysis are at the end"
            yield Static(_INTRODUCTION)
            for heading, bindings in sections.items():
                yield from _section(heading, dict(_keys(bindings)))
            yield from _section("In the terms of Formal Concept Analysis", _TERMS)
        yield KeyBar()


def keys_of(binding: Binding) -> str:
    return " ".join(map(key_name, binding.key.split(",")))


def _keys(bindings: Sequence[BindingType]) -> Iterator[tuple[str, str]]:
    for each in bindings:
        if isinstance(each, Binding) and each.description:
            yield keys_of(each), each.tooltip or each.description


def _section(heading: str, entries: Mapping[str, str]) -> ComposeResult:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(style="bold", width=11)
    for name, meaning in entries.items():
        grid.add_row(Text(name), Text(meaning))
    yield Static(heading, classes="section")
    yield Static(grid)
