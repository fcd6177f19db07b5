"""The steps from the current group: up to its covers, and down by telling items or by covers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fcarec.model.concepts import Related, Step
from fcarec.model.listing import Item
from fcarec.tui.cells import Bar, Span
from fcarec.tui.data_source import DataSource, lift_text
from fcarec.tui.panes.pane import BORDER, Pane, item_status
from fcarec.tui.table_data import PAGE, Column, Row, TableData
from fcarec.tui.view_data import ViewData

_COLUMNS = (
    Column(),
    Column(grow=4),
    Column(min_width=66),
    Column(grow=1, min_width=68),
    Column(right=True),
    Column(right=True, min_width=46),
    Column(),
)
_MOST_BROADER = 6  # rows shown at once


class Broader(Pane):
    REMEMBERS = True
    WEIGHT = 2

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        return replace(_covers(view, narrower=False), title="Broader: drop an item")

    def rows_wanted(self, room: int) -> int:
        return min(super().rows_wanted(room), BORDER + _MOST_BROADER)


class Narrower(Pane):
    """A row's value is a `Related`, a `Step`, or an `Item` that a search found elsewhere."""

    REMEMBERS = True
    WEIGHT = 5

    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        here, covers = view.concept, view.state.covers
        is_top = here.count == view.walk.everyone
        if covers:
            data, title = _covers(view, narrower=True), "Narrower: the exact covers"
        else:
            data = _related(view, here.related, here.related_total)
            title = f"Narrower: add an item, the most {'common' if is_top else 'telling'} first"
        user = view.state.user
        keeps = () if user is None else (f"✓ keeps {view.source.user_label(user)}",)
        return replace(
            data,
            title=title,
            brief_title="Narrower: " + ("covers" if covers else "add an item"),
            empty="There is no item left to add.",
            legend=("/ finds", "x telling" if covers else "x covers", *keeps) if len(data) else (),
        )


def _related(view: ViewData, first: Sequence[Related], total: int, text: str = "") -> TableData:
    items = view.concept.items

    def more(_: DataSource, offset: int, n: int) -> list[Row]:
        page = view.walk.db.related(items, n=n, search=text, offset=offset)
        return [_related_row(view, each) for each in page]

    return TableData(
        title="Narrower: add an item",
        columns=_COLUMNS,
        rows=[_related_row(view, each) for each in first],
        total=total,
        more=more,
        search=partial(_search, view),
        key=items,
    )


def _search(view: ViewData, source: DataSource, text: str) -> TableData:
    """The group's items that match, and then those that lead out of it."""
    found = view.walk.db.related(view.concept.items, n=PAGE, search=text)
    data = replace(_related(view, found, found.total, text), empty="No item matches.")
    if found.total >= PAGE:
        return data
    inside = {each.item for each in found}
    others = (each for each in source.db.items(PAGE, search=text) if each.item not in inside)
    rows = [*data.rows, *(_elsewhere_row(view, each) for each in others)]
    return replace(data, rows=rows, more=None)


def _related_row(view: ViewData, step: Related) -> Row:
    source, here = view.walk, view.concept
    title = source.title(step.item)
    mark, among = _membership(view, view.is_inside and view.holds_user([step.item]))
    lift = lift_text(step.lift) if here.items else ""
    cells = (
        Span("+", "muted"),
        title,
        item_status(view, step.item),
        Bar(step.count / max(here.count, 1), "muted"),
        f"{step.count:,}/{here.count:,}" if here.items else source.people(step.count),
        Span(lift, "accent"),
        mark,
    )
    sentence = f"Add {title}: {step.count:,} of these {source.people(here.count)}"
    sentence += f" {source.cross_verb} it{f', {lift} the usual share' if lift else ''}{among}."
    return Row(step, cells, sentence, item=step.item)


def _elsewhere_row(view: ViewData, item: Item) -> Row:
    who = "everyone" if item.item in view.concept.items else "nobody"
    cells = (Span("→", "muted"), Span(item.title, "muted"), "", "", Span(who, "muted"), "", "")
    sentence = f"{item.title}: {who} here has it. Enter goes to all who do."
    return Row(item, cells, sentence, item=item.item)


def _covers(view: ViewData, narrower: bool) -> TableData:
    here = view.concept

    def more(_: DataSource, offset: int, n: int) -> list[Row]:
        further = view.walk.db.concept(here.items, n=n and offset + n)
        steps = further.narrower if narrower else further.broader
        return [_cover_row(view, step, narrower) for step in steps[offset:]]

    first = here.narrower if narrower else here.broader
    return TableData(
        columns=_COLUMNS,
        rows=[_cover_row(view, step, narrower) for step in first],
        total=here.narrower_total if narrower else here.broader_total,
        more=more,
        key=(here.items, "covers"),
    )


def _cover_row(view: ViewData, step: Step, narrower: bool) -> Row:
    source, names = view.walk, view.walk.names(step.change)
    mark, among = _membership(view, view.holds_user(step.items))
    whole = view.concept.count if narrower else source.everyone
    cells = (
        Span("+" if narrower else "−", "muted"),
        names,
        item_status(view, step.change[0]) if len(step.change) == 1 else "",
        Bar(step.count / max(whole, 1), "muted"),
        source.people(step.count),
        "",
        mark,
    )
    sentence = f"{'Add' if narrower else 'Drop'} {names}: {source.people(step.count)}{among}."
    return Row(step, cells, sentence, item=step.change[0])


def _membership(view: ViewData, is_kept: bool) -> tuple[Span, str]:
    """Whether a step keeps the user in the group, as a mark and as the end of a sentence."""
    if view.state.user is None:
        return Span(""), ""
    user = view.source.user_label(view.state.user)
    if is_kept:
        return Span("✓", "good"), f", with {user}"
    return Span("✗", "muted"), f", without {user}"
