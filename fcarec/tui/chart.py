"""Labels a Hasse diagram and draws it as text of a given size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fcarec.diagram.labels import own_items
from fcarec.diagram.text import Drawing, NodeText, draw
from fcarec.model.hasse import Hasse
from fcarec.model.text import some
from fcarec.tui.cells import abridged, without_year
from fcarec.tui.data_source import DataSource, capitalised
from fcarec.tui.view_data import ViewData

_WHOLE = 24  # a lattice of this many concepts is drawn whole at any size
_CELLS_A_CONCEPT = 120
MOST_WHOLE = 300  # concepts, when the whole lattice is asked for
_LEAST_COVERS = 7  # concepts in a neighbourhood of covers, and one more for each of these columns:
_COLUMNS_A_COVER = 9
_STEP_WIDTH, _STEP_HEIGHT = 22, 4  # the room of one telling step, with its wires
_LONGEST_TITLE = 60
_MOST_USERS = 8
_MOST_DROPPED = 2


@dataclass(frozen=True)
class Chart:
    hasse: Hasse
    drawing: Drawing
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


def chart(view: ViewData, width: int, height: int, whole: bool | None = None) -> Chart:
    """The whole lattice if it is small or asked for, else the neighbourhood of the group."""
    source, user = view.walk, view.state.user
    for hasse, labels in _candidates(view, width, height, whole):
        is_in = [user is not None and view.holds_user(intent) for intent in hasse.intents]
        texts = [
            NodeText(
                f"◆ {labels[concept]}".strip() if concept == hasse.focus else labels[concept],
                f"({hasse.counts[concept]:,}){'✓' * is_in[concept]}",
                _listed(hasse.own_users[concept], _MOST_USERS, ", ") if hasse.whole else "",
            )
            for concept in range(len(labels))
        ]
        drawing = draw(hasse, texts, width, height)
        fits = drawing.width <= width and len(drawing.lines) <= height
        if fits and not (hasse.whole and drawing.is_cut):
            break
    sentences = (
        f"{capitalised(source.group(intent, count))}{f', with {source.user_label(user)}' * inside}."
        for intent, count, inside in zip(hasse.intents, hasse.counts, is_in, strict=True)
    )
    legend = ["◆ here", f"(how many {source.words.people})"]
    if hasse.whole:
        legend.append(f"items are inherited downwards, {source.user_noun}s upwards")
    if user is not None:
        legend.append(f"✓ with {source.user_label(user)}")
    return Chart(hasse, drawing, _title(view, hasse), " · ".join(legend), tuple(sentences))


def _candidates(
    view: ViewData, width: int, height: int, whole: bool | None
) -> Iterator[tuple[Hasse, list[str]]]:
    """Diagrams with their labels, from the fullest to the smallest."""
    source, items = view.walk, view.concept.items
    most = MOST_WHOLE if whole else max(_WHOLE, width * height // _CELLS_A_CONCEPT)
    is_small = source is view.source and 0 < source.info.concepts <= most and whole is not False
    if is_small and (hasse := source.db.hasse(items, most=most)).whole:
        yield hasse, [_titles(source, intent, 9) or "Everyone" for intent in hasse.intents]
        reduced = zip(hasse.intents, own_items(hasse), strict=True)
        yield (
            hasse,
            [_titles(source, own, 4) if intent else "Everyone" for intent, (_, own) in reduced],
        )
    elif view.state.covers:
        hasse = source.db.hasse(items, whole=False, most=_LEAST_COVERS + width // _COLUMNS_A_COVER)
        yield hasse, _changes(source, hasse)
    else:
        across = max(2, round(width / _STEP_WIDTH))
        for layers in range(max(3, (height + 2) // _STEP_HEIGHT), 2, -1):
            most = across * layers
            hasse = source.db.hasse(items, whole=False, most=most, telling=True, layers=layers)
            yield hasse, _changes(source, hasse)


def _title(view: ViewData, hasse: Hasse) -> str:
    shown = f"all {some(len(hasse.intents), 'stored group')}"
    if not hasse.whole:
        steps = sum(hasse.focus in edge for edge in hasse.edges)
        covers = f"{steps:,} of {some(steps + hasse.left_out, 'cover')}"
        shown = covers if view.state.covers else "the most telling steps"
    return f"Broader above, narrower below: {shown}"


def _changes(source: DataSource, hasse: Hasse) -> list[str]:
    """What each concept adds or drops. One that only joins others says how it differs from here."""
    here, labels = hasse.intents[hasse.focus or 0], []
    steps = dict(hasse.steps)
    drawn_in = Counter(item for intent in hasse.intents for item in intent)
    for concept, (sign, own) in enumerate(own_items(hasse)):
        intent = hasse.intents[concept]
        broad, narrow = sorted((here, intent), key=len)
        kept = set(broad)
        change = own or [item for item in narrow if item not in kept]
        if not intent:
            labels.append("Everyone")
        elif concept in steps:  # the other items that come with it are in the hint line
            labels.append(f"+ {_titles(source, own[:1], 1)}")
        elif sign == "−" and len(change) > _MOST_DROPPED:  # what is left says more than what went
            labels.append(_titles(source, sorted(intent, key=drawn_in.__getitem__), 1))
        else:
            most = 3 if not sign else 1 if own else 2
            labels.append(f"{sign} {_titles(source, change, most)}".strip())
    return labels


def _titles(source: DataSource, items: Sequence[str], most: int) -> str:
    titles = [abridged(without_year(source.title(item)), _LONGEST_TITLE) for item in items[:most]]
    return _listed([*titles, *items[most:]], most, " · ")


def _listed(names: Sequence[str], most: int, separator: str) -> str:
    rest = f" & {len(names) - most:,} more" if len(names) > most else ""
    return separator.join(names[:most]) + rest
