"""The two lines at the top: the file and the user, then the path walked."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.message import Message
from textual.strip import Strip

from fcarec.model.text import some
from fcarec.tui.cells import Line, Span, abridged, clipped, share_out
from fcarec.tui.data_source import DataSource, capitalised, values_of
from fcarec.tui.state import Items
from fcarec.tui.view_data import ViewData
from fcarec.tui.widgets.span_widget import SpanWidget

_ARROW = " › "
_LEAST_CRUMB = 20


class Header(SpanWidget):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self._view: ViewData | None = None
        self._source: DataSource | None = None
        self._activity = ""

    def show(self, view: ViewData) -> None:
        self._view = view
        self.show_source(view.source)

    def show_source(self, source: DataSource) -> None:
        self._source = source
        self.refresh()

    def show_activity(self, activity: str) -> None:
        if activity != self._activity:
            self._activity = activity
            self.refresh()

    def render_line(self, y: int) -> Strip:
        """The file's name and the counts give way to the user and the state."""
        brand, state, who, counts = Span(" fcarec  ", "key"), self._state(), "", ""
        if source := self._source:
            info, who = source.info, _who(self._view) or _summary(source)
            counts = f"{some(info.concepts, 'group')}  {some(info.rules, 'rule')}  "
        room = self.size.width - len(brand.text) - cell_len(state.text) - 2
        file = clipped(self.file, room // 3) + "  "
        who = clipped(who, room - cell_len(file))
        room -= cell_len(file + who) - 1
        counts = counts if source and info.built and len(counts) < room else ""
        rest = Span(counts.rjust(room), "muted")
        return self.strip([brand, Span(file, "muted"), Span(who, "strong"), rest, state])

    def _state(self) -> Span:
        if self._activity or self._source is None:
            return Span(self._activity, "key")
        info = self._source.info
        if not info.built:
            return Span("not built: press b", "bad")
        return Span("new data: press b", "bad") if info.stale else Span("up to date", "good")


def _summary(source: DataSource) -> str:
    info, words = source.info, source.words
    counts = [source.people(info.users), some(info.items, "item")]
    if info.kind in ("ratings", "purchases"):
        counts.append(some(info.events, words.event, words.events))
    return " · ".join(counts)


def _who(view: ViewData | None) -> str:
    if view is None or (view.state.user is None and not view.state.added):
        return ""
    source, state, person = view.source, view.state, view.person
    if state.user is None:
        return f"Your basket: {some(len(state.added), 'item')}"
    who = f"{capitalised(source.user_label(state.user))}: {source.item_count(len(person.ratings))}"
    if state.is_what_if:
        return f"{who} · what if +{len(state.added)} −{len(state.dropped)}"
    return " · ".join(filter(None, [who, values_of(person.attributes)]))


class Crumbs(SpanWidget):
    """A click on a crumb goes back to the concept of the path up to it."""

    @dataclass
    class Clicked(Message):
        items: Items

    _path: Items = ()
    _titles: tuple[str, ...] = ()  # of the end of the path

    def show(self, path: Items, titles: tuple[str, ...]) -> None:
        self._path, self._titles = path, titles
        self.refresh()

    def _crumbs(self) -> list[tuple[str, int]]:
        """Each label, with how much of the path leads up to it."""
        titles, room = self._titles, self.size.width - len("Everyone › 100 more")
        while (
            titles[1:] and sum(min(cell_len(t), _LEAST_CRUMB) + len(_ARROW) for t in titles) > room
        ):
            titles = titles[1:]
        hidden = len(self._path) - len(titles)
        crumbs = [("Everyone", 0), *([(f"{hidden:,} more", hidden)] if hidden else [])]
        room = self.size.width - len(_ARROW) * (len(crumbs) + len(titles) - 1)
        room -= sum(len(label) for label, _ in crumbs)
        labels = map(abridged, titles, share_out(max(room, 0), list(map(cell_len, titles))))
        return crumbs + [(label, hidden + place) for place, label in enumerate(labels, 1)]

    def render_line(self, y: int) -> Strip:
        line: Line = []
        for label, length in self._crumbs():
            is_last = length == len(self._path)
            line += [Span(_ARROW, "muted"), Span(label, "strong" if is_last else "plain")]
        return self.strip(line[1:])

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for label, length in self._crumbs():
            edge += cell_len(label) + len(_ARROW)
            if event.x < edge:
                self.post_message(self.Clicked(self._path[:length]))
                return
