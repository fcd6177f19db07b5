"""Which column of a table of events is the user, the item, the rating and so on."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from fcarec.errors import InputError, UsageError, option
from fcarec.model.values import NO, YES, is_number, is_time, mostly, number
from fcarec.readers import names
from fcarec.readers.event_words import INTERESTS, are_events, flag_kinds, is_buying, kind_of
from fcarec.readers.plan import Plan
from fcarec.readers.shops import shop_of
from fcarec.readers.table import column

_HIGHEST_UNNAMED_RATING = 10


def take_settled_columns(plan: Plan) -> None:
    """Those that the options name, then those of the saved plan."""
    given = {
        role: None if names.is_none(name) else plan.locate(name)
        for role, name in names.chosen(plan.options).items()
    }
    taken = [at for at in given.values() if at is not None]
    if len(set(taken)) < len(taken):
        raise UsageError("Two options name the same column.", "Give each its own.")
    plan.ignored = set(map(plan.locate, plan.options.ignore_columns))
    settled = given
    if earlier := plan.earlier:
        plan.ignored |= earlier.ignored - set(taken)
        clashing = {*taken, *plan.ignored}
        saved = {role: at for role, at in earlier.columns.items() if at not in clashing}
        if given.keys() & {"time", "step"}:
            saved = {role: at for role, at in saved.items() if role not in ("time", "step")}
        settled = saved | given
    plan.columns = {role: at for role, at in settled.items() if at is not None}
    plan.absent = settled.keys() - plan.columns.keys()


def find_columns(plan: Plan, usual: dict[str, Collection[int]]) -> None:
    """Give each open role its column. `usual` are those that earlier files had for a role."""
    if plan.header:
        _by_name(plan, usual)
        _drop_idle_clock(plan)
    _find_events(plan)
    if not plan.header:
        _by_position(plan)
    elif not {"rating", "quantity", "order", "event"} & {*plan.columns, *plan.absent}:
        _refuse_doubtful_rating(plan)


def is_open(plan: Plan, role: str) -> bool:
    settled = {*plan.columns, *plan.absent}
    is_timed = "time" in settled or "step" in plan.columns
    is_signless = role in names.STATES and "status" in plan.absent
    return role not in settled and not (role in ("time", "step") and is_timed) and not is_signless


def missing_column(plan: Plan, role: str) -> InputError:
    return InputError(
        f"{plan.name} has no column that is clearly the {role}. {names.listing(plan.headings)}",
        f"Name it with {option(f'{role}_column')}, or choose another {option('layout')}. "
        f"A file of titles or attributes goes after {option('items')} or {option('users')}.",
    )


def _by_name(plan: Plan, usual: dict[str, Collection[int]]) -> None:
    shop = shop_of(plan.headings)
    steps = [at for at in plan.unused() if _counts_orders(plan, at)]
    for role in names.ROLES:
        if role == "step" and plan.is_empty("time") and "time" in plan.columns:
            _give_way_to_steps(plan, steps)
        if not is_open(plan, role):
            continue
        free = {at: names.plain(plan.headings[at]) for at in plan.unused()}
        free = {at: name for at, name in free.items() if name not in shop.misleading}
        ranks = [[at for at in free if at in usual.get(role, ())]]
        for rank in ({shop.columns.get(role, "?")}, *names.ROLES[role]):
            ranks.append([at for at in free if free[at] in rank and at not in steps])
        ranks.append([at for at in steps if at in free and role == "step"])
        if fits := next(filter(None, _without_gaps(plan, role, ranks)), []):
            fits = _most_exact(plan, fits) if role == "time" else fits
            if len(fits) > 1 and role not in names.HELPING:
                listed = " or ".join(f"{plan.headings[at]!r} (column {at + 1})" for at in fits)
                cause = f"In {plan.name}, the {role} could be {listed}."
                raise InputError(cause, f"Choose with {option(f'{role}_column')}.")
            plan.columns[role] = fits[0]


def _most_exact(plan: Plan, fits: list[int]) -> list[int]:
    """`event_timestamp` beside `event_date` is the same time, told more exactly."""
    headings = [names.plain(plan.headings[at]) for at in fits]
    finer = {name.removesuffix("timestamp") for name in headings if name.endswith("timestamp")}
    coarse = {stem + "date" for stem in finer}
    return [at for at, name in zip(fits, headings, strict=True) if name not in coarse]


def _give_way_to_steps(plan: Plan, steps: list[int]) -> None:
    named = names.matches(plan.headings, names.ROLES["step"])
    if any(column(plan.sample, at) for at in named + steps):
        del plan.columns["time"]


def _without_gaps(plan: Plan, role: str, ranks: list[list[int]]) -> list[list[int]]:
    """A column that is empty, or mostly so, gives way to one that is filled."""
    every = list(dict.fromkeys(at for rank in ranks for at in rank))
    if len(every) < 2 or not plan.sample:
        return ranks
    is_sku = {at: names.plain(plan.headings[at]) in names.SKUS for at in every}
    best = next(filter(None, ranks))
    if all(len(column(plan.sample, at)) == len(plan.sample) and not is_sku[at] for at in best):
        return ranks
    counts = plan.filled_in(every)
    most = max(counts.values())

    def is_enough(at: int) -> bool:
        if role == "user":  # guests have no id, and that is no gap
            return counts[at] > 0 or not most
        return counts[at] >= (most if is_sku[at] else most / 2)  # shops make an SKU optional

    return [list(filter(is_enough, rank)) for rank in ranks]


def _counts_orders(plan: Plan, at: int) -> bool:
    """Whether `order_number` counts each customer's orders, rather than name one order."""
    if names.plain(plan.headings[at]) not in names.PERHAPS_STEP:
        return False
    users = names.matches(plan.headings, names.ROLES["user"])
    user = plan.columns.get("user", next(iter(users), None))
    numbers = column(plan.sample, at)
    if user is None or not numbers or not all(re.fullmatch(r"\d{1,4}(\.0)?", n) for n in numbers):
        return False
    owners = defaultdict(set)
    for row in plan.sample:
        owners["".join(column([row], at))].update(column([row], user))
    others = [name for index, name in enumerate(plan.headings) if index != at]
    return names.has(others, "order") or any(len(owners[each]) > 1 for each in numbers)


def _drop_idle_clock(plan: Plan) -> None:
    """A time of day is joined only to a date that has none."""

    def all_match(role: str, pattern: str) -> bool:
        return bool(values := plan.seen(role)) and all(re.fullmatch(pattern, v) for v in values)

    if not (all_match("time", r"[^:]*[-./ ][^:]*") and all_match("clock", r"\d\d?:\d\d.*")):
        plan.columns.pop("clock", None)


def _find_events(plan: Plan) -> None:
    """A column of words such as `view` and `purchase` is the event, whatever its heading."""
    if not is_open(plan, "event"):
        return
    kinds = plan.options.event_kinds()
    vague = {plan.columns[role]: role for role in ("type", "status") if role in plan.columns}
    for at in [*vague, *plan.unused()]:
        values, role = column(plan.sample, at), vague.get(at)
        if role == "status" and not any(kind_of(word, kinds) in INTERESTS for word in {*values}):
            continue
        if values and all(kind_of(word, kinds) for word in {*values}):
            values = [*plan.values_in(at)]  # a log sorted by event shows one word at the top
        if are_events(values, kinds, is_likely=role is not None):
            plan.columns["event"] = plan.columns.pop(role) if role else at
            return
    if "rating" not in plan.columns:
        _find_flag(plan)


def _find_flag(plan: Plan) -> None:
    """A flag for purchases counts first. Clicks and counts say nothing about an order's lines."""
    is_order = "order" in plan.columns and not plan.heading("order").lower().startswith("session")
    found = {at: flag_kinds(plan.headings[at], column(plan.sample, at)) for at in plan.unused()}
    for at in sorted(filter(found.get, found), key=lambda at: not is_buying(plan.headings[at])):
        values = {value.lower() for value in found[at]}
        is_sure = is_buying(plan.headings[at]) and values <= YES | NO
        if is_sure or (values & NO and not is_order):
            plan.columns["event"] = at
            if names.plain(plan.heading("quantity")) in names.TALLIES:  # it counts views
                del plan.columns["quantity"]
            return


def _refuse_doubtful_rating(plan: Plan) -> None:
    for at in plan.unused():
        values = column(plan.sample, at)
        is_graded = mostly(is_number, values) or len(set(values)) == 2
        if is_graded and names.plain(plan.headings[at]) in names.PERHAPS_RATING:
            raise InputError(
                f"In {plan.name}, it is not clear whether {plan.headings[at]!r} holds ratings.",
                f"Use {option('rating_column', at + 1)} if it does, "
                f"{option('quantity_column', at + 1)} if it "
                f"holds counts, or {option('rating_column', 'none')}.",
            )


def _by_position(plan: Plan) -> None:
    """User, item, rating and time: the order that files without a header keep to."""
    for role in ("user", "item"):
        if is_open(plan, role) and (free := plan.unused()):
            plan.columns[role] = free[0]
    rest = {at: values for at in plan.unused() if (values := column(plan.sample, at))}
    times = [at for at, values in rest.items() if mostly(is_time, values)]
    numbers = [at for at in rest if at not in times and mostly(is_number, rest[at])]
    separator = plan.table.separator
    if not times and len(numbers) == 2 and separator in ("::", "\t"):
        times = [numbers.pop()]  # as MovieLens has it
    if numbers and is_open(plan, "rating") and "event" not in plan.columns:
        if len(numbers) == 1 and (separator == "::" or _could_be_ratings(rest[numbers[0]])):
            plan.columns["rating"] = numbers[0]
        elif not plan.columns.keys() & {"quantity", "order", "step"}:
            raise InputError(
                f"{plan.name} has no header, and it is not clear what column {numbers[0] + 1} is.",
                f"Say which column is what with {option('rating_column')}, "
                f"{option('quantity_column')}, "
                f"{option('time_column')} or {option('step_column')}, or use "
                f"{option('rating_column', 'none')}.",
            )
    if len(times) == 1 and is_open(plan, "time"):
        plan.columns["time"] = times[0]


def _could_be_ratings(values: Sequence[str]) -> bool:
    """Larger numbers may be counts of plays, which are no ratings."""
    return all(abs(number(value) or 0) <= _HIGHEST_UNNAMED_RATING for value in values)
