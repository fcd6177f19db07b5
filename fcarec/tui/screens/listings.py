"""What the browser can list. Each row's value is the items of the concept that it leads to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

from fcarec.model.concepts import LatticeHead, Rule, Segment, StoredConcept, ThemePair, ThemePath
from fcarec.model.listing import Page
from fcarec.model.search import Texts
from fcarec.model.text import some
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource, capitalised, lift_text
from fcarec.tui.panes import segments
from fcarec.tui.table_data import Column, Row

T = TypeVar("T")

_NO_ATTRIBUTES = "None. These need attributes: `fcarec import --items FILE --users FILE`."


@dataclass(frozen=True, eq=False)
class Listing(Generic[T]):
    name: str
    about: str
    kind: type[T]
    columns: tuple[Column, ...]
    sorts: dict[str, int | None]  # each order, the default first, and the column that shows it
    verb: Callable[[DataSource], Callable[..., Page[T]]]  # takes n, search, sort and offset
    row: Callable[[DataSource, T], Row]
    empty: str = "None are stored."


def _rule(source: DataSource, rule: Rule) -> Row:
    title, share = source.title(rule.item), f"{rule.confidence:.0%}"
    cells = (
        source.names(rule.premise, "anyone"),
        Span("→", "muted"),
        Span(title, "strong"),
        f"{rule.count:,}/{rule.premise_count:,}",
        share,
        lift_text(rule.lift),
    )
    sentence = (
        f"Of {source.group(rule.premise, rule.premise_count)}, {rule.count:,} ({share})"
        f" {source.cross_verb} {title}: {lift_text(rule.lift)} the usual share."
    )
    return Row(rule.premise, cells, sentence, item=rule.item)


def _lattice(source: DataSource, head: LatticeHead) -> Row:
    names = source.names(head.items, "everyone")
    cells = (names, f"{len(head.items):,}", f"{head.count:,}", f"{head.concepts:,}")
    sentence = f"{some(head.concepts, 'group')}, down to {source.group(head.items, head.count)}."
    return Row(head.items, cells, sentence)


def _concept(source: DataSource, concept: StoredConcept) -> Row:
    cells = (
        source.names(concept.items, "everyone"),
        f"{len(concept.items):,}",
        f"{concept.count:,}",
        lift_text(concept.lift),
        f"{concept.cohesion:.0%}",
        f"{concept.stability:.0%}",
    )
    return Row(concept.items, cells, f"{capitalised(source.group(concept.items, concept.count))}.")


def _theme(source: DataSource, theme: ThemePath) -> Row:
    items = tuple(dict.fromkeys(item for intent in theme.path for item in intent))
    label, names = f"{theme.attribute} {theme.value}", source.names(items)
    which = (Span(theme.value, "strong"), Span(theme.attribute, "muted"))
    cells = (*which, names, f"{theme.concepts:,}", lift_text(theme.lift))
    sentence = f"In {some(theme.concepts, 'group')} every item has {label}, as in {names}."
    return Row(items, cells, sentence)


def _pair(source: DataSource, pair: ThemePair) -> Row:
    one, other = _label(pair.attribute, pair.value), _label(pair.other_attribute, pair.other_value)
    sentence = (
        f"{one} goes with {other} for {source.people(pair.count)}:"
        f" {lift_text(pair.lift)} as many as by chance."
    )
    return Row(None, (one, other, f"{pair.count:,}", lift_text(pair.lift)), sentence)


def _label(attribute: str, value: str) -> str:
    return f"{value} ({attribute})"


@lru_cache(2)
def _all_themes(source: DataSource, paired: bool) -> Sequence[Any]:
    return source.db.theme_pairs(0) if paired else source.db.theme_paths(0)


def _themes(source: DataSource, paired: bool) -> Callable[..., Page[Any]]:
    def matching(text: str) -> list[Any]:
        themes = _all_themes(source, paired)
        words = (" ".join(x for x in vars(each).values() if isinstance(x, str)) for each in themes)
        return [themes[place] for place in sorted(Texts(words).search(text))]

    return _in_memory(matching)


def _in_memory(matching: Callable[[str], Sequence[T]]) -> Callable[..., Page[T]]:
    """Sorts and pages a list that the API gives in one order, the most surprising first."""

    def page(n: int, search: str, sort: str, offset: int) -> Page[T]:
        found = list(matching(search))
        if sort != "surprise":
            found.sort(key=lambda row: -getattr(row, sort))
        return Page(found[offset : offset + n if n else None], len(found))

    return page


def _number(heading: str, min_width: int = 0) -> Column:
    return Column(heading, right=True, min_width=min_width)


SEGMENTS = Listing(
    "Segments",
    "The few groups that say most about the data, beyond bestsellers and heavy users.",
    Segment,
    segments.COLUMNS,
    {"surprise": None, "count": 2, "near_count": 3},
    lambda source: _in_memory(lambda text: source.db.segments(0, search=text)),
    segments.segment_row,
    "No group stands out from what chance would give.",
)
RULES = Listing(
    "Rules",
    "Those who have the items on the left often have the one on the right.",
    Rule,
    (
        *(Column("If they have", grow=5), Column(), Column("They also have", grow=3)),
        *map(_number, ("Count", "Share", "vs all")),
    ),
    {"confidence": 4, "count": 3, "lift": 5},
    lambda source: source.db.rules,
    _rule,
)
LATTICES = Listing(
    "Lattices",
    "Each narrowest stored group, with the family of broader groups above it.",
    LatticeHead,
    (Column("Narrowest group", grow=1), *map(_number, ("Items", "Members", "Groups"))),
    {"size": 1, "count": 2, "concepts": 3},
    lambda source: source.db.lattices,
    _lattice,
)
GROUPS = Listing(
    "Groups",
    "Every stored group. High cohesion: its items are rarely had apart.",
    StoredConcept,
    (
        Column("Shared items", grow=1),
        *map(_number, ("Items", "Members", "vs chance", "Cohesion")),
        _number("Stability", min_width=90),
    ),
    {"count": 2, "size": 1, "lift": 3, "cohesion": 4, "stability": 5},
    lambda source: source.db.concepts,
    _concept,
)
THEMES = Listing(
    "Themes",
    "Attributes that gather in groups, though the groups are found without them.",
    ThemePath,
    (
        *(Column("Theme", grow=1), Column(), Column("Its longest path", grow=3)),
        *map(_number, ("Groups", "vs chance")),
    ),
    {"surprise": None, "concepts": 3, "lift": 4},
    lambda source: _themes(source, paired=False),
    _theme,
    _NO_ATTRIBUTES,
)
PAIRS = Listing(
    "Tastes",
    "Which tastes go together, and who has them.",
    ThemePair,
    (
        *(Column("Who goes for", grow=1), Column("Often also", grow=1)),
        *map(_number, ("Count", "vs chance")),
    ),
    {"surprise": None, "count": 2, "lift": 3},
    lambda source: _themes(source, paired=True),
    _pair,
    _NO_ATTRIBUTES,
)
_ALL: tuple[Listing[Any], ...] = (SEGMENTS, RULES, LATTICES, GROUPS, THEMES, PAIRS)
LISTINGS = {listing.name: listing for listing in _ALL}
