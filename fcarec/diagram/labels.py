"""What is written beside each concept, and how it is fitted into a width."""

from collections.abc import Callable, Sequence

from fcarec.diagram.crossings import Graph
from fcarec.model.hasse import Hasse
from fcarec.model.text import printable

_MOST_NAMES = 12  # on one side of a concept
_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "�")


def own_items(hasse: Hasse) -> list[tuple[str, tuple[str, ...]]]:
    """Reduced labels: each concept's items that it does not inherit, after a sign.

    In a whole lattice, items are inherited from above and the sign is empty. A neighbourhood is
    read outwards: its focus lists all its items, and the others what they add or drop.
    One that drops nothing of its own lists its items if it has only one or two.
    """
    graph = Graph.of(len(hasse.intents), hasse.edges)
    sets = [set(intent) for intent in hasse.intents]
    labels = []
    for concept, intent in enumerate(hasse.intents):
        inherited = {item for upper in graph.above[concept] for item in sets[upper]}
        added = tuple(item for item in intent if item not in inherited)
        if hasse.whole or hasse.focus is None:
            labels.append(("", added))
        elif concept < hasse.focus:
            kept = set.intersection(*(sets[lower] for lower in graph.below[concept]))
            dropped = tuple(sorted(kept - sets[concept]))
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


def written(hasse: Hasse, title: Callable[[str], str]) -> list[tuple[list[str], list[str]]]:
    """For a picture: the names above each concept (its own items) and below (its own users)."""
    return [
        (
            _at_most([f"{sign} {title(item)}" if sign else title(item) for item in items]),
            _at_most(users),
        )
        for (sign, items), users in zip(own_items(hasse), hasse.own_users, strict=True)
    ]


def caption(hasse: Hasse) -> list[str]:
    """How to read a picture."""
    if hasse.whole:
        return [
            "A concept has the items named at or above it,",
            "and the users named at or below it. Its number counts its users.",
        ]
    rest = f" Covers not shown: {hasse.left_out:,}." if hasse.left_out else ""
    return [
        "Around the dark concept: + adds items to it, and − drops them.",
        f"A number counts users.{rest}",
    ]


def _at_most(names: Sequence[str]) -> list[str]:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES // 2], f"and {len(names) - _MOST_NAMES // 2:,} more"]
    return [printable(name).translate(_NOT_XML) for name in names]
