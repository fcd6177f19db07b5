"""Save what is on the screen to a file."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, Static

from fcarec.errors import FcarecError, UsageError
from fcarec.model.concepts import Concept, Member, Segment
from fcarec.model.listing import User
from fcarec.model.recommendations import Neighbour, Part, Recommendation
from fcarec.model.text import printable
from fcarec.tui.base import fetch, notify
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource
from fcarec.tui.screens.picker import ListDialog
from fcarec.tui.state import State
from fcarec.tui.table_data import Column, Row, TableData
from fcarec.tui.view_data import ViewData
from fcarec.tui.widgets.bars import KeyBar
from fcarec.tui.widgets.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class ExportOption:
    label: str
    file: str
    formats: str
    write: Callable[[DataSource, Path], object]


def rows_offer(
    label: str,
    stem: str,
    kind: type[T],
    rows: Callable[[DataSource], Iterable[T]],
    suffix: str = "csv",
) -> ExportOption:
    def write(source: DataSource, path: Path) -> None:
        from fcarec.writers.files import from_database  # these load DuckDB
        from fcarec.writers.tables import write_rows

        write_rows(rows(source), kind, from_database(path, source.db.path))

    return ExportOption(label, f"{stem}.{suffix}", ".csv .json .parquet", write)


def diagram_offer(state: State, whole: bool = False) -> ExportOption:
    def write(source: DataSource, path: Path) -> None:
        db = source.walked(state.all_ratings).db
        db.export("diagram", path, items=state.path, whole=whole, telling=not state.covers)

    return ExportOption("The diagram", "diagram.svg", ".svg .dot .tikz .tex", write)


def members_offer(segment: Segment) -> ExportOption:
    def members(source: DataSource) -> Iterable[Member]:
        return source.db.segment_members(segment.segment, most=True)

    return rows_offer(f"Who has most of {segment.name}", "members", Member, members)


def offers_for(view: ViewData) -> list[ExportOption]:
    why, here, offers = view.why, view.concept, []
    if why:
        label = f"The {len(view.ranking):,} recommendations, with reasons"
        offers.append(rows_offer(label, "recommendations", Recommendation, lambda _: view.ranking))
        label = f"Why {why.title}"
        if why.neighbours:
            offers.append(rows_offer(label, "why", Neighbour, lambda _: why.neighbours))
        else:
            offers.append(rows_offer(label, "why", Part, lambda _: why.parts))
    label = f"The {view.source.people(here.count)} in this group"
    return [
        *offers,
        rows_offer(label, "members", User, lambda now: now.db.users(0, among=here.users)),
        rows_offer(
            "This group and its steps",
            "group",
            Concept,
            lambda _: [view.walk.db.concept(here.items)],
            "json",
        ),
        diagram_offer(view.state),
        *map(members_offer, view.segments_here[:1]),
    ]


class _NameInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", "Save")]


class Export(ListDialog):
    def __init__(self, offers: Sequence[ExportOption]) -> None:
        super().__init__(_NameInput(compact=True, select_on_focus=False))
        self._offers = offers
        self._offer = offers[0]
        self._note = Static(markup=False, classes="note")
        self._may_replace = ""  # the name that the person has been warned about

    def compose(self) -> ComposeResult:
        with Vertical(classes="box") as box:
            box.border_title = "Export"
            yield self.results
            yield self.input
            yield self._note
        yield KeyBar()

    def on_mount(self) -> None:
        rows = [Row(offer, (offer.label, Span(offer.formats, "muted"))) for offer in self._offers]
        self.results.styles.height = len(rows) + 1
        self.results.show(TableData(columns=(Column(grow=1), Column()), rows=rows))
        self._suggest(self._offer)

    @on(Table.Highlighted)
    def _highlighted(self) -> None:
        if (row := self.results.row) and row.value is not self._offer:
            self._suggest(row.value)

    def _suggest(self, offer: ExportOption) -> None:
        self._offer, self.input.value = offer, offer.file
        self.input.action_end()
        self._say(f"The name's ending sets the format. Saves in {Path.cwd()}")

    def _say(self, text: str, is_warning: bool = False) -> None:
        self._note.update(printable(text))
        self._note.set_class(is_warning, "warning")

    @on(Input.Submitted)
    def _save(self) -> None:
        name, offer, may_replace = self.input.value.strip(), self._offer, self._may_replace

        def save(source: DataSource) -> Path | None:
            path = Path(name).expanduser().absolute()
            if not name or path.resolve() == source.db.path.resolve():
                raise UsageError("Type the name of a file other than the database.")
            if path.exists() and name != may_replace:
                return None
            offer.write(source, path)
            return path

        def saved(path: Path | None) -> None:
            if path is None:
                self._may_replace = name
                self._say(f"{name} exists. Press Enter again to replace it.", is_warning=True)
            else:
                notify(self, f"Saved {path}")
                self.close()

        def failed(error: FcarecError) -> None:
            self._say(str(error), is_warning=True)

        self._say("Saving…")
        fetch(self, "export", save, saved, failed)
