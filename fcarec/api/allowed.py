"""Which items a list may hold."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from fcarec.api.columns import Columns
from fcarec.api.import_ import read_lines, read_pairs
from fcarec.api.snapshot import Snapshot
from fcarec.arrays import Csr, Mask
from fcarec.model.conditions import Condition
from fcarec.model.options import RecommendOptions
from fcarec.model.text import some

log = logging.getLogger(__name__)


def allowed_items(snapshot: Snapshot, options: RecommendOptions) -> Mask:
    allowed = snapshot.visible
    if options.where or options.genre:
        genres = [Condition("genre", "=", options.genre)] if options.genre else []
        allowed = allowed & _meeting(Columns.of(snapshot), [*options.where, *genres])
    if options.allow is not None or options.allow_file:
        allowed = allowed & _listed(snapshot, options.allow or (), options.allow_file, "allow")
    if options.deny or options.deny_file:
        allowed = allowed & ~_listed(snapshot, options.deny, options.deny_file, "deny")
    return allowed


def excluded_items(snapshot: Snapshot, options: RecommendOptions) -> Csr | None:
    """The items to leave out for each user, if there are any such pairs."""
    if not (options.exclude or options.exclude_file):
        return None
    pairs = [*options.exclude, *(read_pairs(options.exclude_file) if options.exclude_file else ())]
    items = {name: snapshot.items.matches(name) for name in {item for _, item in pairs}}
    found, unknown = [], []
    for user, item in pairs:
        code = snapshot.users.exactly(user)
        if code is None or not items[item]:
            unknown.append((user, item))
        else:
            found += [(code, match) for match in items[item]]
    if unknown:
        count = f"{len(unknown):,} of {some(len(pairs), 'pair')}"
        log.info("Not in the database: %s to exclude, such as %r.", count, unknown[0])
    users, codes = np.array(found, np.int64).reshape(-1, 2).T
    return Csr.from_pairs(users, codes, len(snapshot.users), len(snapshot.items))


def _meeting(columns: Columns, conditions: Sequence[Condition]) -> Mask:
    """All the conditions must hold, but of several `=` on one column, any will do."""
    choices: dict[object, Mask] = {}
    for condition in conditions:
        key = columns.named(condition.name).name if condition.operator == "=" else condition
        choices[key] = columns.matching(condition) | choices.get(key, False)
    marks: Mask = np.logical_and.reduce(list(choices.values()))
    return marks


def _listed(snapshot: Snapshot, names: Iterable[str], file: Path | None, which: str) -> Mask:
    """A stock list may well hold items that the database has never met, so those are no error."""
    marks = np.zeros(len(snapshot.items), np.bool_)
    unknown = []
    for name in (*names, *(read_lines(file) if file else ())):
        marks[matches := snapshot.items.matches(name)] = True
        if not matches:
            unknown.append(name)
    if unknown:
        log.info(
            "Not in the database: %d on the %s list, such as %r.", len(unknown), which, unknown[0]
        )
    return marks
