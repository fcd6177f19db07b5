"""Which column of a file about items or users holds the ids that the events use."""

from collections.abc import Sequence

from fcarec.errors import InputError, option
from fcarec.model.values import is_number, mostly
from fcarec.readers import names, saved_options
from fcarec.readers.parse import Loaded
from fcarec.readers.plan import Plan
from fcarec.readers.table import column


def find_key(plan: Plan, kind: str, events: Sequence[Loaded]) -> int:
    """The column named as in the events, else the one whose values match, else a likely name."""
    if plan.header is None:
        return 0
    headings = plan.headings
    used = {names.plain(part.plan.heading(kind)) for part in events}
    usual = {saved_options.recall(plan.draft, f"{kind}_column")}
    namesakes = names.matches(headings, [used - {""}, usual - {""}])
    surest, *likely, _ = names.ROLES[kind]
    ranks = [{name for name in surest if name.endswith("id")} | {"id"}, surest, likely[0]]
    ranks += [{"code"}, likely[1]]
    named = {*namesakes, *names.matches(headings, [set().union(*ranks)])} or {0}
    # Other numbers, such as a rank or a price, may match by chance. Other text does not.
    texts = {at for at in range(len(headings)) if not mostly(is_number, column(plan.sample, at))}
    found = _matches(plan, sorted(named | texts), kind, events)
    good = [at for at in found if 2 * found[at] > max(found.values())]
    fits = (
        [at for at in namesakes if at in good or not good]
        or [at for at in namesakes if found[at]] + ([at for at in good if at in named] or good)
        or names.matches(headings, ranks)
    )
    if len(fits) > 1:
        listed = " or ".join(repr(headings[index]) for index in fits)
        hint = f"Choose with {option(f'{kind}s_key')}."
        raise InputError(f"In {plan.name}, the {kind}'s id could be {listed}.", hint)
    return fits[0] if fits else 0


def _matches(plan: Plan, columns: list[int], kind: str, events: Sequence[Loaded]) -> dict[int, int]:
    """How many of the ids that have events each column holds."""
    scan = plan.scan()
    fill = {
        "kind": kind,
        "arriving": "".join(f' UNION SELECT "{kind}" FROM {part.events}' for part in events),
        "source": scan.source,
        "cells": ", ".join(scan.texts[at] for at in columns),
    }
    return dict.fromkeys(columns, 0) | dict(plan.draft.rows("read/key_matches", fill, at=columns))
