"""What the database remembers of earlier files, to settle what a later one leaves open."""

from fcarec.store.draft import Draft

_HABITS = ("by", "date_order", "decimal", "item_column", "user_column")


def recall(draft: Draft, habit: str) -> str:
    """What all earlier files agreed on, or nothing."""
    return str(draft.settings.get(habit) or "")


def remember(draft: Draft, habit: str, value: str) -> None:
    """`value` must never come from the data, which `forget` would then leave behind."""
    earlier = draft.settings.get(habit)
    if earlier not in (value, ""):
        draft.record(habit, value if earlier is None else "")


def unlearn(draft: Draft) -> None:
    for habit in _HABITS:
        draft.record(habit, None)
