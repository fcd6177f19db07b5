"""The plan for a table with a row for each event: ratings, pairs, logs and order lines."""

from collections.abc import Collection

from fcarec.errors import InputError, option
from fcarec.model.values import decimal_mark
from fcarec.readers import names, saved_options
from fcarec.readers.columns import find_columns, missing_column
from fcarec.readers.event_words import INTERESTS, settle_events
from fcarec.readers.lists import list_column
from fcarec.readers.plan import Plan
from fcarec.readers.returns import settle_returns
from fcarec.readers.table import column
from fcarec.readers.times import settle_time

_EXPORTED = ("user", "item", "rating", "time", "order", "quantity", "kind", "step")
_BUYERS = ("cust", "client", "buyer", "shopper", "member", "kunde", "household")


def plan_events(plan: Plan, usual: dict[str, Collection[int]]) -> None:
    """`usual` are the columns that earlier files of any shape had for a role."""
    if plan.header is None:
        plan.notes.append("There is no header, so columns are taken by position.")
    is_exported = tuple(plan.headings) == _EXPORTED[: max(len(plan.headings), 4)]
    plan.is_protected = is_exported and plan.table.separator is not None
    plan.is_trusted = is_exported and len(plan.headings) > 6
    _find_list(plan)
    find_columns(plan, usual)
    _settle_grouping(plan)
    if "item" not in plan.columns:
        raise missing_column(plan, "item")
    if "event" in plan.columns:
        settle_events(plan)
    plan.kind = _kind(plan)
    settle_returns(plan)
    settle_time(plan)
    settle_decimal(plan)
    for role in ("user", "item"):
        if names.fits(name := plan.heading(role), role):
            saved_options.remember(plan.draft, f"{role}_column", names.plain(name))
    plan.note_left_out([at for at in plan.unused() if column(plan.sample, at)])


def settle_decimal(plan: Plan) -> None:
    if plan.layout == "ratings" and not plan.columns.keys() & {"rating", "quantity"}:
        return
    cells = (cell for row in plan.sample for cell in row.cells)
    if mark := plan.options.decimal or decimal_mark(cells):
        plan.answers["decimal"] = mark
        saved_options.remember(plan.draft, "decimal", mark)
        plan.notes += ["Numbers have a decimal comma."] * (mark == ",")
    elif mark := plan.answer("decimal") or saved_options.recall(plan.draft, "decimal"):
        word = "comma" if mark == "," else "point"
        plan.notes.append(f"Numbers have a decimal {word}{saved_options.EARLIER}.")
    plan.decimal = mark


def is_by_invoice(plan: Plan) -> bool:
    who = plan.heading("user")
    return plan.columns["user"] == plan.columns.get("order") or names.fits(who, "order")


def _find_list(plan: Plan) -> None:
    """A rating, a quantity or a title beside a list of items would be the whole order's."""
    listed = list_column(plan.header, plan.sample) if plan.header else None
    if plan.answer("list"):
        listed = plan.columns.get("item", listed)
    if listed is not None and plan.columns.setdefault("item", listed) == listed:
        plan.answers["list"] = True
        plan.absent |= {"rating", "quantity", "title"} - plan.columns.keys()
        plan.notes.append(f"Each {plan.label(listed)!r} lists the items of an order.")


def _settle_grouping(plan: Plan) -> None:
    """Choose between customers and invoices. A database keeps to one of the two."""
    options, columns, draft = plan.options, plan.columns, plan.draft
    has_baskets = draft.settings.get("kind") == "baskets" and not options.replace
    usual = saved_options.recall(draft, "by") or "invoice" * has_baskets
    if options.by == "invoice" and "order" not in columns and "user" not in columns:
        raise missing_column(plan, "order")
    by = options.by or ("customer" if options.user_column and "user" in columns else usual)
    if by == "invoice" and "order" not in columns and options.by and not is_by_invoice(plan):
        raise missing_column(plan, "order")
    lacks_users = "user" not in columns or (not by and bool(plan.sample) and plan.is_empty("user"))
    if "order" in columns and options.by != "customer" and (by == "invoice" or lacks_users):
        columns["user"] = columns["order"]
        is_usual = by == "invoice" and not options.by
        plan.notes += ["Each invoice is a basket, as in earlier imports."] * is_usual
    if "user" not in columns:
        raise missing_column(plan, "user")
    if is_by_invoice(plan):
        _keep_to(plan, "invoice")
    elif "order" in columns or names.fits(plan.heading("user"), "user"):
        _keep_to(plan, "customer")


def _keep_to(plan: Plan, by: str) -> None:
    """A customer's whole history would pass for one huge basket, and a basket for a customer."""
    usual = saved_options.recall(plan.draft, "by")
    if usual not in ("", by) and not plan.options.replace:
        who = option("user_column" if usual == "customer" else "order_column")
        raise InputError(
            f"{plan.name} would be read by {by}, but earlier rows were read by {usual}.",
            f"Use {option('by', usual)}, with {who} if need be. To change over, use "
            f"{option('replace', True)}. "
            f"If another file says who placed each order, give it with {option('orders')}.",
        )
    if usual != by and plan.sample:
        plan.draft.record("by", by)


def _kind(plan: Plan) -> str:
    events = set(plan.meanings.get("event", {}).values()) - {"ignore"}
    if events and events <= set(INTERESTS):
        return "views"
    if not plan.is_empty("rating") and ("purchase" not in events or plan.is_trusted):
        return "ratings"
    if is_by_invoice(plan):
        return "baskets"
    order, quantity, user = (
        names.plain(plan.heading(role)) for role in ("order", "quantity", "user")
    )
    is_order = not order.startswith("session") and not plan.is_empty("order")
    is_counted = names.has([quantity], "quantity") and quantity not in names.TALLIES
    is_counted = is_counted and not plan.is_empty("quantity")
    is_bought = (
        is_order or is_counted or user.startswith(_BUYERS) or events & {"purchase", "return"}
    )
    return "purchases" if is_bought else "pairs"
