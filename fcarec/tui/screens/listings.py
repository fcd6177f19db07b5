"""What the browser can list. Each row's value is the items of the concept that it leads to."""

from collections.abc import Callable
from typing import Any

from fcarec.model.concepts import (
    Implication,
    LatticeHead,
    Rule,
    Segment,
    StoredConcept,
    ThemePair,
    ThemePath,
)
from fcarec.model.listing import Page
from fcarec.model.text import some
from fcarec.tui.cells import Span
from fcarec.tui.data_source import DataSource, capitalised, lift_text
from fcarec.tui.panes import segments
from fcarec.tui.screens.listing import Listing, in_memory, number
from fcarec.tui.table_data import Column, Row

_NO_ATTRIBUTES = "None. These need attributes: `fcarec import --items FILE --users FILE`."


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
    cells = (
        Span(str(head.lattice), "muted"),
        names,
        f"{len(head.items):,}",
        f"{head.count:,}",
        f"{head.concepts:,}",
    )
    sentence = f"{some(head.concepts, 'group')}, down to {source.group(head.items, head.count)}."
    return Row(head.items, cells, sentence)


def _concept(source: DataSource, concept: StoredConcept) -> Row:
    cells = (
        source.names(concept.items, "everyone"),
        f"{len(concept.items):,}",
        f"{concept.count:,}",
        lift_text(concept.lift),
        f"{concept.cohesion:.0%}",
        f"{concept.stability:.0%}"
        if concept.stability_exact
        else f"≥{int(100 * concept.stability)}%",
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


def _implication(source: DataSource, each: Implication) -> Row:
    premise = [item for item in each.premise if item not in source.universal]
    given = source.names(each.conclusion)
    cells = (source.names(premise, "anyone"), Span("→", "muted"), given, f"{each.count:,}")
    sentence = f"{capitalised(source.group(premise, each.count))} {source.cross_verb} {given} too."
    if not each.count:
        sentence = f"Nobody {source.cross_verb} {source.names(premise)} together."
    return Row(each.premise, cells, sentence, item=each.conclusion[0])


def _implications(source: DataSource) -> Callable[..., Page[Implication]]:
    return lambda n, search, sort, offset: source.db.implications(n, search=search, offset=offset)


SEGMENTS = Listing(
    "Segments",
    "The few groups that say most about the data, beyond bestsellers and heavy users.",
    Segment,
    segments.COLUMNS,
    {"telling": None, "count": 2, "near_count": 3},
    in_memory(lambda source: source.segments, segments.segment_row),
    segments.segment_row,
    "No group stands out from what chance would give.",
)
RULES = Listing(
    "Rules",
    "Those who have the items on the left often have the one on the right.",
    Rule,
    (
        *(Column("If they have", grow=5), Column(), Column("They also have", grow=3)),
        *map(number, ("Count", "Share", "vs all")),
    ),
    {"telling": None, "confidence": 4, "count": 3, "lift": 5},
    lambda source: source.db.rules,
    _rule,
)
IMPLICATIONS = Listing(
    "Implications",
    "The canonical basis: the fewest rules without exception from which all others follow.",
    Implication,
    (Column("If they have", grow=1), Column(), Column("They all have", grow=1), number("Count")),
    {"count": 3},
    _implications,
    _implication,
    "There are none.",
)
LATTICES = Listing(
    "Lattices",
    "Each narrowest stored group, with the family of broader groups above it.",
    LatticeHead,
    (
        number("No."),
        Column("Narrowest group", grow=1),
        *map(number, ("Items", "Members", "Groups")),
    ),
    {"size": 2, "count": 3, "concepts": 4},
    lambda source: source.db.lattices,
    _lattice,
)
GROUPS = Listing(
    "Groups",
    "The stored groups. High cohesion: its items are rarely had apart.",
    StoredConcept,
    (
        Column("Shared items", grow=1),
        *map(number, ("Items", "Members", "vs chance", "Cohesion")),
        number("Stability", min_width=90),
    ),
    {"telling": None, "count": 2, "size": 1, "lift": 3, "cohesion": 4, "stability": 5},
    lambda source: source.db.concepts,
    _concept,
)
THEMES = Listing(
    "Themes",
    "Attributes that gather in groups, though the groups are found without them.",
    ThemePath,
    (
        *(Column("Theme", grow=1), Column(), Column("Its longest path", grow=3)),
        *map(number, ("Groups", "vs chance")),
    ),
    {"telling": None, "concepts": 3, "lift": 4},
    in_memory(lambda source: source.db.theme_paths(0), _theme),
    _theme,
    _NO_ATTRIBUTES,
)
PAIRS = Listing(
    "Tastes",
    "Which tastes go together, and who has them.",
    ThemePair,
    (
        *(Column("Who goes for", grow=1), Column("Often also", grow=1)),
        *map(number, ("Count", "vs chance")),
    ),
    {"telling": None, "count": 2, "lift": 3},
    in_memory(lambda source: source.db.theme_pairs(0), _pair),
    _pair,
    _NO_ATTRIBUTES,
)
LISTINGS: tuple[Listing[Any], ...] = (
    SEGMENTS,
    RULES,
    LATTICES,
    GROUPS,
    THEMES,
    PAIRS,
    IMPLICATIONS,
)
