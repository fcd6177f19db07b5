"""A row for each event: ratings, plain pairs, and the lines of a shop's orders."""

from collections.abc import Sequence

from fcarec.errors import InputError
from fcarec.model.importing import FileReport, ImportOptions
from fcarec.readers import names, saved_options
from fcarec.readers.columns import find_columns
from fcarec.readers.layout import find_header, left_out_note, title_note, usual_width
from fcarec.readers.parse import RETURN_SIGNS, Events, Loaded, parse, scratch_name
from fcarec.readers.table import Table, column
from fcarec.store.draft import Draft

_BUYERS = ("cust", "client", "buyer", "shopper", "member", "kunde")


def read_ratings(draft: Draft, table: Table, options: ImportOptions) -> Loaded:
    header = find_header(table, options)
    sample = table.sample(header)
    headings = header.cells if header else [""] * usual_width(sample)
    has_baskets = draft.settings.get("kind") == "baskets" and not options.replace
    usual = saved_options.recall(draft, "by") or "invoice" * has_baskets
    columns = find_columns(table, headings, sample, options, usual)
    _keep_to_one_grouping(draft, table, headings, columns)
    in_use = {role: at for role, at in columns.items() if role == "user" or column(sample, at)}
    kind = "ratings" if "rating" in in_use else _unrated_kind(headings, in_use)
    if kind == "ratings" and not options.keep_unrated:  # an opinion stands, returned or not
        columns = {role: at for role, at in columns.items() if role not in RETURN_SIGNS}
    parsed = parse(draft, Events(table, header, len(headings), columns, kind), options)
    if "rating" in columns and "rating" not in in_use:  # as far as the sample shows
        kind = "ratings" if draft.rows("read/has_ratings", {"table": parsed.name}) else kind

    notes = title_note(table, header) + parsed.notes
    if header is None:
        notes.insert(0, "There is no header, so columns are taken by position.")
    if usual == "invoice" and options.by is None and columns["user"] == columns.get("order"):
        notes.append("Each invoice is a basket, as in earlier imports.")
    if parsed.fates["cancelled"] and not {"order", "time"} & columns.keys():
        notes.append(
            "With no order or time, a cancelled row cannot be matched to a purchase that was "
            "imported earlier. That stays, unless you use --replace."
        )
    for role in ("user", "item"):
        if names.fits(name := headings[columns[role]], role):
            saved_options.remember(draft, f"{role}_column", names.plain(name))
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


def _keep_to_one_grouping(
    draft: Draft, table: Table, headings: Sequence[str], columns: dict[str, int]
) -> None:
    """A customer's whole history would pass for one huge basket, and a basket for a customer."""
    who = headings[columns["user"]]
    if columns["user"] == columns.get("order") or names.fits(who, "order"):
        by = "invoice"
    elif "order" in columns or names.fits(who, "user"):
        by = "customer"
    else:
        return
    if (usual := saved_options.recall(draft, "by")) not in ("", by):
        option = "--user-column" if usual == "customer" else "--order-column"
        raise InputError(
            f"{table.name} would be read by {by}, but earlier rows were read by {usual}.",
            f"Use --by {usual}, with {option} if need be. To change over, use --replace.",
        )
    saved_options.remember(draft, "by", by)


def _unrated_kind(headings: Sequence[str], columns: dict[str, int]) -> str:
    def name(role: str) -> str:
        return names.plain(headings[columns[role]]) if role in columns else ""

    if columns["user"] == columns.get("order") or names.fits(name("user"), "order"):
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
