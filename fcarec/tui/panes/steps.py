"""One step each way from the current concept: its upper and its lower covers."""

from collections.abc import Sequence
from typing import ClassVar

from fcarec.model.concepts import Concept, Step
from fcarec.tui.cells import Bar, Span
from fcarec.tui.data_source import DataSource
from fcarec.tui.panes.pane import Pane, item_status
from fcarec.tui.table_data import PAGE, Column, Row, TableData
from fcarec.tui.view_data import ViewData

_COLUMNS = (
    Column(),
    Column(grow=4),
    Column(min_width=50),
    Column(grow=1, min_width=68),
    Column(right=True),
    Column(),
)


class _Steps(Pane):
    REMEMBERS = True
    TITLE: ClassVar[str]
    SIGN: ClassVar[str]
    VERB: ClassVar[str]
    EMPTY: ClassVar[str]

    @classmethod
    def steps_of(cls, concept: Concept) -> tuple[Sequence[Step], int]:
        raise NotImplementedError

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        here, user = view.concept, view.state.user
        steps, total = cls.steps_of(here)

        def more(source: DataSource, offset: int) -> list[Row]:
            further, _ = cls.steps_of(source.db.concept(here.items, n=offset + PAGE))
            return [cls._row(view, step) for step in further[offset:]]

        return TableData(
            title=cls.TITLE,
            columns=_COLUMNS,
            rows=[cls._row(view, step) for step in steps],
            total=total,
            more=more,
            key=here.items,
            empty=cls.EMPTY,
            legend=(f"✓ keeps {view.source.user_label(user)}",)
            if user is not None and total
            else (),
        )

    @classmethod
    def _row(cls, view: ViewData, step: Step) -> Row:
        source, user = view.source, view.state.user
        names = source.names(step.change)
        sentence = f"{cls.VERB} {names}: {source.people(step.count)}"
        mark = Span("")
        if user is not None:
            inside = view.holds_user(step.items)
            mark = Span("✓", "good") if inside else Span("✗", "muted")
            sentence += f", {'with' if inside else 'without'} {source.user_label(user)}"
        whole = source.everyone if cls.SIGN == "−" else view.concept.count
        cells = (
            Span(cls.SIGN, "muted"),
            names,
            item_status(view, step.change[0]) if len(step.change) == 1 else "",
            Bar(step.count / max(whole, 1), "muted"),
            source.people(step.count),
            mark,
        )
        return Row(step, cells, f"{sentence}.")


class Broader(_Steps):
    TITLE, SIGN, VERB = "Broader: drop an item", "−", "Drop"
    EMPTY = "No group is broader than everyone."

    @classmethod
    def steps_of(cls, concept: Concept) -> tuple[Sequence[Step], int]:
        return concept.broader, concept.broader_total


class Narrower(_Steps):
    TITLE, SIGN, VERB = "Narrower: add an item", "+", "Add"
    EMPTY = "There is no item left to add."

    @classmethod
    def steps_of(cls, concept: Concept) -> tuple[Sequence[Step], int]:
        return concept.narrower, concept.narrower_total
