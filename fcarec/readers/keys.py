"""Which column of a file of titles or attributes holds the ids that the events use."""

from collections.abc import Sequence

from fcarec.errors import InputError
from fcarec.readers import names, saved_options
from fcarec.readers.parse import Loaded
from fcarec.readers.table import Row, Table, column
from fcarec.readers.values import is_number, mostly
from fcarec.store.draft import Draft


def find_key(
    draft: Draft, table: Table, header: Row | None, kind: str, events: Sequence[Loaded]
) -> int:
    """The column named as in the events, else the one whose values match, else a likely name."""
    if header is None:
        return 0
    headings = header.cells
    used = {names.plain(part.report.columns.get(kind, "")) for part in events}
    namesakes = names.matches(
        headings, [used - {""}, {saved_options.recall(draft, f"{kind}_column")} - {""}]
    )
    surest, likely, *_ = names.ROLES[kind]
    ranks = [{name for name in surest if name.endswith("id")} | {"id"}, surest, {"code"}, likely]
    named = {*namesakes, *names.matches(headings, [set().union(*ranks)])} or {0}
    # Other numbers, such as a rank or a price, may match by chance. Other text does not.
    sample = table.sample(header)
    texts = {at for at in range(len(headings)) if not mostly(is_number, column(sample, at))}
    found = _matched(table, header, named | texts, _known_ids(draft, kind, events))
    most = max(map(len, found.values()))
    good = [at for at in sorted(found) if 2 * len(found[at]) > most]
    fits = (
        [at for at in namesakes if at in good or not good]
        or [at for at in namesakes if found[at]] + ([at for at in good if at in named] or good)
        or names.matches(headings, ranks)
    )
    if len(fits) > 1:
        listed = " or ".join(repr(headings[index]) for index in fits)
        hint = f"Choose with --{kind}s-key."
        raise InputError(f"In {table.name}, the {kind}'s id could be {listed}.", hint)
    return fits[0] if fits else 0


def _known_ids(draft: Draft, kind: str, events: Sequence[Loaded]) -> set[str]:
    arriving = "".join(f' UNION SELECT "{kind}" FROM {part.events}' for part in events)
    return {
        known for (known,) in draft.rows("read/known_ids", {"table": f"{kind}s", "more": arriving})
    }


def _matched(table: Table, header: Row, columns: set[int], ids: set[str]) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {at: set() for at in columns}
    for row in table.below(header) if ids else ():
        for at, cell in enumerate(row.cells):
            if at in found and (value := cell.strip().removesuffix(".0")) in ids:
                found[at].add(value)
    return found
