"""Labels a Hasse diagram and draws it as text of a given size."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase

from rich.cells import cell_len

from fcarec.diagram.labels import own_items
from fcarec.diagram.text import Drawing, draw
from fcarec.model.hasse import Hasse
from fcarec.model.text import some
from fcarec.tui.cells import abridged, clipped, without_year
from fcarec.tui.data_source import DataSource, capitalised
from fcarec.tui.state import Items
from fcarec.tui.view_data import ViewData

_WHOLE = 24  # a lattice of this many concepts is drawn whole at any size
_CELLS_A_CONCEPT = 150
_LEAST = 7  # concepts in a neighbourhood, and one more for each of these columns:
_COLUMNS_A_CONCEPT = 9
_LONGEST_TITLE = 48


@dataclass(frozen=True)
class Chart:
    hasse: Hasse
    drawing: Drawing
    key: tuple[str, ...]  # lines under the drawing that say what its letters stand for
    title: str
    legend: str
    sentences: tuple[str, ...]  # for each concept

    def beside(self, concept: int, by: int) -> int:
        layer = next(layer for layer in self.drawing.layers if concept in layer)
        return layer[max(0, min(layer.index(concept) + by, len(layer) - 1))]

    def along(self, concept: int, down: bool) -> int:
        """The cover that is most nearly straight above or below."""
        pairs = (edge if down else edge[::-1] for edge in self.hasse.edges)
        covers = [other for own, other in pairs if own == concept]
        across = [2 * box.column + box.width for box in self.drawing.boxes]
        return min(covers, key=lambda other: abs(across[other] - across[concept]), default=concept)


def chart(view: ViewData, width: int, height: int) -> Chart:
    """The whole lattice if it is small, else the neighbourhood of the current concept."""
    source, items = view.source, view.concept.items
    hasse = source.db.hasse(items, most=max(_WHOLE, width * height // _CELLS_A_CONCEPT))
    if not hasse.whole:
        hasse = source.db.hasse(items, whole=False, most=_LEAST + width // _COLUMNS_A_CONCEPT)
    user, tails, sentences = view.state.user, [], []
    for intent, count in zip(hasse.intents, hasse.counts, strict=True):
        is_in = user is not None and view.holds_user(intent)
        tails.append(f"({count:,}){'✓' if is_in else ''}")
        among = f", with {source.user_label(user)}" if is_in else ""
        sentences.append(f"{capitalised(source.group(intent, count))}{among}.")
    for labels, key in _labellings(source, hasse, width):
        if hasse.focus is not None:
            labels[hasse.focus] = f"◆ {labels[hasse.focus]}"
        drawing = draw(hasse, labels, width, height - len(key), tails)
        fits = drawing.width <= width and len(drawing.lines) + len(key) <= height
        if fits and not any("…" in line for line in drawing.lines):
            break
    legend = f"◆ here · (how many {source.words.people})"
    legend += "" if user is None else f" · ✓ with {source.user_label(user)}"
    return Chart(hasse, drawing, key, _title(hasse), legend, tuple(sentences))


def _title(hasse: Hasse) -> str:
    shown = f"all {some(len(hasse.intents), 'stored group')}"
    if not hasse.whole:
        steps = sum(hasse.focus in edge for edge in hasse.edges)
        shown = f"{steps:,} of {some(steps + hasse.left_out, 'step')} from here"
    return f"Broader above, narrower below: {shown}"


def _labellings(
    source: DataSource, hasse: Hasse, width: int
) -> Iterator[tuple[list[str], tuple[str, ...]]]:
    """Labels with their key, from the most telling to the shortest."""
    items = sorted({item for intent in hasse.intents for item in intent})
    if hasse.whole and len(items) <= len(ascii_lowercase):
        yield [_titles(source, intent, len(items)) or "Everyone" for intent in hasse.intents], ()
        letters = dict(zip(items, ascii_lowercase, strict=False))
        entries = [f"{letters[item]} = {abridged(source.title(item), 32)}" for item in items]
        labels = [" ".join(sorted(map(letters.__getitem__, each))) for each in hasse.intents]
        yield [label or "Everyone" for label in labels], _packed(entries, width)
    yield _reduced(source, hasse), ()


def _reduced(source: DataSource, hasse: Hasse) -> list[str]:
    """Each item only where it enters or leaves. Other concepts just combine their neighbours."""
    above = Counter(lower for _, lower in hasse.edges)
    below = Counter(upper for upper, _ in hasse.edges)
    labels = []
    for concept, (sign, items) in enumerate(own_items(hasse)):
        combined = (below if sign == "−" else above)[concept]
        label = _titles(source, items, 1 if sign or hasse.whole else 3)
        label = label or ("both" if combined == 2 else f"all {combined}")
        labels.append(f"{sign or '+' * hasse.whole} {label}".strip())
    return [
        text if items else "Everyone" for text, items in zip(labels, hasse.intents, strict=True)
    ]


def _titles(source: DataSource, items: Items, most: int) -> str:
    titles = [clipped(without_year(source.title(item)), _LONGEST_TITLE) for item in items[:most]]
    return " · ".join(titles) + (f" +{len(items) - most:,}" if len(items) > most else "")


def _packed(entries: list[str], width: int) -> tuple[str, ...]:
    """As many entries to a line as fit."""
    lines = [""]
    for entry in entries:
        if lines[-1] and cell_len(f"{lines[-1]}   {entry}") <= width:
            lines[-1] += f"   {entry}"
        else:
            lines.append(entry)
    return tuple(lines[1:])
