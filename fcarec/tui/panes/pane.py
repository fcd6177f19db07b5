"""What the panes of the main screen have in common."""

from textual.containers import Vertical

from fcarec.tui.cells import Span, share_out
from fcarec.tui.table_data import TableData
from fcarec.tui.view_data import ViewData
from fcarec.tui.widgets.search_table import SearchTable

WIDE = 170  # columns, from which there is room for a third column of panes
BORDER = 2  # rows
_MESSAGE_ROWS = 3


class Pane(SearchTable):
    WEIGHT = 1  # in sharing a column's rows

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        """Called in a worker, so it may query the source."""
        raise NotImplementedError

    def rows_wanted(self, room: int) -> int:
        """Its height if nothing else needed the column's `room`. With 0 it is hidden."""
        data = self.whole
        if not len(data):
            return BORDER + _MESSAGE_ROWS if data.empty else 0
        headings = any(column.heading for column in data.columns)
        return BORDER + headings + len(data) + len(data.below)


class PaneColumn(Vertical):
    _heights: dict[Pane, int] | None = None

    def share_rows(self, room: int) -> None:
        """Give each pane the rows that it can use, so that an empty one gives its rows away."""
        wanted = {pane: pane.rows_wanted(room) for pane in self.query_children(Pane)}
        panes = [pane for pane, rows in wanted.items() if rows]
        shares = share_out(room, [wanted[pane] for pane in panes], [pane.WEIGHT for pane in panes])
        heights = dict(zip(panes, shares, strict=True))
        if panes:
            last_with_rows = max(reversed(panes), key=lambda pane: len(pane.whole) > 0)
            heights[last_with_rows] += room - sum(shares)
        if heights == self._heights:
            return
        self._heights = heights
        for pane in wanted:
            pane.display = pane in heights
            pane.styles.height = f"{max(heights.get(pane, 1), 1)}fr"


def item_status(view: ViewData, item: str) -> Span:
    """What an item is to the user: `rated 4.5`, `bought`, or new and where it ranks."""
    if own := view.person.ratings.get(item):
        return Span(view.source.words.verb if own.rating is None else f"rated {own.rating:g}")
    if view.state.user is None:
        return Span("")
    if not view.for_group and (rank := view.ranks.get(item)):
        return Span(f"new, #{rank}", "accent")
    return Span("new", "muted")
