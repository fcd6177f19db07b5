"""The shop's lists for one row: an item's audience and similar items, and what is due."""

from typing import Any

from fcarec.model.recommendations import Prospect, Reminder, SimilarItem
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource, capitalised
from fcarec.tui.screens.listing import Listing, in_memory, number
from fcarec.tui.table_data import Column, Row

_AUDIENCE = 500
_SIMILAR = 100


def jobs_for(item: str | None, user: str | None) -> list[Listing[Any]]:
    jobs: list[Listing[Any]] = [] if item is None else [_audience(item), _similar(item)]
    if item is not None or user is not None:
        jobs.append(_due(item, user))
    return jobs


def _audience(item: str) -> Listing[Prospect]:
    def row(source: DataSource, each: Prospect) -> Row:
        cells = (Span(each.user, "strong"), f"{each.score:.3f}", Span(each.reason, "muted"))
        sentence = f"{capitalised(source.user_label(each.user))}: {each.reason}."
        return Row(each, cells, sentence, user=each.user)

    return Listing(
        "Audience",
        "Who lacks {item}, and is most likely to want it.",
        Prospect,
        (Column("Who", grow=1), number("Score"), Column("Why", grow=4)),
        {"telling": 1},
        in_memory(lambda source: source.db.audience(item, _AUDIENCE), row),
        row,
        "Nothing suggests it to anyone who lacks it.",
        item,
    )


def _similar(item: str) -> Listing[SimilarItem]:
    def row(_: DataSource, each: SimilarItem) -> Row:
        cells = (Span(each.title, "strong"), f"{each.score:.3g}", Span(each.reason, "muted"))
        return Row(each, cells, f"{each.title}: {each.reason}.", item=each.item)

    return Listing(
        "Similar",
        "What goes with {item}.",
        SimilarItem,
        (Column("Item", grow=2), number("Score"), Column("Why", grow=3)),
        {"telling": 1},
        in_memory(lambda source: source.db.similar(item, _SIMILAR), row),
        row,
        "Nothing goes with it yet.",
        item,
    )


def _due(item: str | None, user: str | None) -> Listing[Reminder]:
    """A user's reminders; with no user, everyone's for the item."""

    def reminders(source: DataSource) -> list[Reminder]:
        return source.db.due(user) if user is not None else list(source.db.due_all(allow=[item]))

    def row(source: DataSource, each: Reminder) -> Row:
        name = Span(each.user if user is None else each.title, "strong")
        cells = (name, f"{each.interval_days:,} days", each.last[:10], each.due[:10])
        sentence = f"{capitalised(source.user_label(each.user))}, {each.title}: {each.reason}."
        return Row(each, cells, sentence, item=each.item, user=None if user else each.user)

    return Listing(
        "Due",
        "Who buys {item} regularly, and is due within a week."
        if user is None
        else f"What {user} buys regularly, and is due to buy within a week.",
        Reminder,
        (Column("Who" if user is None else "Item", grow=1), *map(number, ("Every", "Last", "Due"))),
        {"telling": None},
        in_memory(reminders, row),
        row,
        "Nothing is due.",
        item or "",
    )
