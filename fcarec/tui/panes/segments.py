"""The segments: the map of the data, with those nearest to the current group first."""

from collections.abc import Sequence
from dataclasses import replace

from fcarec.model.concepts import Segment
from fcarec.model.text import some
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.pane import Pane
from fcarec.tui.table_data import Column, Row, TableData
from fcarec.tui.view_data import ViewData

COLUMNS = (
    Column("Segment", grow=1),
    Column("Its items", grow=1, min_width=72),
    Column("Have all", right=True),
    Column("Most", right=True),
)
_WHOLE_TITLE = 40  # the titles in a segment are too alike to be cut
_ROOMY = 40  # rows, from which the map stays beside the walk


class Segments(Pane):
    WEIGHT = 7

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        source, user = view.source, view.state.user
        near = {segment.segment for segment in view.segments_here}
        own = {each.segment for each in source.segments if _has_most(view, each)}
        rest = sorted(source.segments, key=lambda each: each.segment not in own)

        def row(segment: Segment) -> Row:
            plain = segment_row(source, segment)
            marks = Span("◆" * (segment.segment in near), "key")
            tick = Span("✓" * (segment.segment in own), "good")
            return replace(plain, cells=(marks, *plain.cells, tick))

        legend = ["◆ shares items with here"] * bool(near)
        legend += [f"✓ {source.user_label(user)} has most"] * bool(own)
        ordered = [*view.segments_here, *(each for each in rest if each.segment not in near)]
        return TableData(
            title="Segments: the groups that stand out",
            brief_title="Segments",
            columns=(Column(), *COLUMNS[:2], Column("All", right=True), COLUMNS[3], Column()),
            rows=list(map(row, ordered)),
            key=view.concept.items,
            legend=tuple(legend),
        )

    def rows_wanted(self, room: int) -> int:
        """On a small screen, the map takes the place of Broader, which is empty at the top."""
        wanted, is_top = super().rows_wanted(room), not self.whole.key
        return wanted if is_top else min(wanted, room // 6) if room >= _ROOMY else 0


def segment_list(source: DataSource, segments: Sequence[Segment]) -> TableData:
    return TableData(columns=COLUMNS, rows=[segment_row(source, each) for each in segments])


def segment_row(source: DataSource, segment: Segment) -> Row:
    names = replace(source.names(segment.items), least=_WHOLE_TITLE)
    cells = (
        Span(segment.name, "strong", is_title=False),
        names,
        f"{segment.count:,}",
        f"{segment.near_count:,}",
    )
    sentence = (
        f"{segment.name}: {source.people(segment.count)} {source.cross_verb} all of"
        f" {some(len(segment.items), 'item')}, and {segment.near_count:,} most of them: {names}."
    )
    return Row(segment.items, cells, sentence, item=segment.items[0])


def _has_most(view: ViewData, segment: Segment) -> bool:
    return 2 * len(view.person.crosses.intersection(segment.items)) > len(segment.items)
