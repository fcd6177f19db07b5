"""A small table of users and items, such as the output of `recommend --all`."""

from fcarec.errors import InputError
from fcarec.model.importing import ImportOptions
from fcarec.readers import names
from fcarec.readers.files import prepare
from fcarec.readers.formats import open_table
from fcarec.readers.header import find_header
from fcarec.readers.parse import parse
from fcarec.readers.plan import Plan
from fcarec.readers.sources import Input
from fcarec.store.draft import Draft


def pairs_in(draft: Draft, file: Input) -> list[tuple[str, str]]:
    """By the names of the columns, or the first two if there is no header."""
    if callable(file.content) and file.data.strip() in (b"", b"[]"):
        return []
    prepare(draft)
    options = ImportOptions()
    table = open_table(draft, file, options)
    plan = Plan(table, "ratings", find_header(table, options, "ratings"), options, kind="pairs")
    for place, role in enumerate(("user", "item")):
        found = (
            names.matches(plan.headings, [{role}, *names.ROLES[role]]) if plan.header else [place]
        )
        if not found or found[0] >= len(plan.headings):
            hint = f"It needs the columns user and item. {names.listing(plan.headings)}"
            raise InputError(f"{file.name} has no column that is clearly the {role}.", hint)
        plan.columns[role] = found[0]
    plan.is_protected = table.separator is not None
    return draft.rows("read/pairs", {"table": parse(plan, has_markers=False).table})
