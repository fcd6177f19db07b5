"""Tabs of lists to search, sort and export: segments, rules and the like, or the shop jobs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.events import Key
from textual.widgets import Input, Tab, Tabs

from fcarec.errors import FcarecError
from fcarec.model.listing import Page
from fcarec.tui.base import fetch
from fcarec.tui.data_source import DataSource
from fcarec.tui.screens.common import Overlay
from fcarec.tui.screens.export import Export, rows_offer
from fcarec.tui.screens.listing import Listing
from fcarec.tui.screens.shop_jobs import jobs_for
from fcarec.tui.table_data import PAGE, Prose, Row, TableData
from fcarec.tui.widgets.bars import Hint, KeyBar
from fcarec.tui.widgets.search_table import starts_search
from fcarec.tui.widgets.table import Table


@dataclass(frozen=True)
class _Request:
    listing: Listing[Any]
    search: str
    sort: str

    def page(self, source: DataSource, offset: int = 0, n: int = PAGE) -> Page[Any]:
        return self.listing.verb(source)(n, search=self.search, sort=self.sort, offset=offset)

    def rows(self, source: DataSource, offset: int, n: int) -> Page[Row]:
        page = self.page(source, offset, n)
        return Page((self.listing.row(source, each) for each in page), page.total)

    def data(self, source: DataSource) -> TableData:
        listing, rows = self.listing, self.rows(source, 0, PAGE)
        columns = list(listing.columns)
        order = "the most telling first"
        if (place := listing.sorts[self.sort]) is not None:
            order = f"sorted by {columns[place].heading.lower()}"
            columns[place] = replace(
                columns[place], heading=f"▼ {columns[place].heading}", min_width=0
            )
        return TableData(
            title=listing.name,
            columns=tuple(columns),
            rows=rows,
            total=rows.total,
            more=self.rows,
            key=self,
            above=(Prose(listing.about.replace("{item}", source.title(listing.item)), "muted"),),
            empty="Nothing matches the search." if self.search else listing.empty,
            legend=(order,),
        )


class Browser(Overlay[Row]):
    AUTO_FOCUS = "Table"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search", tooltip="Keep the rows with this text"),
        Binding("s", "sort", "Sort", tooltip="Sort by the next column (or click a heading)"),
        Binding("right", "turn(1)", "List", key_display="←→", tooltip="Show the next list"),
        Binding("left", "turn(-1)", "Previous list", show=False),
        Binding("down", "browse", show=False),
        Binding("e", "export", "Export", tooltip="Save all the rows that match to a file"),
        Binding("space", "shop", "Shop", tooltip="The row's audience, similar items or reminders"),
    ]

    def __init__(self, listings: Sequence[Listing[Any]], name: str) -> None:
        super().__init__()
        self._listings = {listing.name: listing for listing in listings}
        listing = self._listings[name]
        self._request = _Request(listing, "", next(iter(listing.sorts)))
        self._tabs = Tabs(*(Tab(each, id=each) for each in self._listings), active=name)
        self._tabs.styles.width = sum(len(each) + 2 for each in self._listings)
        self._tabs.can_focus = False
        self._input = Input(placeholder="/ search", compact=True, select_on_focus=False)
        self.table = Table(classes="pane")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._tabs, self._input, classes="heading")
        yield self.table
        yield Hint()
        yield KeyBar()

    def on_mount(self) -> None:
        self.table.show(TableData(self._request.listing.name, empty="Working…"))
        self.reload()

    def reload(self) -> None:
        def fail(error: FcarecError) -> None:
            self.table.show(TableData(self._request.listing.name, empty=str(error)))

        fetch(self, "list", self._request.data, self.table.show, fail)

    def _change(self, **changes: Any) -> None:
        self._request = replace(self._request, **changes)
        self.reload()

    @on(Tabs.TabActivated)
    def _turned(self, message: Tabs.TabActivated) -> None:
        listing = self._listings[message.tab.label_text]
        if listing is not self._request.listing:
            self.table.show(TableData(listing.name, empty="Working…"))
            self._change(listing=listing, sort=next(iter(listing.sorts)))

    @on(Input.Changed)
    def _searched(self, message: Input.Changed) -> None:
        self._change(search=message.value.strip())

    @on(Table.HeadingClicked)
    def _heading_clicked(self, message: Table.HeadingClicked) -> None:
        for sort, column in self._request.listing.sorts.items():
            if column == message.column:
                self._change(sort=sort)

    @on(Table.Chosen)
    def _chosen(self, message: Table.Chosen) -> None:
        if message.row.value is not None:
            self.close(message.row)

    def action_turn(self, by: int) -> None:
        (self._tabs.action_next_tab if by > 0 else self._tabs.action_previous_tab)()

    def action_sort(self) -> None:
        sorts = list(self._request.listing.sorts)
        self._change(sort=sorts[(sorts.index(self._request.sort) + 1) % len(sorts)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "search" or self.focused is not self._input

    def take_key(self, event: Key) -> bool:
        """A capital or a digit starts a search too, and goes on to be its first letter."""
        if self.focused is self._input or not starts_search(event):
            return False
        self.action_search()
        return event.character == "/"

    def action_search(self) -> None:
        self.set_focus(self._input)

    @on(Input.Submitted)
    def action_browse(self) -> None:
        self.set_focus(self.table)

    def action_close(self) -> None:
        if self.focused is self._input:
            self.action_browse()
        else:
            self.close()

    def action_shop(self) -> None:
        if (row := self.table.row) and (jobs := jobs_for(row.item, row.user)):
            browser = Browser(jobs, jobs[0].name)
            self.app.push_screen(browser, lambda chosen: self.close(chosen) if chosen else None)

    def action_export(self) -> None:
        request, name = self._request, self._request.listing.name
        label = f"{name} that match the search" if request.search else f"All {name.lower()}"
        kind = request.listing.kind
        offer = rows_offer(label, name.lower(), kind, lambda source: request.page(source, n=0))
        self.app.push_screen(Export([offer]))
