"""The plan for a file with one basket a line, as in the FIMI repository."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fcarec.errors import InputError, option
from fcarec.model.importing import ImportOptions
from fcarec.model.values import ERROR_CELLS, NO_ITEM
from fcarec.readers import lists, names
from fcarec.readers.bad_rows import shape_problem
from fcarec.readers.header import top_rows
from fcarec.readers.layout import is_yes_or_no
from fcarec.readers.markers import no_item_note
from fcarec.readers.plan import History, Plan
from fcarec.readers.table import Row, Table, column, filled

_TITLE = re.compile(
    r"(?i)\b(report|export(ed)?|baskets|transactions|sales|orders|generated|data(set)?)\b"
    r"|\b(19|20)\d\d\b|^#|:|\b(products|items|purchases|bought|list)\b"
)
_PERIOD = re.compile(  # a title by itself
    r"(?i)january|february|march|april|may|june|july|august|september|october|november|december"
    r"|(mon|tues|wednes|thurs|fri|satur|sun)day|sales|orders|transactions|\d+[-./]\d+[-./]\d+"
)
_TOTAL = re.compile(r"(?i)(grand )?totals?( *:.*| \d.*)?")


def plan_baskets(plan: Plan) -> None:
    plan.kind = "baskets"
    plan.columns = {role: at for role, at in plan.columns.items() if role in ("user", "item")}
    if plan.header and (listed := lists.list_column(plan.header, plan.sample)) is not None:
        plan.columns["item"] = listed
    _settle_labels(plan)
    if plan.header is None and plan.options.skip_lines is None:
        _check_title(plan.table)
    _check_spaces(plan.table, plan.options)
    if is_yes_or_no(plan.table.head):
        hint = f"Use {option('layout', 'matrix')} if it has a column for each item."
        raise InputError(f"The cells of {plan.name} say yes or no, and name no items.", hint)
    markers = _markers(plan)
    if "item" in plan.columns:
        plan.note_left_out(plan.unused())
    elif plan.header is plan.table.head[0]:
        plan.notes.append("The first row is a header.")
    plan.notes += no_item_note([*markers.intersection(c for row in plan.sample for c in row.cells)])
    plan.histories = lambda: _histories(plan, markers)


def _histories(plan: Plan, markers: frozenset[str]) -> Iterator[History]:
    user, listed = plan.columns.get("user"), plan.columns.get("item")
    dropped, has_bars = {user, *plan.ignored} - {None}, lists.has_bars(plan)
    is_counted, errors = lists.are_counted(plan.seen("item")), frozenset(ERROR_CELLS)
    is_one_list = listed is None and lists.are_split_lists(plan.sample, dropped)
    width = filled(plan.headings)
    last = plan.sample[-1].line if plan.sample and _is_total(plan.sample) else 0
    for line, cells, flaw in plan.table.below(plan.header):
        owner = "" if user is None else "".join(cells[user : user + 1])
        if listed is not None:
            if listed < width - 1 and filled(cells) > width:
                flaw = shape_problem(Row(line, cells, flaw), width)
            end = max(filled(cells), width) if listed == width - 1 else listed + 1
            cell = ",".join(cells[listed:end]).strip()  # a last list may lack its quotes
            cells = [item for item, _ in lists.lines_in(cell, has_bars, is_counted)]
        elif dropped:
            cells = [cell for index, cell in enumerate(cells) if index not in dropped]
        if is_one_list:
            cells = [item for item, _ in lists.lines_in(",".join(cells).strip(), False, True)]
        items = [item for cell in cells if (item := cell.strip()) and item not in markers]
        if items and items[0].partition(" ")[0] in ("#", "%", "//"):
            flaw = "it is a remark"
        elif not errors.isdisjoint(items):
            flaw = "it has a spreadsheet's error, such as #N/A, in place of an item"
        if items or flaw:
            yield History(line, owner, items, (), "it sums up other rows" if line == last else flaw)


def _is_total(sample: Sequence[Row]) -> bool:
    first = sample[-1].cells[0]
    return bool(_TOTAL.fullmatch(first)) and not any(first in row.cells for row in sample[:-1])


def _markers(plan: Plan) -> frozenset[str]:
    """What stands for no item. Anything else that fills baskets up to one length is asked about."""
    if (given := plan.options.marker()) is not None:
        return NO_ITEM | {given} if given else frozenset()
    rows = [row.cells[: filled(row.cells)] for row in plan.sample]
    ends = Counter(cells[-1] for cells in rows if len(cells) > 2 and cells[-1] == cells[-2])
    for padding, count in ends.most_common(1):
        is_even = len(set(map(len, rows))) == 1 and not any(cells[0] == padding for cells in rows)
        if is_even and count > 1 and padding not in NO_ITEM:
            raise InputError(
                f"In {plan.name}, {padding!r} fills up the baskets, and may stand for no item.",
                f"Use {option('missing', padding)} if it does, or {option('missing', '')} if it "
                "is an item.",
            )
    return NO_ITEM


def _settle_labels(plan: Plan) -> None:
    """Find the column with the baskets' own ids, which must not pass for an item."""
    sample, options = plan.sample, plan.options
    if options.user_column is not None or options.ignore_columns:
        return
    firsts = column(sample, 0)
    rest = [cell for row in sample for cell in row.cells[1:] if cell]
    if plan.header:
        ranks = [*names.ROLES["user"], *names.ROLES["order"], {"id"}]
        named = names.matches(plan.headings, ranks) or [0] * (not plan.headings[0])
        found = [at for at in named if at in plan.unused()]
        if found and len(plan.headings) > 1 and not {"user"} & {*plan.columns, *plan.absent}:
            plan.columns["user"] = found[0]
    elif plan.columns.get("user") == 0 or 0 in plan.ignored:  # by the saved plan
        are_items = len(set(firsts)) < len(firsts) and not {*firsts}.isdisjoint(rest)
        if are_items and not _are_labels(firsts, rest) and not options.force:
            raise InputError(
                f"Earlier baskets began with an id or a count, but those of {plan.name} do not.",
                f"Use {option('user_column', 'none')} {option('force', True)} if the first field "
                "is an item. "
                f"If it is not, use {option('user_column', 1)} or {option('ignore_columns', 1)}.",
            )
    is_open = not (plan.columns or plan.absent or plan.ignored)
    if is_open and all(any(row.cells[1:]) for row in sample) and _are_labels(firsts, rest):
        raise InputError(
            f"In {plan.name}, the first field of each basket ({', '.join(firsts[:3])}...) "
            "looks like an id or a count rather than an item.",
            f"Use {option('layout', 'baskets')} with {option('user_column', 1)} if it is the "
            "basket's id, "
            f"{option('ignore_columns', 1)} to leave it out, or {option('user_column', 'none')} "
            "if it is an item.",
        )


def _are_labels(firsts: list[str], rest: list[str]) -> bool:
    if len(firsts) < 3 or not all(first[-1].isdecimal() for first in firsts):
        return False
    if len(firsts) >= 20 and len(set(firsts)) == len(firsts) and len(set(rest)) < len(rest):
        return True
    return sum(cell[-1].isdecimal() for cell in rest) < len(rest) / 2


def _check_title(table: Table) -> None:
    """Lines at the top may be a title, yet look just like baskets."""
    top, counts = top_rows(table), Counter(cell for row in table.head for cell in row.cells)
    longest = max((len(cell.split()) for row in table.head[1:] for cell in row.cells), default=0)
    is_numbers = ["".join(row.cells).isdecimal() for row in table.head]
    first_numbers = (
        is_numbers.count(False) if is_numbers[-1] and is_numbers == sorted(is_numbers) else 0
    )
    end = 0
    for at, (row, following) in enumerate(pairwise(top)):
        cells = list(filter(None, row.cells))
        if at >= first_numbers and any(counts[cell] > 1 for cell in cells):
            break
        words = len(cells[0].split())
        is_apart = following.line > row.line + 1 and (words > 1 or end > 0) and len(cells) < 3
        is_worded = words + len(cells) > 2 and len(cells) < 3 and _TITLE.search(" ".join(cells))
        is_lone = len(cells) == 1 and (words > max(longest, 2) or _PERIOD.fullmatch(cells[0]))
        is_above_numbers = at < first_numbers
        if is_apart or is_worded or is_lone or is_above_numbers:
            end = at + 1
        elif len(cells) > 2 or at > end + 2:
            break
    if end:
        raise InputError(
            f"{table.name} begins with {top[0].cells[0][:60]!r}, which may be a title or a basket.",
            f"Use {option('skip_lines', top[end].line - 1)} if it is a title, or "
            f"{option('skip_lines', 0)} if not.",
        )


def _check_spaces(table: Table, options: ImportOptions) -> None:
    """Spaces part numbers or codes for sure, but `whole milk` may be one item."""
    if table.separator != " " or options.separator:
        return
    words = (cell for row in table.head if len(row.cells) > 1 for cell in row.cells)
    if any(len(word) > 1 and word.isalpha() for word in words):
        example = next(" ".join(row.cells) for row in table.head if len(row.cells) > 1)
        raise InputError(
            f"In {table.name}, {example[:60]!r} could be one item or several.",
            f"Use {option('separator', 'space')} if spaces part the items, or "
            f"{option('separator', ',')} if they do not.",
        )
