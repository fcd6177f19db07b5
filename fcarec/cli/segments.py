"""`segments`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from fcarec.cli.options import DEFAULT_DB, Db, Format, Items, Output, Search, Users, database
from fcarec.cli.output import Columns, show_rows, titled
from fcarec.errors import UsageError
from fcarec.model.concepts import Member, Segment, Theme

_SHOWN_SEGMENTS = 20
_SHOWN_ITEMS = 3
_SHOWN_THEMES = 2


def segments(
    item: Items = None,
    user: Users = None,
    search: Search = "",
    members: Annotated[
        str | None,
        typer.Option(metavar="SEGMENT", help="List the users of this number or name, or `all`."),
    ] = None,
    most: Annotated[
        bool, typer.Option("--most", help="Count users who have more than half of the items.")
    ] = False,
    extents: Annotated[bool, typer.Option("--extents", help="Give each one's users too.")] = False,
    limit: Annotated[
        int | None,
        typer.Option("--limit", "-n", min=0, help="How many rows: 20 in a table, else all."),
    ] = None,
    db: Db = DEFAULT_DB,
    output: Output = Format.table,
) -> None:
    """List the groups that say most about the data, or the users in one.

    Example: `fcarec segments --members 3 --most --format csv`
    """
    source = database(db)
    if limit is None:
        limit = _SHOWN_SEGMENTS if output is Format.table else 0
    if members is not None:
        if item or user or search:
            raise UsageError("--members takes no other filter.", "Give one segment, or `all`.")
        people = source.segment_members(None if members == "all" else members, limit, most=most)
        about: Columns[Member] = {
            "Segment": lambda row: row.name,
            "User": lambda row: row.user,
            "Has": lambda row: f"{row.has} of {row.size}",
        }
        show_rows(people, Member, output, about, "No segment stands out.")
        return
    rows = source.segments(
        limit, items=item or (), users=user or (), search=search, most=most, extents=extents
    )
    columns: Columns[Segment] = {
        "#": lambda row: row.segment,
        "Name": lambda row: row.name,
        "Have all": lambda row: row.count,
        "Have most": lambda row: row.near_count,
        "Items": lambda row: titled(source, row.items, _SHOWN_ITEMS),
        "Themes": lambda row: _themes(row.themes, row.user_themes),
        "Who": lambda row: ", ".join(row.users or ()),
    }
    if not (item or user or search):
        empty = "No segment stands out: bestsellers and heavy users explain what goes together."
    else:
        empty = "No segment matches." + " Try --most." * bool(user and not most)
    show_rows(rows, Segment, output, columns, empty)


def _themes(*kinds: Sequence[Theme]) -> str:
    shown = (theme for themes in kinds for theme in themes[:_SHOWN_THEMES])
    return "; ".join(f"{theme.value} {theme.lift:,.1f}x" for theme in shown)
