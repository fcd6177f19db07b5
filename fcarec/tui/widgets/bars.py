"""The lines at the foot of a screen: what the highlighted row means, and which keys work."""

from collections.abc import Iterable

from rich.cells import cell_len
from textual import events
from textual.binding import Binding
from textual.strip import Strip

from fcarec.tui.cells import Line, Span, wrapped
from fcarec.tui.widgets.span_widget import SpanWidget

_KEY_NAMES = {
    "question_mark": "?",
    "slash": "/",
    "plus": "+",
    "colon": ":",
    "backspace": "Bksp",
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}
_ALWAYS = ("escape", "question_mark", "q")
_USUAL = ("enter", "tab", "backspace")


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or (key if len(key) == 1 else key.title())


class Hint(SpanWidget):
    text = ""

    def say(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.refresh()

    def render_line(self, y: int) -> Strip:
        lines = wrapped(self.text, self.size.width, self.size.height)
        return self.strip([Span(text, "muted") for text in lines[y : y + 1]])


class KeyBar(SpanWidget):
    """As many keys as fit. Unlike Textual's Footer, it never pushes Help and Quit off the end."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def _keys(self) -> list[Binding]:
        active = [each.binding for each in self.screen.active_bindings.values()]
        by_action = {binding.action: binding for binding in reversed(active) if binding.show}
        shown = [binding for binding in active if by_action.get(binding.action) is binding]
        last = [binding for key in _ALWAYS for binding in shown if binding.key == key]
        keys = [binding for key in _USUAL for binding in shown if binding.key == key]
        keys += [binding for binding in shown if binding not in (*keys, *last)]
        while keys and _width(keys + last) > self.size.width + 1:
            keys.pop()
        return keys + last

    def render_line(self, y: int) -> Strip:
        return self.strip([span for binding in self._keys() for span in _labelled(binding)])

    def on_click(self, event: events.Click) -> None:
        keys = self._keys()
        for place, binding in enumerate(keys):
            if event.x < _width(keys[: place + 1]):
                self.app.simulate_key(binding.key)
                return


def _labelled(binding: Binding) -> Line:
    key = binding.key_display or key_name(binding.key)
    return [Span(f" {key}", "key"), Span(f" {binding.description} ")]


def _width(keys: Iterable[Binding]) -> int:
    return sum(cell_len(span.text) for binding in keys for span in _labelled(binding))
