"""Checks for a database that has data but no saved plan for it, as one of format 1 has.

The stored rows are then the only record of how earlier files were read.
"""

from fcarec.errors import InputError, option
from fcarec.readers import names, saved_options, saved_plans
from fcarec.readers.parse import Loaded
from fcarec.store.draft import Draft


def usual_headings(draft: Draft) -> dict[str, str] | None:
    """Those of earlier files' ids, by role. None if there are saved plans, or no events."""
    if saved_plans.load(draft, "events") or not draft.rows("read/any_event"):
        return None
    return {role: saved_options.recall(draft, f"{role}_column") for role in ("user", "item")}


def _afresh() -> str:
    return (
        f"Import all the files once with {option('replace', True)}. To add it all the same, use "
        f"{option('force', True)}."
    )


def refuse_new_reading(loaded: Loaded, usual: dict[str, str]) -> None:
    """Refuse a file whose events are stored in another form, and so would be added again."""
    plan = loaded.plan
    if plan.layout != "ratings":
        return
    is_alike = all(names.plain(plan.heading(role)) == usual[role] for role in usual)
    fill = {"table": str(loaded.events), "time": "time" if "time" in plan.columns else "NULL"}
    fill["is_interest"] = "kind IS NOT NULL" if "event" in plan.columns else "false"
    ((known, times, orders, quantities, looks),) = plan.draft.rows("read/stored_forms", fill)
    if looks:
        cause = f"{plan.name} has views, carts or wishes that the database holds as purchases."
        raise InputError(cause, _afresh())
    is_repeat = 2 * known > plan.draft.rows("read/known_pairs", fill)[0][0]
    if not (is_repeat or (known and is_alike and plan.kind != "ratings")):
        return
    timing = "step" if "step" in plan.columns else "time"
    for role, stored in ((timing, times), ("order", orders), ("quantity", quantities)):
        if (has := bool(plan.seen(role))) != bool(stored):
            as_before = f" To read it as before, use {option(f'{role}_column', 'none')}."
            raise InputError(
                f"{plan.name} {'has' if has else 'lacks'} a column for the {role}, unlike the "
                "stored events, so those that it repeats would be counted again.",
                _afresh() + as_before * has,
            )
