"""The recommendations, for the user or from the current concept."""

from fcarec.errors import FcarecError, NotBuiltError
from fcarec.model.recommendations import Recommendation
from fcarec.tui.cells import Bar, Span
from fcarec.tui.data_source import capitalised
from fcarec.tui.panes.pane import Pane
from fcarec.tui.table_data import Column, Row, TableData
from fcarec.tui.view_data import ViewData

_COLUMNS = (
    Column(right=True),
    Column(grow=3),
    Column(right=True),
    Column(grow=1, min_width=46),
    Column(right=True),
)


class Recommended(Pane):
    KEEPS_CURSOR = True  # it marks what the Why pane is about
    WEIGHT = 2

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        state, source, ranking = view.state, view.source, view.ranking
        before = {row.item: row.rank for row in view.baseline}
        best = max((row.score for row in ranking if row.method == ranking[0].method), default=0)

        def row(each: Recommendation) -> Row:
            is_filler = each.method != ranking[0].method  # its score is on another scale
            cells = (
                Span(str(each.rank), "muted"),
                each.title,
                _movement(before.get(each.item), each.rank),
                Span(each.method, "muted") if is_filler else Bar(each.score / (best or 1)),
                Span(score(each.score, best), "muted" if is_filler else "plain"),
            )
            return Row(each, cells, f"{each.title}: {each.reason}.", item=each.item)

        whom = "from this group" if view.for_group else f"for {source.user_label(state.user)}"
        if view.for_group and not view.concept.items:
            whom = "for anyone"
        how = f"by {state.method}"
        if state.where:
            how = f"only {', '.join(value for _, value in state.where)} · {how}"
        other = f"g for {source.user_label(state.user)}" if view.for_group else "g from group"
        is_anyone = view.for_group and state.user is None and not state.added
        return TableData(
            title=f"Recommended {whom}",
            brief_title=capitalised(whom),
            columns=_COLUMNS,
            rows=list(map(row, ranking)),
            key=view.query,
            empty=empty_message(view.error, filtered=bool(state.where)),
            legend=(how, *([] if is_anyone else [other]), "c compare", "f filter"),
        )


def score(value: float, largest: float) -> str:
    """With decimals enough to tell apart scores of this size."""
    return f"{value:.{2 if abs(largest) >= 0.5 else 3 if abs(largest) >= 0.05 else 4}f}"


def empty_message(error: FcarecError | None, filtered: bool) -> str:
    if isinstance(error, NotBuiltError):
        return "Recommendations need a model. The walk on the left works without one."
    if error:
        return str(error)
    ways = ["f to change the filter"] * filtered + ["m to try another method"]
    return f"Nothing to recommend this way. Press {', or '.join(ways)}."


def _movement(before: int | None, now: int) -> Span:
    if before is None:
        return Span("new", "good")
    if before == now:
        return Span("")
    return Span(f"▲{before - now}", "good") if before > now else Span(f"▼{now - before}", "bad")
