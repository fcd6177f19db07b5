"""The users in the current concept."""

from functools import lru_cache

from fcarec.model.listing import User
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource, capitalised, values_of
from fcarec.tui.panes.pane import WIDE, Pane
from fcarec.tui.table_data import PAGE, Column, Row, TableData
from fcarec.tui.view_data import ViewData


class Members(Pane):
    @classmethod
    def data_for(cls, view: ViewData) -> TableData:
        return user_list(view.source, among=view.concept.users)

    def rows_wanted(self, room: int) -> int:
        return super().rows_wanted(room) if self.app.size.width >= WIDE else 0


@lru_cache(4)
def user_list(
    source: DataSource, search: str = "", among: tuple[str, ...] | None = None
) -> TableData:
    """All users, or only a concept's."""
    nouns = f"{source.user_noun}s"
    if among is not None and len(among) == source.info.users:
        among = None

    def more(source: DataSource, offset: int, n: int) -> list[Row]:
        page = source.db.users(n, search=search, among=among, offset=offset)
        return [user_row(source, user) for user in page]

    first = source.db.users(PAGE, search=search, among=among)
    return TableData(
        title=f"All {nouns}" if among is None else f"{capitalised(nouns)} in this group",
        columns=(Column(grow=2), Column(grow=3), Column(right=True)),
        rows=[user_row(source, user) for user in first],
        total=first.total,
        more=more,
        search=lambda now, text: user_list(now, text, among),
        key=(search, among),
        empty=f"No {source.user_noun} matches." if search else f"There are no {nouns} here.",
    )


def user_row(source: DataSource, user: User) -> Row:
    about, has = values_of(user.attributes), source.item_count(user.count)
    sentence = f"{capitalised(source.user_label(user.user))}: {has}. {about}"
    cells = (Span(user.user, "strong"), Span(about, "muted"), has)
    return Row(user.user, cells, sentence, user=user.user)
