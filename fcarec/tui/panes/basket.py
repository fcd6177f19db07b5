"""The user's own items, with what-if's additions and drops."""

from fcarec.tui.cells import Span
from fcarec.tui.panes.pane import Pane
from fcarec.tui.table_data import PAGE, Column, Row, TableData, pages_of
from fcarec.tui.view_data import ViewData

_COLUMNS = (Column(), Column(grow=1), Column(right=True), Column(min_width=54))


class Basket(Pane):
    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        source, state, ratings = view.source, view.state, view.person.ratings

        def row(item: str) -> Row:
            title, own = source.title(item), ratings.get(item)
            if own is None or item in state.added:
                cells = (Span("+", "good"), Span(title, "good"), Span("added", "good"), "")
                return Row(item, cells, f"{title}: Enter takes it out again.", item=item)
            day = Span((own.time or "")[:10], "muted")
            if item in state.dropped:
                struck = (Span("−", "bad"), Span(title, "muted"), Span("dropped", "bad"), day)
                return Row(item, struck, f"{title}: Enter puts it back.", item=item)
            rating = "" if own.rating is None else f"{own.rating:g}"
            sentence = f"{title}: Enter drops it, to see what changes. Nothing is saved."
            return Row(item, (Span("•", "muted"), title, rating, day), sentence, item=item)

        items = list(dict.fromkeys([*reversed(state.added), *ratings]))
        more = pages_of(items, row)
        return TableData(
            title=f"What if: {source.user_label(state.user)}"
            if state.user is None
            else f"What if: {source.user_label(state.user)}'s {source.words.events}",
            columns=_COLUMNS,
            rows=more(source, 0, PAGE),
            total=len(items),
            more=more,
            key=(state.user, state.added),
            empty="The basket is empty. Press + to add an item, and watch the list move.",
            legend=("+ adds an item", "n new basket"),
        )
