"""The pickers of users, items, methods and filters."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from fcarec.model.listing import Item
from fcarec.model.text import some
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource, values_of
from fcarec.tui.panes.members import user_list
from fcarec.tui.screens.picker import Picker
from fcarec.tui.table_data import PAGE, Column, Row, TableData, pages_of


def member_picker(members: tuple[str, ...]) -> Picker:
    def search(source: DataSource, text: str) -> TableData:
        return replace(user_list(source, text, members), title="")

    return Picker("Who is in this group?", "Type an id or an attribute", search)


def item_picker(title: str) -> Picker:
    return Picker(title, "Type part of a title", item_list)


def item_list(source: DataSource, text: str) -> TableData:
    def row(item: Item) -> Row:
        about = Span(values_of(item.attributes), "muted")
        who = source.people(item.count)
        sentence = f"{item.title}: {who} {source.words.verb} it. {about.text}"
        return Row(item.item, (item.title, about, who), sentence, item=item.item)

    first = source.db.items(PAGE, search=text)
    return TableData(
        columns=(Column(grow=3), Column(grow=1, min_width=64), Column(right=True)),
        rows=list(map(row, first)),
        total=first.total,
        more=lambda now, offset, n: list(map(row, now.db.items(n, search=text, offset=offset))),
        key=text,
        empty="No item matches.",
        legend=("the most popular first",),
    )


def method_picker(current: str) -> Picker:
    def search(source: DataSource, text: str) -> TableData:
        from fcarec.methods.registry import METHODS  # loads NumPy

        hints = {name: entry.summary for name, entry in METHODS.items()}
        if source.info.method:
            tested = "best in a test on this data" if source.info.validation else "the default"
            hints["auto"] = f"Here {source.info.method}: {tested}"
        rows = [
            Row(name, (_tick(name == current), Span(name, "strong"), hints[name]))
            for name in METHODS
            if text.strip().casefold() in name
        ]
        columns = (Column(), Column(), Column(grow=1))
        return TableData(columns=columns, rows=rows, key=text, empty="No method matches.")

    return Picker("Rank by which method?", "Type its name, or choose below", search).add_class(
        "short"
    )


def filter_picker(active: Sequence[tuple[str, str]]) -> Picker:
    """A row's value is an attribute with its value, or None for no filter."""

    def row(label: tuple[str, str, int]) -> Row:
        name, value, count = label
        cells = (_tick((name, value) in active), value, Span(name, "muted"), some(count, "item"))
        return Row((name, value), cells)

    def search(source: DataSource, text: str) -> TableData:
        words, labels = text.casefold().split(), _labels(source)
        found = [x for x in labels if all(word in f"{x[0]} {x[1]}".casefold() for word in words)]
        clear = Row(None, ("", Span("No filter", "strong"), "", ""))
        choices = [*([None] if active and not words else []), *found]
        more = pages_of(choices, lambda label: row(label) if label else clear)
        data = TableData(
            columns=(Column(), Column(grow=3), Column(grow=1), Column(right=True)),
            rows=more(source, 0, PAGE),
            total=len(choices),
            more=more,
            key=text,
            empty="No attribute matches.",
            legend=("Enter turns one on or off",),
        )
        bare = "The items have no attributes. Add some with `fcarec import --items FILE`."
        return data if labels else replace(data, empty=bare, legend=())

    return Picker("Recommend only which items?", "Type a value, such as a genre", search)


@lru_cache(1)
def _labels(source: DataSource) -> list[tuple[str, str, int]]:
    attributes = source.db.attributes().items()
    return [(name, value, count) for name, values in attributes for value, count in values.items()]


def _tick(is_on: bool) -> Span:
    return Span("✓" if is_on else "", "good")
