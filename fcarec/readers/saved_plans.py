"""The plans of earlier files, which the database keeps for later ones of their shape."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from fcarec.model.importing import ImportOptions
from fcarec.readers import names, saved_options
from fcarec.readers.header import top_rows
from fcarec.readers.layout import evident_layout, is_ragged
from fcarec.readers.plan import Earlier, Plan
from fcarec.readers.shapes import MOST_HEADINGS, keys, named_keys, pattern_of
from fcarec.readers.table import Row, Table
from fcarec.store.draft import Draft
from fcarec.store.file import Store
from fcarec.store.settings import Setting

PLANS = Setting[list[dict[str, Any]]]("plans", [])

_OPENING = ("separator", "quotes", "encoding", "sheet", "table", "skip_lines")
"""The options that are needed to see a file's shape at all."""

_VALUES = ("missing", "unrated", "guests", "keep_unrated", "ordinal")
_IDS = ("user", "item")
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

    @property
    def shape(self) -> tuple[str, ...]:
        return self.role, self.pattern, *self.headings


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
    is_whole = bool(saved.headings) and len(saved.headings) < MOST_HEADINGS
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
    unset = set(_VALUES) - _given(options, _VALUES).keys()
    gaps = {name: value for name, value in answers.items() if name in unset}
    if options.missing is not None and options.unrated is None:
        gaps.pop("unrated", None)
    guests = [*map(str, options.guests)]
    if guests and "none" not in guests:
        gaps["guests"] = sorted({*guests, *answers.get("guests", ())} - {"none"})
    return replace(options, events=answers.get("events", {}) | options.event_kinds(), **gaps)


def usual_columns(plans: Sequence[SavedPlan], plan: Plan) -> dict[str, Collection[int]]:
    """The columns with the headings that earlier files of any shape had for their ids."""
    usual: dict[str, Collection[int]] = {}
    for role in _IDS:
        used = [saved.columns.get(role) for saved in plans if saved.id_sorts.get(role)]
        used += keys([saved_options.recall(plan.draft, f"{role}_column")]) * (not plans)
        places = {key: at for at, key in enumerate(keys(plan.headings)) if plan.headings[at]}
        usual[role] = [places[key] for key in used if key in places][:1]
    return usual


def save(plan: Plan) -> None:
    """Keep the plan, in place of any for the same shape."""
    if plan.layout == "cxt" or not plan.sample or (plan.kind is None and not plan.header):
        return
    new = _as_saved(plan)
    plans = {old.shape: old for old in (SavedPlan(**each) for each in PLANS.get(plan.draft))}
    PLANS.set(plan.draft, [asdict(each) for each in (plans | {new.shape: new}).values()])


def _as_saved(plan: Plan) -> SavedPlan:
    options, columns = plan.options, dict(plan.columns)
    if "order" in columns and columns["order"] == columns.get("user"):
        del columns["user"]
    key = keys(plan.headings)
    return SavedPlan(
        layout=plan.layout,
        headings=named_keys(plan.headings),
        pattern="" if plan.header else pattern_of(plan.table, plan.layout),
        columns=dict.fromkeys(plan.absent) | {role: key[at] for role, at in columns.items()},
        ignored=sorted(key[at] for at in plan.ignored),
        kept=sorted(key[at] for at in plan.kept),
        opening=_given(options, _OPENING),
        answers=_answers(plan),
        id_sorts={role: names.id_sort(plan.heading(role)) for role in _IDS if role in columns},
    )


def _answers(plan: Plan) -> dict[str, Any]:
    """A query is not kept, since it may name people."""
    options, earlier = plan.options, plan.earlier.answers if plan.earlier else {}
    given = _given(options, _VALUES) | {"events": options.event_kinds()} if plan.kind else {}
    return earlier | given | plan.answers | {"query": options.query is not None}


def _given(options: ImportOptions, wanted: Sequence[str]) -> dict[str, Any]:
    """Those that differ from their defaults, as JSON would give them back."""
    values = {name: getattr(options, name) for name in wanted}
    given = {name: value for name, value in values.items() if value not in ([], _DEFAULTS[name])}
    return {name: [*value] if isinstance(value, tuple) else value for name, value in given.items()}


def _fits(
    saved: SavedPlan, table: Table, options: ImportOptions
) -> Iterator[tuple[float, Row | None]]:
    """How alike the shapes are, and by which header. Any header outranks none."""
    if not saved.headings:
        yield from [(-1, None)] * _fits_without_header(saved, table, options)
        return
    ids = {saved.columns.get("user") or saved.columns.get("order"), saved.columns.get("item")}
    is_other_layout = saved.role == "events" and options.layout not in (None, saved.layout)
    for row in top_rows(table) if table.named or options.header is not False else ():
        own = set(named_keys(row.cells))
        shared = len(own.intersection(saved.headings)) / len(own.union(saved.headings))
        is_near = ids <= set(keys(row.cells)) if saved.layout == "ratings" else shared >= 0.5
        if shared == 1 or (is_near and not is_other_layout):
            yield shared, row


def _fits_without_header(saved: SavedPlan, table: Table, options: ImportOptions) -> bool:
    if table.named or options.header or saved.pattern != pattern_of(table, saved.layout):
        return False
    evident = evident_layout(table, ImportOptions())
    if saved.layout != "baskets":
        return options.layout == saved.layout or not (options.layout or evident)
    has_other_columns = bool(names.chosen(options).keys() - {"user"})
    is_open = (options.layout or evident) in (None, "baskets") and not has_other_columns
    return is_open and is_ragged(table)
