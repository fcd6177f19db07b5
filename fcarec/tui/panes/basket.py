"""The user's own items, with what-if's additions and drops."""

from fcarec.tui.cells import Span
from fcarec.tui.panes.pane import Pane
from fcarec.tui.sheet import Column, Row, Sheet, pages_of
from fcarec.tui.sight import Sight

_COLUMNS = (Column(), Column(grow=1), Column(right=True), Column(needs=54))


class Basket(Pane):
    @classmethod
    def sheet_for(cls, sight: Sight) -> Sheet:
        source, scene, ratings = sight.source, sight.scene, sight.person.ratings

        def row(item: str) -> Row:
            title, own = source.title(item), ratings.get(item)
            if own is None or item in scene.added:
                cells = (Span("+", "good"), Span(title, "good"), Span("added", "good"), "")
                return Row(item, cells, f"{title}: Enter takes it out again.")
            day = Span((own.time or "")[:10], "muted")
            if item in scene.dropped:
                struck = (Span("−", "bad"), Span(title, "muted"), Span("dropped", "bad"), day)
                return Row(item, struck, f"{title}: Enter puts it back.")
            rating = "" if own.rating is None else f"{own.rating:g}"
            says = f"{title}: Enter drops it, to see what changes. Nothing is saved."
            return Row(item, (Span("•", "muted"), title, rating, day), says)

        items = list(dict.fromkeys([*reversed(scene.added), *ratings]))
        more = pages_of(items, row)
        return Sheet(
            title=f"What if: {source.called(scene.user)}"
            if scene.user is None
            else f"What if: {source.called(scene.user)}'s {source.words.events}",
            columns=_COLUMNS,
            rows=more(source, 0),
            total=len(items),
            more=more,
            about=(scene.user, scene.added),
            empty="The basket is empty. Press + to add an item, and watch the list move.",
            legend=("+ adds an item", "n new basket"),
        )
