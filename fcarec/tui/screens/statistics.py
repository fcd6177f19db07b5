"""What stands out about a concept's items and its users, with the counts behind it."""

from textual.app import ComposeResult
from textual.containers import Vertical

from fcarec.model.concepts import Theme
from fcarec.tui.base import fetch
from fcarec.tui.cells import Bar
from fcarec.tui.data_source import capitalised, lift_text
from fcarec.tui.screens.common import Dialog
from fcarec.tui.table_data import Column, Prose, Row, TableData
from fcarec.tui.view_data import ViewData
from fcarec.tui.widgets.bars import KeyBar
from fcarec.tui.widgets.search_table import SearchTable
from fcarec.tui.widgets.table import Table


class Statistics(Dialog[None]):
    def __init__(self, view: ViewData) -> None:
        super().__init__()
        self._view = view

    def compose(self) -> ComposeResult:
        with Vertical(classes="box tall") as box:
            box.border_title = "What stands out in this group?"
            yield SearchTable()
        yield KeyBar()

    def on_mount(self) -> None:
        fetch(self, "statistics", lambda _: _table_data(self._view), self.query_one(Table).show)


def _table_data(view: ViewData) -> TableData:
    source, here = view.walk, view.concept
    rows = [_row(theme, "items") for theme in here.themes]
    rows += [_row(theme, source.words.people) for theme in here.user_themes]
    return TableData(
        columns=(
            Column("More common here", grow=3),
            Column("In", right=True),
            Column(grow=1),
            Column("vs all", right=True),
        ),
        rows=rows,
        above=(Prose(f"{capitalised(source.group(here.items, here.count))}."),),
        empty="No attribute of its items or members is more common here than in all the data.",
    )


def _row(theme: Theme, nouns: str) -> Row:
    label, share = f"{theme.attribute}: {theme.value}", f"{theme.count:,} of {theme.of:,} {nouns}"
    cells = (label, share, Bar(theme.count / theme.of), lift_text(theme.lift))
    return Row(theme, cells, f"{label} in {share}, {lift_text(theme.lift)} the usual share.")
