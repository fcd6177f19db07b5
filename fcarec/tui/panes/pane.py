"""What the panes of the main screen have in common."""

from fcarec.tui.cells import Span
from fcarec.tui.sheet import Sheet
from fcarec.tui.sight import Sight
from fcarec.tui.widgets.table import Table


class Pane(Table):
    @classmethod
    def sheet_for(cls, sight: Sight) -> Sheet:
        """Called in a worker, so it may query the source."""
        raise NotImplementedError


def standing(sight: Sight, item: str) -> Span:
    """What an item is to the user: `rated 4.5`, `bought`, or new and where it ranks."""
    if own := sight.person.ratings.get(item):
        return Span(sight.source.words.verb if own.rating is None else f"rated {own.rating:g}")
    if rank := sight.ranks.get(item):
        return Span(f"new, #{rank}", "accent")
    return Span("" if sight.scene.user is None else "new", "muted")
