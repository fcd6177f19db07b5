"""What is written beside each concept, and how it is fitted into a width."""

from collections.abc import Callable

from fcarec.diagram.crossings import Graph
from fcarec.model.hasse import Hasse


def own_items(hasse: Hasse) -> list[tuple[str, tuple[str, ...]]]:
    """Reduced labels: each concept's items that it does not inherit, after a sign.

    In a whole lattice, items are inherited from above and the sign is empty. A neighbourhood is
    read outwards: its focus lists all its items, and the others what they add or drop.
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
            labels.append(("−", tuple(sorted(kept - sets[concept]))))
        else:
            labels.append(("", intent) if concept == hasse.focus else ("+", added))
    return labels


def wrapped(text: str, width: float, measure: Callable[[str], float]) -> list[str]:
    """Lines within the width, broken at spaces where there are any."""
    lines = []
    while len(text) > 1 and measure(text) > width:
        fits = next(end for end in range(2, len(text) + 1) if measure(text[:end]) > width) - 1
        cut = space if (space := text.rfind(" ", 0, fits + 1)) > fits // 3 else fits
        lines.append(text[:cut])
        text = text[cut:].removeprefix(" ")
    return [*lines, text] if text or not lines else lines
