"""The group that a reason by an attribute counted, as two lists: its items and its members."""

from functools import lru_cache
from typing import Any

from fcarec.api.attribute_group import AttributeGroup, attribute_group
from fcarec.model.listing import Item, User
from fcarec.tui.advice import Counted
from fcarec.tui.cells import Bar, Span
from fcarec.tui.data_source import DataSource, attribute_text, capitalised
from fcarec.tui.panes.members import user_row
from fcarec.tui.screens.listing import Listing, in_memory, number
from fcarec.tui.table_data import Column, Row


def lists_for(source: DataSource, counted: Counted) -> list[Listing[Any]]:
    words, named = source.words, attribute_text(counted.attribute)
    having = f"{words.who} {words.verb} any item with" if counted.of_items else "with"
    group = f"the {source.people(counted.users)} {having} {named}"

    def item_row(source: DataSource, item: Item) -> Row:
        size = len(_group(source, counted).users)
        cells = (Span(item.title, "strong"), Bar(item.count / max(size, 1)), f"{item.count:,}")
        sentence = f"{item.title}: {item.count:,} of these {source.people(size)} {words.verb} it."
        return Row(item, cells, sentence, item=item.item)

    def members(source: DataSource) -> list[User]:
        return source.db.users(0, among=_group(source, counted).users)

    about = f"{capitalised(group)}."
    items = Listing(
        "Items",
        about,
        Item,
        (Column("Item", grow=3), Column(grow=1), number("Have it")),
        {"count": 2},
        in_memory(lambda source: _group(source, counted).items, item_row),
        item_row,
    )
    users = Listing(
        "Members",
        about,
        User,
        (Column("Who", grow=2), Column(grow=3), number("Items")),
        {"count": 2},
        in_memory(members, user_row),
        user_row,
    )
    return [items, users]


@lru_cache(1)
def _group(source: DataSource, counted: Counted) -> AttributeGroup:
    return attribute_group(source.db, counted.attribute, counted.of_items)
