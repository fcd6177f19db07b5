"""Exports that give an order's customer, time or status only on its first line, as Shopify's do."""

from collections.abc import Collection

from fcarec.readers.plan import Plan
from fcarec.readers.table import column


def is_on_first_lines(plan: Plan, roles: Collection[str]) -> bool:
    """Whether most orders have these on their first line, and no later line has them."""
    columns = [at for role, at in plan.columns.items() if role in roles]
    if not columns or "order" not in plan.columns:
        return False
    orders: dict[str, list[bool]] = {}
    for row in plan.sample:
        order = "".join(column([row], plan.columns["order"]))
        orders.setdefault(order, []).append(any(column([row], at) for at in columns))
    firsts = sum(lines[0] for lines in orders.values())
    return 2 * firsts > len(orders) and firsts == sum(map(sum, orders.values()))


def shared_roles(plan: Plan) -> list[str]:
    """Those that later lines of an order take from its first."""
    gapped = [role for role in ("user", "time") if len(plan.seen(role)) < len(plan.sample)]
    return [role for role in gapped if is_on_first_lines(plan, [role])]
