"""The plans of earlier files, which the database keeps and applies to later ones of their shape.

Headings are kept only as short digests, since a row of data may have been taken for a header.
"""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from fcarec.model.importing import ImportOptions
from fcarec.readers import names, saved_options
from fcarec.readers.header import top_rows
from fcarec.readers.layout import evident_layout, is_ragged
from fcarec.readers.plan import Earlier, Plan, headings_of
from fcarec.readers.table import Row, Table, column, usual_width
from fcarec.readers.values import is_number, is_time, mostly
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.settings import Setting

PLANS = Setting[list[dict[str, Any]]]("plans", [])

OPENING = ("separator", "quotes", "encoding", "sheet", "table", "skip_lines")
"""The options that are needed to see a file's shape at all."""

_VALUES = ("missing", "unrated", "guests", "keep_unrated", "ordinal")
_MOST_HEADINGS = 200
_DEFAULTS = {option.name: option.default for option in fields(ImportOptions)}


@dataclass(frozen=True)
class SavedPlan:
    layout: str
    headings: list[str]  # keys of the columns; none if the file had no header
    pattern: str  # without a header: what the columns hold
    columns: dict[str, str | None]  # each role's key, or None where it was said to have no column
    ignored: list[str]
    kept: list[str]
    opening: dict[str, Any]
    answers: dict[str, Any]
    id_sorts: dict[str, str]  # of the user and the item, as `names.id_sort` gives them

    @property
    def role(self) -> str:
        return self.layout if self.layout in ("items", "users") else "events"


def load(draft: Draft, role: str) -> list[SavedPlan]:
    """The newest first."""
    plans = (SavedPlan(**plan) for plan in reversed(PLANS.get(draft)))
    return [plan for plan in plans if plan.role == role]


def clear(draft: Draft) -> None:
    PLANS.set(draft, [])
    saved_options.clear(draft)


def copy(source: Store, draft: Draft) -> None:
    for name in (PLANS.name, *saved_options.NAMES):
        if name in source.settings:
            draft.record(name, source.settings[name])


def find(
    plans: Sequence[SavedPlan], table: Table, options: ImportOptions
) -> tuple[SavedPlan, Row | None] | None:
    """The plan that fits a table best, and the table's header by it."""
    found = [
        (fit, saved, header) for saved in plans for fit, header in _fits(saved, table, options)
    ]
    return max(found, key=lambda each: each[0])[1:] if found else None


def fitted(saved: SavedPlan, headings: Sequence[str]) -> Earlier:
    places = {key: at for at, key in enumerate(keys(headings))}
    is_whole = bool(saved.headings) and len(saved.headings) < _MOST_HEADINGS
    new = {
        at for key, at in places.items() if is_whole and headings[at] and key not in saved.headings
    }
    offered = [headings[at] for at in new]
    columns: dict[str, int | None] = {}
    for role, key in saved.columns.items():
        if key in places or (key is None and not names.has(offered, role)):
            columns[role] = places.get(key or "")
    return Earlier(
        columns,
        {role for role, key in saved.columns.items() if key is not None and key not in places},
        new,
        {places[key] for key in saved.ignored if key in places},
        {places[key] for key in saved.kept if key in places},
        saved.answers,
    )


def with_answers(options: ImportOptions, saved: SavedPlan) -> ImportOptions:
    """The options as given, with the saved ones for those that were not."""
    answers = saved.answers
    gaps = {
        name: answers[name] for name in _VALUES if name in answers and not _is_given(options, name)
    }
    if options.missing is not None and options.unrated is None:
        gaps.pop("unrated", None)
    guests = [*map(str, options.guests)]
    if guests and "none" not in guests:
        gaps["guests"] = sorted({*guests, *answers.get("guests", ())} - {"none"})
    return replace(options, events=answers.get("events", {}) | options.event_kinds(), **gaps)


def usual_columns(plans: Sequence[SavedPlan], plan: Plan) -> dict[str, Collection[int]]:
    """The columns with the headings that earlier files of any shape had for their ids."""
    usual: dict[str, Collection[int]] = {}
    for role in ("user", "item"):
        used = [saved.columns.get(role) for saved in plans if saved.id_sorts.get(role)]
        used += keys([saved_options.recall(plan.draft, f"{role}_column")]) * (not plans)
        places = {key: at for at, key in enumerate(keys(plan.headings)) if plan.headings[at]}
        usual[role] = [places[key] for key in used if key in places][:1]
    return usual


def save(plan: Plan) -> None:
    """Keep the plan, in place of any for the same shape."""
    if plan.layout == "cxt" or not plan.sample or (plan.kind is None and not plan.header):
        return
    options, named = plan.options, keys(plan.headings if plan.header else [""] * len(plan.headings))
    answers = (plan.earlier.answers if plan.earlier else {}) | {"query": options.query is not None}
    if plan.layout not in ("items", "users"):
        given = {name: getattr(options, name) for name in _VALUES if _is_given(options, name)}
        answers |= given | {"events": options.event_kinds()}
    columns = dict(plan.columns)
    if "order" in columns and columns["order"] == columns.get("user"):
        del columns["user"]
    saved = SavedPlan(
        plan.layout,
        sorted(key for key, name in zip(named, plan.headings, strict=True) if name and plan.header)[
            :_MOST_HEADINGS
        ],
        "" if plan.header else _pattern(plan.table, plan.layout),
        dict.fromkeys(sorted(plan.absent))
        | {role: named[at] for role, at in sorted(columns.items())},
        sorted(named[at] for at in plan.ignored),
        sorted(named[at] for at in plan.kept),
        {name: getattr(options, name) for name in OPENING if _is_given(options, name)},
        {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in (answers | plan.answers).items()
        },
        {role: names.id_sort(plan.heading(role)) for role in ("user", "item") if role in columns},
    )
    plans = [SavedPlan(**each) for each in PLANS.get(plan.draft)]
    is_same = [
        (old.role, old.headings, old.pattern) == (saved.role, saved.headings, saved.pattern)
        for old in plans
    ]
    if True in is_same:
        plans[is_same.index(True)] = saved
    PLANS.set(plan.draft, [asdict(each) for each in plans + [saved] * (True not in is_same)])


def keys(headings: Sequence[str]) -> list[str]:
    """A key for each column: its heading's digest, and which column of that heading it is."""
    seen, found = Counter[str](), []
    for name in map(names.plain, headings):
        seen[name] += 1
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8] if name else ""
        found.append(digest if name and seen[name] == 1 else f"{digest}#{seen[name]}")
    return found


def _is_given(options: ImportOptions, name: str) -> bool:
    value = getattr(options, name)
    return value is not None and value != [] and value != _DEFAULTS[name]


def _fits(
    saved: SavedPlan, table: Table, options: ImportOptions
) -> Iterator[tuple[float, Row | None]]:
    """How alike the shapes are, up to 1, and by which header."""
    if not saved.headings:
        if _fits_without_header(saved, table, options):
            yield 0.1, None
        return
    if options.header is False and not table.named:
        return
    ids = {saved.columns.get("user") or saved.columns.get("order"), saved.columns.get("item")}
    for row in top_rows(table):
        headings = headings_of(table, row, saved.layout) if saved.layout == "matrix" else row.cells
        own = {key for key, name in zip(keys(headings), headings, strict=True) if name}
        own = set(sorted(own)[:_MOST_HEADINGS])
        shared = len(own.intersection(saved.headings)) / len(own.union(saved.headings))
        is_other = options.layout not in (None, saved.layout) and saved.role == "events"
        if shared == 1 or (
            not is_other and (ids <= own if saved.layout == "ratings" else shared >= 0.5)
        ):
            yield 0.1 + shared, row


def _fits_without_header(saved: SavedPlan, table: Table, options: ImportOptions) -> bool:
    if table.named or options.header or saved.pattern != _pattern(table, saved.layout):
        return False
    layout = options.layout or evident_layout(table, ImportOptions()) or None
    if saved.layout == "baskets":
        return (
            layout in (None, "baskets")
            and not names.chosen(options).keys() - {"user"}
            and is_ragged(table)
        )
    return layout in (None, saved.layout) and (layout is None or bool(options.layout))


def _pattern(table: Table, layout: str) -> str:
    """For each column, whether it holds times, numbers or words."""
    if layout == "baskets":
        return layout
    if layout in ("matrix", "table"):
        return f"{layout} of {len(headings_of(table, None, layout))}"

    def sort(values: Sequence[str]) -> str:
        return "t" if mostly(is_time, values) else "n" if mostly(is_number, values) else "w"

    sorts = [sort(column(table.head, at)) for at in range(usual_width(table.head))]
    has_header = any(
        each != "w" and sort(column(table.head[:1], at)) == "w" for at, each in enumerate(sorts)
    )
    return "".join(sorts) + " below words" * has_header
