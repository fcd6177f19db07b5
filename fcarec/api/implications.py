"""The verb that gives the canonical basis of implications."""

import logging

import numpy as np

from fcarec.api.filters import holding
from fcarec.api.handle import Handle
from fcarec.api.queries import Ids, window
from fcarec.errors import Option, UsageError
from fcarec.jobs import Job, Progress
from fcarec.model.concepts import Implication
from fcarec.model.listing import Page
from fcarec.model.settings import MAX_IMPLICATIONS

log = logging.getLogger(__name__)


def implications(
    db: Handle,
    n: int = 0,
    *,
    premise: Ids = (),
    item: Ids = (),
    search: str = "",
    min_count: int | None = None,
    max_implications: int = MAX_IMPLICATIONS,
    offset: int = 0,
    progress: Progress | None = None,
) -> Page[Implication]:
    """The canonical (Duquenne-Guigues) basis, the implications with the most users first.

    Where it overruns the budget, only those with enough users are given, and a notice says how
    many is enough. A `min_count` that overruns is refused instead; 0 insists on the whole basis.
    """
    from fcarec.lattice.implications import Implications, mine  # loads numba

    for name, value, least in (
        ("min_count", min_count, 0),
        ("max_implications", max_implications, 1),
    ):
        if value is not None and value < least:
            raise UsageError([Option(name), f" is {value}."], f"It must be {least} or more.")
    snapshot = db.snapshot()
    names, asked = snapshot.items, (min_count, max_implications)
    latest = snapshot.once("implications", dict[object, Implications])
    if (basis := latest.get(asked)) is None:
        basis = mine(snapshot.context, *asked, Job(progress))
        latest.clear()
        latest[asked] = basis
    if basis.min_count > (min_count or 0):
        log.warning(
            "The whole basis overruns the budget. This is the part of it with a count of"
            f" {basis.min_count:,} or more."
        )
    premises, conclusions, counts = basis.premises, basis.conclusions, basis.counts
    wanted = holding(snapshot, premises, premise) & holding(snapshot, conclusions, item)
    if search:
        in_premise = holding(snapshot, premises, search=search)
        wanted &= in_premise | holding(snapshot, conclusions, search=search)
    order = np.lexsort((premises.sizes, -counts))
    rows = (
        Implication(names.of(premises.row(row)), names.of(conclusions.row(row)), int(counts[row]))
        for row in order[wanted[order]][window(n, offset, len(order))].tolist()
    )
    return Page(rows, int(wanted.sum()))
