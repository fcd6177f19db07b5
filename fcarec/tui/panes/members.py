"""The users in the current concept."""

from functools import lru_cache

from fcarec.model.listing import User
from fcarec.tui.cells import Span
from fcarec.tui.panes.pane import Pane
from fcarec.tui.sheet import PAGE, Column, Row, Sheet
from fcarec.tui.sight import Sight
from fcarec.tui.source import Source, capital, values_of


class Members(Pane):
    @classmethod
    def sheet_for(cls, sight: Sight) -> Sheet:
        return users_sheet(sight.source, among=sight.concept.users)


@lru_cache(4)
def users_sheet(source: Source, search: str = "", among: tuple[str, ...] | None = None) -> Sheet:
    """All users, or only a concept's."""
    nouns = f"{source.user_noun}s"
    if among is not None and len(among) == source.info.users:
        among = None

    def row(user: User) -> Row:
        about, has = values_of(user.attributes), source.holdings(user.count)
        says = f"{capital(source.called(user.user))}: {has}. {about}"
        return Row(user.user, (Span(user.user, "strong"), Span(about, "muted"), has), says)

    def more(source: Source, offset: int) -> list[Row]:
        return list(map(row, source.db.users(PAGE, search=search, among=among, offset=offset)))

    first = source.db.users(PAGE, search=search, among=among)
    return Sheet(
        title=f"All {nouns}" if among is None else f"{capital(nouns)} in this group",
        columns=(Column(grow=2), Column(grow=3), Column(right=True)),
        rows=list(map(row, first)),
        total=first.total,
        more=more,
        about=(search, among),
        empty=f"No {source.user_noun} matches." if search else f"There are no {nouns} here.",
    )
