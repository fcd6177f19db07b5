"""Divides a table's space between its prose, its columns and its rows."""

from collections.abc import Sequence

from textual.geometry import Size

from fcarec.tui.cells import Bar, Cell, Line, Span, abridged, fitted, joined, share_out, wrapped
from fcarec.tui.table_data import Gauge, Prose, TableData

MARGIN = 2  # for the cursor's mark; one more on the right is for the scroll thumb
_CRAMPED = 46  # under this width, columns stand closer
_LEAST_ROWS = 3
_GAUGE_WIDTH = 64
_TITLE_WIDTHS = (40, 30, 22, 16, 12)


class TableLayout:
    def __init__(self, data: TableData, natural: Sequence[int], size: Size) -> None:
        """`natural` is the widest cell of each column."""
        width, height = max(size.width - MARGIN - 1, 1), size.height
        self._columns = data.columns
        self._gap = 1 if width < _CRAMPED else 2
        self._widths = self._column_widths(natural, width)
        headings = [Span(column.heading, "muted") for column in data.columns]
        self.has_headings = len(data) > 0 and any(heading.text for heading in headings)
        least = min(len(data), _LEAST_ROWS) + self.has_headings
        self.foot: list[Line] = [
            [Span(label, "muted"), Span(joined(remarks, width - len(label)), "accent")]
            for label, *remarks in data.below[: max(height - least, 0)]
        ]
        self.head = _above(data, width, height - least - len(self.foot))
        if self.head and data.rows and height - len(self.head) > 2 * _LEAST_ROWS:
            self.head.append([])
        if self.has_headings:
            self.head.append(self.line(headings))
        self.rows = max(height - len(self.head) - len(self.foot), 0)

    def line(self, cells: Sequence[Cell]) -> Line:
        line: Line = []
        for cell, column, width in zip(cells, self._columns, self._widths, strict=True):
            if width:
                line += [Span(" " * self._gap), *fitted(cell, width, column.right)]
        return line[1:]

    def column_at(self, x: int) -> int | None:
        edge = MARGIN
        for place, width in enumerate(self._widths):
            edge += width + self._gap * bool(width)
            if x < edge and width:
                return place
        return None

    def _column_widths(self, natural: Sequence[int], width: int) -> list[int]:
        """Zero for a column that is empty, or that needs a wider table."""
        widths = [
            max(own, len(column.heading)) if own and width >= column.min_width else 0
            for column, own in zip(self._columns, natural, strict=True)
        ]
        weights = {at: each.grow for at, each in enumerate(self._columns) if each.grow * widths[at]}
        wishes = [widths[place] for place in weights]
        fixed = sum(own + self._gap for own in widths if own) - self._gap - sum(wishes)
        room = max(width - fixed, len(weights))
        shares = share_out(room, wishes, list(weights.values()))
        for place, share in zip(weights, shares, strict=True):
            widths[place] = share
        if weights:
            widths[max(weights, key=weights.__getitem__)] += room - sum(shares)
        return widths


def _above(data: TableData, width: int, height: int) -> list[Line]:
    """Where space is short the prose is cut, and the gauges stay."""
    blocks = data.above if data.rows or not data.empty else (*data.above, Prose(data.empty))
    gauges = [block for block in blocks if isinstance(block, Gauge)]
    label_width = max((len(gauge.label) for gauge in gauges), default=0)
    lines: list[Line] = []
    spare = height - len(gauges)
    for block in blocks:
        if isinstance(block, Gauge):
            lines.append(_gauge(block, label_width, min(width, _GAUGE_WIDTH)))
        else:
            paragraph = _paragraph(block, width, spare)
            lines += [[Span(text, block.tint)] for text in paragraph]
            spare -= len(paragraph)
    return lines[: max(height, 0)]


def _paragraph(prose: Prose, width: int, height: int) -> list[str]:
    text = prose.text
    for most in _TITLE_WIDTHS:
        if len(wrapped(text, width, height + 1)) <= height:
            break
        text = prose.text
        for title in prose.titles:
            text = text.replace(title, abridged(title, most))
    return wrapped(text, width, height)


def _gauge(gauge: Gauge, label_width: int, width: int) -> Line:
    bar = Bar(gauge.share, "good" if gauge.stressed else "muted")
    percent = f"{gauge.share:.0%}" if gauge.share >= 0.01 else f"{gauge.share:.1%}"
    return [
        *fitted(gauge.label, label_width + 1),
        *fitted(bar, max(width - label_width - 6, 0)),
        *fitted(Span(percent, "strong" if gauge.stressed else "plain"), 5, right=True),
    ]
