"""Which columns of a file of users describe groups of people. All others may single one out."""

from collections.abc import Sequence

from fcarec.model.personal import GROUP_WORDS, singles_out
from fcarec.model.values import is_number, mostly
from fcarec.readers import names
from fcarec.readers.plan import Plan
from fcarec.readers.table import column

_FEW = 10
_MOST_GROUPS = 50  # in a column whose heading says nothing; first names come in more


def keeps(plan: Plan, at: int, parting: str) -> bool:
    """`parting` is the regular expression that parts a cell's values."""
    if is_personal(plan, at):
        return False
    scan = plan.scan()
    fill = {"source": scan.source, "cell": scan.texts[at]}
    ((count, groups, alone),) = plan.draft.rows("read/group_sizes", fill, parting=parting)
    if count < _FEW and plan.earlier and at not in plan.earlier.new:
        return at in plan.earlier.kept  # too few to judge by
    if GROUP_WORDS.intersection(names.words(plan.headings[at])):
        is_measure = mostly(is_number, column(plan.sample, at))
        return bool(count < _FEW or 5 * groups <= 4 * count or is_measure)
    least_size = min(5, max(2, count / 4))
    return bool(0 < groups <= min(_MOST_GROUPS, count / least_size) and 2 * alone <= groups)


def is_personal(plan: Plan, at: int) -> bool:
    return singles_out(plan.headings[at], column(plan.sample, at)) or (
        not GROUP_WORDS.intersection(names.words(plan.headings[at])) and _is_echoed(plan, at)
    )


def _is_echoed(plan: Plan, at: int) -> bool:
    """Whether its values turn up in the same rows' e-mail addresses, as names do."""

    def is_in_address(cells: Sequence[str]) -> bool:
        mailboxes = [cell.lower().partition("@")[0] for cell in cells if "@" in cell]
        first = "".join(cells[at : at + 1]).lower().partition(" ")[0]
        return len(first) > 2 and any(first in mailbox for mailbox in mailboxes)

    return 2 * sum(is_in_address(row.cells) for row in plan.sample) > len(plan.sample)
