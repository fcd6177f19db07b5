"""What the panes of the main screen have in common."""

from fcarec.tui.cells import Span
from fcarec.tui.table_data import TableData
from fcarec.tui.view_data import ViewData
from fcarec.tui.widgets.table import Table


class Pane(Table):
    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        """Called in a worker, so it may query the source."""
        raise NotImplementedError


def item_status(view: ViewData, item: str) -> Span:
    """What an item is to the user: `rated 4.5`, `bought`, or new and where it ranks."""
    if own := view.person.ratings.get(item):
        return Span(view.source.words.verb if own.rating is None else f"rated {own.rating:g}")
    if rank := view.ranks.get(item):
        return Span(f"new, #{rank}", "accent")
    return Span("" if view.state.user is None else "new", "muted")
