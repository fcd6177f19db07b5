"""The current concept: its items, how many share them, and what stands out about both."""

from collections.abc import Sequence

from fcarec.model.concepts import Theme
from fcarec.tui.cells import Span
from fcarec.tui.data_source import lift_text
from fcarec.tui.panes.pane import BORDER, Pane, item_status
from fcarec.tui.table_data import PAGE, Column, Row, TableData, pages_of
from fcarec.tui.view_data import ViewData

_COLUMNS = (Column(grow=1), Column())


class Here(Pane):
    WEIGHT = 3

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        source, here, user = view.walk, view.concept, view.state.user

        def row(item: str) -> Row:
            title = source.title(item)
            sentence = f"{title}: Enter goes to all {source.words.people} with this one item."
            return Row(item, (Span(title, "strong"), item_status(view, item)), sentence, item=item)

        these = f"{source.cross_verb} {'this' if len(here.items) == 1 else 'these'}"
        title = f"Here: {here.count:,} of {source.people(source.everyone)} {these}"
        legend = ["p members", "s stats"]
        if user is not None:
            inside = view.is_inside
            legend.insert(0, f"{'✓ with' if inside else '✗ without'} {source.user_label(user)}")
        segments = [segment.name for segment in view.segments_here]
        more = pages_of(view.path, row)
        return TableData(
            title=title if here.items else f"Here: all {source.people(here.count)}",
            brief_title=f"Here: {source.people(here.count)} {these}" if here.items else "",
            columns=_COLUMNS,
            rows=more(source, 0, PAGE),
            total=len(view.path),
            more=more,
            key=here.items,
            below=(
                *([("Near  ", *segments)] if segments else []),
                *_line("Theme ", here.themes),
                *_line("Who   ", here.user_themes, named=True),
            ),
            empty="Everyone. Pick a group to start.",
            legend=tuple(legend),
        )

    def rows_wanted(self, room: int) -> int:
        return super().rows_wanted(room) if len(self.whole) else BORDER + 1


def _line(label: str, themes: Sequence[Theme], named: bool = False) -> list[tuple[str, ...]]:
    told = (f"{f'{t.attribute} ' if named else ''}{t.value} {lift_text(t.lift)}" for t in themes)
    return [(label, *told)] if themes else []
