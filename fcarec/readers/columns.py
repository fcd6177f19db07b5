"""Which column of a table of events is the user, the item, the rating and so on."""

import re
from collections.abc import Sequence

from fcarec.errors import InputError, UsageError
from fcarec.model.importing import ImportOptions
from fcarec.readers import names
from fcarec.readers.table import Row, Table, column
from fcarec.readers.values import is_number, is_time, mostly, number

_HIGHEST_UNNAMED_RATING = 10


def find_columns(
    table: Table, header: Sequence[str], sample: Sequence[Row], options: ImportOptions, usual: str
) -> dict[str, int]:
    """Each role's column. `header` is all empty where the table has none.

    `usual` is the database's `by`, which holds where the options say nothing.
    """
    given = names.chosen(options)
    found = {
        role: names.locate(table.name, header, name)
        for role, name in given.items()
        if not names.is_none(name)
    }
    if len(set(found.values())) < len(found):
        raise UsageError("Two options name the same column.", "Give each its own.")
    taken = {names.locate(table.name, header, name) for name in options.ignore_columns}
    free = [index for index in range(len(header)) if index not in {*taken, *found.values()}]
    roles = [role for role in names.ROLES if role not in given]
    if any(header):
        found |= _by_name(table, header, free, roles)
        _drop_unhelpful(found, sample)
        if not {"rating", "quantity", "order"} & {*found, *given}:
            _refuse_doubtful_rating(table, header, sample, free)
    else:
        found |= _by_position(table, sample, free, roles)
    is_implied = "user" not in found or (usual == "invoice" and "user" not in given)
    if options.by == "invoice" or (options.by is None and is_implied):
        if "order" in found:
            found["user"] = found["order"]
        elif options.by:
            raise _missing(table, header, "order")
    for role in ("user", "item"):
        if role not in found:
            raise _missing(table, header, role)
    return found


def _by_name(
    table: Table, header: Sequence[str], free: list[int], roles: Sequence[str]
) -> dict[str, int]:
    found = {}
    for role in roles:
        fits = [free[at] for at in names.matches([header[at] for at in free], names.ROLES[role])]
        if len(fits) > 1 and role not in names.HELPING:
            listed = " or ".join(f"{header[index]!r} (column {index + 1})" for index in fits)
            raise InputError(
                f"In {table.name}, the {role} could be {listed}.",
                f"Choose with --{role}-column.",
            )
        if fits:
            found[role] = fits[0]
            free.remove(fits[0])
    is_shopify = "Lineitem name" in header and header[0] == "Name"  # which is the order's number
    if is_shopify and "order" in roles and 0 in free:
        found["order"] = 0
    return found


def _drop_unhelpful(found: dict[str, int], sample: Sequence[Row]) -> None:
    def all_match(role: str, pattern: str) -> bool:
        values = column(sample, found[role]) if role in found else []
        return bool(values) and all(re.fullmatch(pattern, value) for value in values)

    if not (all_match("time", r"[^:]*[-./ ][^:]*") and all_match("clock", r"\d\d?:\d\d.*")):
        found.pop("clock", None)


def _refuse_doubtful_rating(
    table: Table, header: Sequence[str], sample: Sequence[Row], free: Sequence[int]
) -> None:
    for index in free:
        values = column(sample, index)
        is_graded = mostly(is_number, values) or len(set(values)) == 2
        if is_graded and names.plain(header[index]) in names.PERHAPS_RATING:
            raise InputError(
                f"In {table.name}, it is not clear whether {header[index]!r} holds ratings.",
                f"Use --rating-column {index + 1} if it does, --quantity-column {index + 1} if it "
                "holds counts, or --rating-column none.",
            )


def _by_position(
    table: Table, sample: Sequence[Row], free: list[int], roles: Sequence[str]
) -> dict[str, int]:
    """User, item, rating and time: the order that files without a header keep to."""
    found = {role: free.pop(0) for role in ("user", "item") if role in roles and free}
    rest = {index: values for index in free if (values := column(sample, index))}
    times = [index for index, values in rest.items() if mostly(is_time, values)]
    numbers = [index for index in rest if index not in times and mostly(is_number, rest[index])]
    if not times and len(numbers) == 2 and table.separator in ("::", "\t"):
        times = [numbers.pop()]  # as MovieLens has it
    if "rating" in roles and numbers:
        if len(numbers) > 1 or not (table.separator == "::" or _could_be_ratings(rest[numbers[0]])):
            raise InputError(
                f"{table.name} has no header, and it is not clear what column {numbers[0] + 1} is.",
                "Say which column is what with --rating-column, --quantity-column or "
                "--time-column, or use --rating-column none.",
            )
        found["rating"] = numbers[0]
    if "time" in roles and len(times) == 1:
        found["time"] = times[0]
    return found


def _could_be_ratings(values: Sequence[str]) -> bool:
    """Larger numbers may be counts of plays, which are no ratings."""
    return all(abs(number(value) or 0) <= _HIGHEST_UNNAMED_RATING for value in values)


def _missing(table: Table, header: Sequence[str], role: str) -> InputError:
    return InputError(
        f"{table.name} has no column that is clearly the {role}. {names.listing(header)}",
        f"Name it with --{role}-column, or choose another --layout. "
        "A file of titles or attributes goes after --items or --users.",
    )
