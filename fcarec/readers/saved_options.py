"""What all earlier files agreed on, whatever their shape, to settle doubts in a later one."""

from fcarec.store.draft import Draft

EARLIER = ", as in earlier files"

NAMES = ("by", "date_order", "decimal", "item_column", "user_column")


def recall(draft: Draft, name: str) -> str:
    """Empty if no file has said, or two have disagreed."""
    return str(draft.settings.get(name) or "")


def remember(draft: Draft, name: str, value: str) -> None:
    """`value` must never come from the data, which `forget` would then leave behind."""
    earlier = draft.settings.get(name)
    if earlier not in (value, ""):
        draft.record(name, value if earlier is None else "")


def clear(draft: Draft) -> None:
    for name in NAMES:
        draft.record(name, None)
