"""Every method's recommendations for the same user, side by side."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid
from textual.events import DescendantFocus
from textual.widgets import Static

from fcarec.errors import FcarecError
from fcarec.methods.registry import METHODS
from fcarec.model.recommendations import Recommendation
from fcarec.model.text import printable
from fcarec.tui.advice import RankingQuery, ranked
from fcarec.tui.base import fetch
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.recommended import score
from fcarec.tui.screens.common import Overlay
from fcarec.tui.table_data import Column, Row, TableData
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.search_table import SearchTable
from fcarec.tui.widgets.table import Table

# `auto` and sequences of methods only repeat the lists of others.
COMPARED = [name for name, entry in METHODS.items() if entry.make]
_LEAST_WIDTH = 26  # of one list
_COLUMNS = (Column(right=True), Column(grow=1), Column(right=True, min_width=32))


class Compare(Overlay[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "use", "Use this method", priority=True),
        Binding("right", "app.focus_next", "Method", key_display="←→"),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, question: RankingQuery, heading: str) -> None:
        super().__init__()
        self._question, self._heading = question, heading
        self._tables = {name: SearchTable(name, "pane") for name in COMPARED}
        self._lists: dict[str, TableData] = {}

    def compose(self) -> ComposeResult:
        yield Static(printable(f"{self._heading}, by each method"), markup=False, classes="heading")
        fitting = max(self.app.size.width // _LEAST_WIDTH, 1)
        with Grid(*self._tables.values()) as grid:
            grid.styles.grid_size_columns = min((len(self._tables) + 1) // 2, fitting)
        yield Hint()
        yield KeyBar()

    def on_mount(self) -> None:
        for name, table in self._tables.items():
            table.show(TableData(name, empty="Working…"))
        self.reload()

    def reload(self) -> None:
        for name in self._tables:
            query = partial(_table_data, question=replace(self._question, method=name), method=name)
            fetch(self, name, query, partial(self._take, name), partial(self._fail, name))

    def _take(self, name: str, data: TableData) -> None:
        self._lists[name] = data
        self._mark()

    def _fail(self, name: str, error: FcarecError) -> None:
        self._take(name, TableData(name, empty=error.cause))

    @on(Table.Highlighted)
    @on(DescendantFocus)
    def _mark(self) -> None:
        """Show where the highlighted item stands in each of the other lists."""
        row = self.focused.row if isinstance(self.focused, Table) else None
        for name, data in self._lists.items():
            table = self._tables[name]
            is_other = row is not None and table is not self.focused and data.rows
            shown = _marked(data, row.value) if row and is_other else data
            if shown != table.whole:
                table.show(shown)

    @on(Table.Chosen)
    def action_use(self) -> None:
        self.close(next((name for name, table in self._tables.items() if table.has_focus), None))


def _table_data(source: DataSource, question: RankingQuery, method: str) -> TableData:
    ranking = ranked(source, question)
    rows = [
        Row(
            each,
            (Span(str(each.rank), "muted"), each.title, score(each.score, ranking[0].score)),
            f"{each.title}: {each.reason}.",
        )
        for each in ranking
    ]
    title = f"{method} (auto)" if method == source.info.method else method
    return TableData(title, _COLUMNS, rows, empty="This method finds nothing to recommend here.")


def _marked(data: TableData, wanted: Recommendation) -> TableData:
    rows = list(data.rows)
    place = next((at for at, row in enumerate(rows) if row.value.item == wanted.item), None)
    if place is None:
        return replace(data, legend=("◆ unlisted",))
    rank, _, points = rows[place].cells
    rows[place] = replace(rows[place], cells=(rank, Span(f"◆ {wanted.title}", "accent"), points))
    return replace(data, rows=rows, legend=(f"◆ #{place + 1}",))
