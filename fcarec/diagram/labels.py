"""What is written beside each concept, and how it is fitted into a width."""

from collections.abc import Callable, Sequence

from fcarec.diagram.crossings import Graph
from fcarec.model.hasse import FigureStyle, Hasse
from fcarec.model.text import printable

_MOST_NAMES = 12  # on one side of a concept
_MOST_IN_STEP = 3  # the item stepped by comes first, and the rest only came along
_MOST_IN_FULL = 100  # in an extent or an intent
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "�")


def own_items(hasse: Hasse) -> list[tuple[str, tuple[str, ...]]]:
    """Reduced labels: each concept's items that it does not inherit, after a sign.

    In a whole lattice, items are inherited from above and the sign is empty. A neighbourhood is
    read outwards: its focus lists all its items, and the others what they add or drop.
    One that drops nothing of its own lists its items if it has only one or two.
    """
    graph = Graph.of(len(hasse.intents), hasse.edges)
    sets = [set(intent) for intent in hasse.intents]
    labels, steps = [], dict(hasse.steps)
    for concept, intent in enumerate(hasse.intents):
        inherited = {item for upper in graph.above[concept] for item in sets[upper]}
        own = (item for item in intent if item not in inherited)
        added = tuple(dict.fromkeys([steps[concept], *own] if concept in steps else own))
        if hasse.whole or hasse.focus is None:
            labels.append(("", added))
        elif concept < hasse.focus:
            kept = set.intersection(*(sets[lower] for lower in graph.below[concept]))
            kept -= sets[concept]
            dropped = tuple(item for item in hasse.intents[hasse.focus] if item in kept)
            labels.append(("−", dropped) if dropped or len(intent) > 2 else ("", intent))
        else:
            labels.append(("", intent) if concept == hasse.focus else ("+", added))
    return labels


def wrapped(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Lines within the width, broken at spaces where there are any."""
    lines = []
    while len(text) > 1 and measure(text) > width:
        fits = next(end for end in range(2, len(text) + 1) if measure(text[:end]) > width) - 1
        cut = space if (space := text.rfind(" ", 0, fits + 1)) > 1 else fits
        lines.append(text[:cut])
        text = text[cut:].removeprefix(" ")
    return [*lines, text] if text or not lines else lines


def written(
    hasse: Hasse, title: Callable[[str], str], style: FigureStyle
) -> list[tuple[list[str], list[str]]]:
    """The lines above and below each concept of a figure.

    Reduced labels are its own items above and its own users below. A full label is the pair of
    its extent and its intent, above it.
    """
    if style.labels == "full":
        return [
            ([f"({_as_set(extent)},", f"{_as_set(list(map(title, intent)))})"], [])
            for extent, intent in zip(hasse.extents, hasse.intents, strict=True)
        ]
    most = _MOST_IN_STEP if hasse.steps else _MOST_NAMES
    return [
        (
            _at_most([f"{sign} {title(item)}" if sign else title(item) for item in items], most),
            _at_most(users),
        )
        for (sign, items), users in zip(own_items(hasse), hasse.own_users, strict=True)
    ]


def caption(hasse: Hasse, style: FigureStyle) -> list[str]:
    """The lines under a figure that say how to read it."""
    if not style.caption:
        return []
    if style.labels == "full":
        how = "Each concept is labelled (extent, intent): its users and their items."
    elif hasse.whole:
        how = "A concept has the items named at or above it, and the users at or below it."
    else:
        how = "Around the dark concept: + adds items to it, and − drops them."
    notes = ["A number counts users."] if style.counts else []
    if hasse.left_out:
        notes.append(f"{'Steps' if hasse.steps else 'Covers'} not shown: {hasse.left_out:,}.")
    return [how, " ".join(notes)] if notes else [how]


def _as_set(names: Sequence[str]) -> str:
    return "{" + ", ".join(_at_most(names, _MOST_IN_FULL)) + "}"


def _at_most(names: Sequence[str], most: int = _MOST_NAMES) -> list[str]:
    if len(names) > most:
        names = [*names[: most // 2], f"and {len(names) - most // 2:,} more"]
    return [printable(name).translate(_NOT_XML) for name in names]
