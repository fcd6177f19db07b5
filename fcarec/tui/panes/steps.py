"""One step each way from the current concept: its upper and its lower covers."""

from collections.abc import Sequence
from typing import ClassVar

from fcarec.model.concepts import Concept, Step
from fcarec.tui.cells import Bar, Span
from fcarec.tui.panes.pane import Pane, standing
from fcarec.tui.sheet import PAGE, Column, Row, Sheet
from fcarec.tui.sight import Sight
from fcarec.tui.source import Source

_COLUMNS = (
    Column(),
    Column(grow=4),
    Column(needs=50),
    Column(grow=1, needs=68),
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
    def sheet_for(cls, sight: Sight) -> Sheet:
        here, user = sight.concept, sight.scene.user
        steps, total = cls.steps_of(here)

        def more(source: Source, offset: int) -> list[Row]:
            further, _ = cls.steps_of(source.db.concept(here.items, n=offset + PAGE))
            return [cls._row(sight, step) for step in further[offset:]]

        return Sheet(
            title=cls.TITLE,
            columns=_COLUMNS,
            rows=[cls._row(sight, step) for step in steps],
            total=total,
            more=more,
            about=here.items,
            empty=cls.EMPTY,
            legend=(f"✓ keeps {sight.source.called(user)}",) if user is not None and total else (),
        )

    @classmethod
    def _row(cls, sight: Sight, step: Step) -> Row:
        source, user = sight.source, sight.scene.user
        names = source.names(step.change)
        says = f"{cls.VERB} {names}: {source.people(step.count)}"
        mark = Span("")
        if user is not None:
            inside = sight.holds_user(step.items)
            mark = Span("✓", "good") if inside else Span("✗", "muted")
            says += f", {'with' if inside else 'without'} {source.called(user)}"
        whole = source.everyone if cls.SIGN == "−" else sight.concept.count
        cells = (
            Span(cls.SIGN, "muted"),
            names,
            standing(sight, step.change[0]) if len(step.change) == 1 else "",
            Bar(step.count / max(whole, 1), "muted"),
            source.people(step.count),
            mark,
        )
        return Row(step, cells, f"{says}.")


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
