"""A list with columns and a cursor, over any number of rows.

Textual's DataTable measures and keeps every row. This one draws only the visible rows, and
fetches pages as they are needed, which keeps a step within a frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.style import Style
from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip

from fcarec.tui.base import fetch
from fcarec.tui.cells import Span, abridged, joined, natural_width
from fcarec.tui.table_data import PAGE, Row, TableData
from fcarec.tui.widgets.span_widget import SpanWidget
from fcarec.tui.widgets.table_layout import MARGIN, TableLayout

_WHEEL_ROWS = 3


@dataclass
class _TableMessage(Message):
    table: "Table"

    @property
    def control(self) -> "Table":
        return self.table


class Table(SpanWidget, can_focus=True):
    KEEPS_CURSOR = False  # visible when the focus is elsewhere
    REMEMBERS = False  # where the cursor was, for when the same list is shown again
    # A table scrolls by itself, so a new size needs no second layout, which would cost a frame.
    virtual_size = Reactive(Size(0, 0), repaint=False)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,j", "move(1)", "Next row", show=False),
        Binding("up,k", "move(-1)", "Previous row", show=False),
        Binding("pagedown", "page(1)", "Next page", show=False),
        Binding("pageup", "page(-1)", "Previous page", show=False),
        Binding("home", "jump(0)", "First row", show=False),
        Binding("end", "jump(-1)", "Last row", show=False),
        Binding("enter", "choose", "Go", tooltip="Go where the row leads (or double-click it)"),
    ]

    class Highlighted(_TableMessage):
        """The cursor is on another row."""

    @dataclass
    class Chosen(_TableMessage):
        row: Row

    @dataclass
    class HeadingClicked(_TableMessage):
        column: int

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.data = TableData()
        self.cursor = 0
        self.is_steered = False  # from an input that keeps the focus
        self._top = 0
        self._width = 0
        self._places: dict[object, tuple[int, int]] = {}
        self._rows: dict[int, Row] = {}
        self._natural: list[int] = []
        self._laid_out: tuple[Size, TableLayout] | None = None

    @property
    def _space(self) -> TableLayout:
        """It follows the size at once, so that a pane whose height changes is painted once."""
        size = self.size
        if self._laid_out is None or self._laid_out[0] != size:
            self._laid_out = size, TableLayout(self.data, self._natural, size)
        return self._laid_out[1]

    @property
    def row(self) -> Row | None:
        return self._rows.get(self.cursor)

    def show(self, data: TableData) -> None:
        if data == self.data and self._is_on_first_page():
            self.data, self._rows = data, dict(enumerate(data.rows))
            return
        if data.key != self.data.key:
            self._places[self.data.key] = self.cursor, self._top
            if not self.REMEMBERS:
                self._places.clear()
            self.cursor, self._top = self._places.get(data.key, (0, 0))
        self.data, self._rows, self._natural = data, {}, [0] * len(data.columns)
        self._take(0, data.rows)
        self._move_to(self.cursor)

    def _is_on_first_page(self) -> bool:
        return min(self._top + self._space.rows, len(self.data)) <= len(self.data.rows)

    def _take_page(self, data: TableData, offset: int, rows: Sequence[Row]) -> None:
        if data is self.data and any(offset + at not in self._rows for at in range(len(rows))):
            self._take(offset, rows)
            self._scroll_rows(self._top)

    def _take(self, offset: int, rows: Sequence[Row]) -> None:
        self._rows.update(enumerate(rows, offset))
        for place, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
            self._natural[place] = max(self._natural[place], *map(natural_width, cells))
        self._laid_out = None

    def _move_to(self, cursor: int) -> None:
        self.cursor = max(0, min(cursor, len(self.data) - 1))
        self._scroll_rows(min(max(self._top, self.cursor - self._space.rows + 1), self.cursor))

    def _scroll_rows(self, top: int) -> None:
        data, rows = self.data, max(self._space.rows, 1)
        self._top = max(0, min(top, len(data) - rows))
        self.cursor = max(self._top, min(self.cursor, self._top + rows - 1))
        visible = range(self._top, min(self._top + rows, len(data)))
        missing = next((place for place in visible if place not in self._rows), None)
        if missing is not None and (more := data.more):
            offset = missing - missing % PAGE
            fetch(
                self,
                "page",
                lambda now: more(now, offset, PAGE),
                partial(self._take_page, data, offset),
            )
        self._label_border()
        self.refresh()
        self.post_message(self.Highlighted(self))

    def _label_border(self) -> None:
        data, room = self.data, (self.size.width or self._width) - 4  # hidden, it has no size
        title = data.title if cell_len(data.title) <= room else data.brief_title or data.title
        place = f"{self.cursor + 1:,} of {len(data):,}" if len(data) else ""
        legend = joined(data.legend, room - (len(place) + 3 if place else 0))
        self.border_title = Content(abridged(title, room)) or None
        self.border_subtitle = Content(" · ".join(filter(None, [legend, place]))) or None

    def on_resize(self) -> None:
        """Textual has painted it at the new size already, which is often all that it takes."""
        rows, was = self._space.rows, self._width
        self._width = self.size.width
        is_in_place = self._top == 0 and self.cursor < rows and self._is_on_first_page()
        if self._width != was or not is_in_place:
            self._move_to(self.cursor)

    def render_line(self, y: int) -> Strip:
        space, margin = self._space, Span(" " * MARGIN)
        if y < len(space.head):
            return self.strip([margin, *space.head[y]])
        y -= len(space.head)
        if y >= space.rows:
            foot = space.foot[y - space.rows : y - space.rows + 1]
            return self.strip([margin, *(foot[0] if foot else [])])
        if (row := self._rows.get(self._top + y)) is None:
            return self.strip([])
        over = self._cursor_style() if self._top + y == self.cursor else None
        line = [Span("❯ ", "accent") if over else margin, *space.line(row.cells)]
        return self.strip(line, over, self._thumb(y))

    def _cursor_style(self) -> Style | None:
        if self.has_focus or self.is_steered:
            return self.tint("cursor")
        return Style(bgcolor=self.tint("resting").bgcolor) if self.KEEPS_CURSOR else None

    def _thumb(self, y: int) -> Span:
        rows, total = self._space.rows, len(self.data)
        if total <= rows:
            return Span("")
        length = max(1, rows * rows // total)
        start = round((rows - length) * self._top / (total - rows))
        return Span("▐" if start <= y < start + length else "", "track")

    def action_move(self, rows: int) -> None:
        self._move_to(self.cursor + rows)

    def action_page(self, pages: int) -> None:
        self._move_to(self.cursor + pages * self._space.rows)

    def action_jump(self, place: int) -> None:
        self._move_to(place % max(len(self.data), 1))

    def action_choose(self) -> None:
        if self.row is not None:
            self.post_message(self.Chosen(self, self.row))

    def on_click(self, event: events.Click) -> None:
        if (spot := event.get_content_offset(self)) is None:
            return
        space, y = self._space, spot.y - len(self._space.head)
        if y == -1 and space.has_headings and (column := space.column_at(spot.x)) is not None:
            self.post_message(self.HeadingClicked(self, column))
        elif not 0 <= y < min(space.rows, len(self.data)):
            return
        elif spot.x == self.size.width - 1 and len(self.data) > space.rows:
            self._move_to(len(self.data) * y // max(space.rows - 1, 1))
        else:
            self._move_to(self._top + y)
            if event.chain == 2 or not self.can_focus:
                self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self._scroll_rows(self._top + _WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_rows(self._top - _WHEEL_ROWS)
