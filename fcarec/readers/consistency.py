"""Refusing a file that would be read unlike earlier ones, and so double or split the data."""

from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.values import is_number, is_time, mostly
from fcarec.readers import names, saved_options
from fcarec.readers.event_words import kind_of
from fcarec.readers.parse import Loaded
from fcarec.readers.plan import Plan
from fcarec.readers.saved_plans import SavedPlan
from fcarec.readers.shapes import keys
from fcarec.readers.table import column

_OF_AN_EVENT = ("user", "item", "rating", "time", "order", "quantity", "event")
_FEW_SHIFTED = 2


def refuse_other_reading(plan: Plan, saved: SavedPlan) -> None:
    """Refuse options that go against the saved plan."""
    assert plan.earlier
    if plan.layout != saved.layout:
        raise _differently(plan, f"as {plan.layout}, but one like it was read as {saved.layout}")
    now, before = _with_steps_as_times(plan.columns), _with_steps_as_times(plan.earlier.columns)
    before.setdefault("user", before.get("order"))
    given = _with_steps_as_times(dict.fromkeys(names.chosen(plan.options)))
    for role in _OF_AN_EVENT:
        is_settled = role in before or (plan.earlier.is_exact and bool(saved.columns))
        if role in given and is_settled and (at := now.get(role)) != (old := before.get(role)):
            labels = ["no column" if each is None else repr(plan.label(each)) for each in (at, old)]
            raise _differently(
                plan, f"with {labels[0]} as the {role}, but one like it had {labels[1]}"
            )
    earlier_words = saved.answers.get("events", {})
    for word, kind in plan.options.event_kinds().items():
        if word in earlier_words and kind_of(word, earlier_words) != kind:
            raise _differently(plan, f"with {word!r} as a {kind}, unlike one before it")


def refuse_lost_columns(plan: Plan, saved: SavedPlan) -> None:
    """Refuse a file that lacks a column of the saved plan, or its query, as if by mistake."""
    assert plan.earlier
    now = _with_steps_as_times(plan.columns)
    given = _with_steps_as_times(dict.fromkeys(names.chosen(plan.options)))
    is_told = plan.options.query is not None or plan.options.table is not None
    if saved.answers.get("query") and not is_told and plan.table.format.startswith(("SQL", "Duck")):
        hint = f"Give the same {option('query')}, which is not kept, or name the {option('table')}."
        raise InputError(
            f"Rows like those of {plan.name} were read with {option('query')} before.", hint
        )
    for role in _with_steps_as_times(dict.fromkeys(plan.earlier.lost)):
        if role in _OF_AN_EVENT and role not in now and role not in given:
            _refuse_renamed(plan, role)


def refuse_other_events(loaded: Loaded, plans: Sequence[SavedPlan]) -> None:
    """What only the rows show: ids of another sort, or known events in another form."""
    plan = loaded.plan
    if plan.layout != "ratings":
        return
    given = names.chosen(plan.options)
    if not (plan.header or plan.earlier or given.keys() & {"user", "item"}):
        _refuse_other_positions(plan, plans)
    for role in ("user", "item"):
        _refuse_respelled_ids(loaded, role)
        if role not in given and not (plan.earlier and role in plan.earlier.columns):
            _refuse_other_ids(loaded, role, plans)
    _refuse_shifted_times(loaded)
    if not plan.earlier or plan.earlier.is_exact or plan.kind == "ratings":
        return
    gained = [role for role, at in plan.columns.items() if at in plan.earlier.new]
    lost = sorted(plan.earlier.lost - plan.columns.keys())
    changed = [role for role in gained + lost if role in ("order", "time", "step", "quantity")]
    changed = [role for role in changed if role not in plan.earlier.lost or role in lost]
    if changed and not given.keys() >= set(changed):
        ((pairs, known),) = plan.draft.rows("read/known_pairs", {"table": str(loaded.events)})
        if 2 * known > pairs:
            role, has = changed[0], "has" if changed[0] in gained else "lacks"
            as_before = f"To read it as before, use {option(f'{role}_column', 'none')}. "
            raise InputError(
                f"{plan.name} {has} a column for the {role}, unlike earlier files, so the events "
                "that they gave would be counted again.",
                as_before * (has == "has") + _override(),
            )


def _with_steps_as_times(columns: dict[str, int | None] | dict[str, int]) -> dict[str, int | None]:
    found: dict[str, int | None] = {role: at for role, at in columns.items() if role != "step"}
    if "step" in columns and found.get("time") is None:
        found["time"] = columns["step"]
    return found


def _override() -> str:
    return (
        f"To start afresh, use {option('replace', True)}. To add it as told all the same, use "
        f"{option('force', True)}."
    )


def _differently(plan: Plan, how: str) -> InputError:
    hint = f"Leave out the options to read it as before. {_override()}"
    return InputError(f"{plan.name} would be read {how}.", hint)


def _refuse_renamed(plan: Plan, role: str) -> None:
    assert plan.earlier
    test = {"time": is_time, "rating": is_number, "quantity": is_number}.get(role, bool)
    new = [at for at in plan.unused() if at in plan.earlier.new]
    likely = [at for at in new if mostly(test, column(plan.sample, at))]
    if likely:
        hint = (
            f"If it is now {plan.label(likely[0])!r}, use "
            f"{option(f'{role}_column', likely[0] + 1)}. If not,"
        )
    elif role == "event" and len(plan.earlier.lost) == 1 and not plan.earlier.new:
        hint = "If every row is a purchase or a rating,"
    else:
        return
    cause = f"{plan.name} lacks the column that held the {role} in an earlier file like it."
    raise InputError(cause, f"{hint} use {option(f'{role}_column', 'none')}.")


def _refuse_other_positions(plan: Plan, plans: Sequence[SavedPlan]) -> None:
    for saved in plans:
        ids = [saved.columns.get(role) for role in ("user", "item")]
        if saved.layout == "ratings" and not saved.headings and ids != keys(["", ""]):
            raise InputError(
                f"{plan.name} has no header, and an earlier such file had other columns than the "
                "first two as the user and the item.",
                f"Name them with {option('user_column')} and {option('item_column')}.",
            )


def _refuse_respelled_ids(loaded: Loaded, role: str) -> None:
    """A file that went through a spreadsheet has 7 for 007, and would double every id."""
    plan, fill = loaded.plan, {"table": str(loaded.events), "role": role}
    if not plan.draft.rows("read/any_event"):
        return
    for new, stored in plan.draft.rows("read/respelled_ids", fill):
        raise InputError(
            f"Most new {role}s in {plan.name} differ from stored ones only in leading zeros or "
            f"letter case, as {new!r} does from {stored!r}.",
            f"Export it with the ids as they were. If they are other {role}s, use "
            f"{option('force', True)}.",
        )


def _refuse_shifted_times(loaded: Loaded) -> None:
    """Another time zone, or a spreadsheet that drops the seconds, would double every purchase."""
    plan = loaded.plan
    if (
        "time" not in plan.columns
        or plan.kind == "ratings"
        or not plan.draft.rows("read/any_event")
    ):
        return
    fill = {"table": str(loaded.events), "order": '"order"' if "order" in plan.columns else "NULL"}
    fill["is_owned"] = "kind IS NULL" if "event" in plan.columns else "true"
    ((covered, shifted, example),) = plan.draft.rows("read/shifted_times", fill)
    if shifted >= _FEW_SHIFTED and 2 * shifted > covered:
        raise InputError(
            f"{plan.name} repeats stored events with other times, such as {example[0]} for "
            f"{example[1]}, so they would be counted again.",
            f"Export it with the time zone and precision of earlier files. {_override()}",
        )


def _refuse_other_ids(loaded: Loaded, role: str, plans: Sequence[SavedPlan]) -> None:
    """E-mail addresses after customer numbers, say, would make every customer two."""
    plan = loaded.plan
    usual = names.id_sort(saved_options.recall(plan.draft, f"{role}_column"))
    sorts = {saved.id_sorts[role] for saved in plans if role in saved.id_sorts} or {usual}
    sort = names.id_sort(plan.heading(role))
    if sort in sorts or (plan.columns["user"] == plan.columns.get("order") and role == "user"):
        return
    fill = {"table": str(loaded.events), "role": role}
    ((arriving, known, stored, numbers),) = plan.draft.rows("read/known_ids", fill)
    is_unlike = (2 * numbers > stored) != mostly(is_number, plan.seen(role))
    is_named_apart = bool(sort) and "" not in sorts
    if stored and arriving and not known and (is_named_apart or (is_unlike and arriving >= 20)):
        raise InputError(
            f"No {role} in {plan.name} is in the database, and {plan.label(plan.columns[role])!r} "
            f"seems to hold another sort of id than earlier files had.",
            f"Name the right column with {option(f'{role}_column')}, also if it is that one. "
            f"To start afresh, use {option('replace', True)}.",
        )
