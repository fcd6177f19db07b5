"""A row for each event: ratings, plain pairs, and the lines of a shop's orders."""

from collections.abc import Sequence

from fcarec.model.importing import FileReport, ImportOptions
from fcarec.readers import names
from fcarec.readers.columns import find_columns
from fcarec.readers.layout import find_header, left_out_note, title_note, usual_width
from fcarec.readers.loading import Events, Loaded, parse, scratch_name
from fcarec.readers.table import Table, column
from fcarec.store.draft import Draft

_BUYERS = ("cust", "client", "buyer", "shopper", "member", "kunde")


def read_ratings(draft: Draft, table: Table, options: ImportOptions) -> Loaded:
    header = find_header(table, options)
    sample = table.sample(header)
    headings = header.cells if header else [""] * usual_width(sample)
    columns = find_columns(table, headings, sample, options)
    in_use = {role: at for role, at in columns.items() if role == "user" or column(sample, at)}
    kind = "ratings" if "rating" in in_use else _unrated_kind(headings, in_use)
    if kind not in ("purchases", "baskets"):
        columns = {role: at for role, at in columns.items() if role not in ("status", "amount")}
    parsed = parse(draft, Events(table, header, len(headings), columns, kind), options)
    if "rating" in columns and "rating" not in in_use:  # as far as the sample shows
        kind = "ratings" if draft.rows("read/has_ratings", {"table": parsed.name}) else kind

    notes = title_note(table, header) + parsed.notes
    if header is None:
        notes.insert(0, "There is no header, so columns are taken by position.")
    unused = [at for at in range(len(headings)) if at not in columns.values()]
    notes += left_out_note(names.label(headings, at) for at in unused if column(sample, at))
    report = FileReport(
        table.name,
        "ratings",
        table.format,
        parsed.fates["kept"],
        {role: names.label(headings, columns[role]) for role in names.ROLES if role in columns},
        tuple(notes),
        parsed.skipped,
        parsed.bad_rows,
    )
    descriptions = [
        _usual(draft, parsed.name, role) for role in ("title", "country") if role in columns
    ]
    return Loaded(report, kind, parsed.name, descriptions, left_out=parsed.fates)


def _unrated_kind(headings: Sequence[str], columns: dict[str, int]) -> str:
    def name(role: str) -> str:
        return names.plain(headings[columns[role]]) if role in columns else ""

    if columns["user"] == columns.get("order"):
        return "baskets"
    is_order = "order" in columns and not name("order").startswith("session")
    is_bought = name("quantity") in names.ROLES["quantity"][0] or name("user").startswith(_BUYERS)
    return "purchases" if is_order or is_bought else "pairs"


def _usual(draft: Draft, events: str, role: str) -> str:
    """Each item's title, or each user's country: the one that most of its rows give."""
    kind, attribute = ("item", None) if role == "title" else ("user", role)
    fill = {"table": scratch_name(), "events": events, "id": f'"{kind}"', "value": role}
    draft.rows("read/usual_value", fill, kind=kind, name=attribute)
    return fill["table"]
