"""A table that typing narrows."""

from dataclasses import replace

from textual import events

from fcarec.errors import FcarecError
from fcarec.tui.base import fetch, notify_error
from fcarec.tui.search import narrowed
from fcarec.tui.table_data import Prose, TableData
from fcarec.tui.widgets.table import Table


def starts_search(event: events.Key) -> bool:
    """Small letters are commands, so a search starts with `/`, a capital or a digit."""
    character = event.character or ""
    return character.isupper() or character in {*"/123456789"}


class SearchTable(Table):
    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id, classes)
        self.whole = TableData()  # the list before it was narrowed
        self.text = ""
        self.is_typing = False
        self._answered = ""  # the text that the rows are for
        self._is_choosing = False

    def show(self, data: TableData) -> None:
        """The search lasts for as long as it is the same list, or is still being typed."""
        if data.key != self.whole.key and not (self.is_typing or self._is_choosing):
            self.text = ""
        self.whole = data
        self._search()

    def take_key(self, event: events.Key) -> bool:
        """Act on a key that belongs to the search, and say whether it did."""
        if event.key == "escape" and (self.is_typing or self.text):
            self._type("", is_typing=False)
        elif not self.is_typing:
            if not starts_search(event):
                return False
            self._type("" if event.character == "/" else event.character or "")
        elif event.key == "backspace":
            self._type(self.text[:-1], is_typing=bool(self.text))
        elif event.is_printable:
            self._type(self.text + (event.character or ""))
        else:
            if event.key in ("enter", "tab", "shift+tab", "left", "right"):
                self._type(self.text, is_typing=False)
            return False
        return True

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Takes the letters off the key bar while they would be typed."""
        return self.is_typing and (
            key == "backspace" or bool(character and character.isprintable())
        )

    def action_search(self) -> None:
        self._type("")

    def on_paste(self, event: events.Paste) -> None:
        self._type((self.text if self.is_typing else "") + " ".join(event.text.split()))

    def on_blur(self) -> None:
        if self.is_typing and self.screen.focused is not self:
            self._type(self.text, is_typing=False)

    def _type(self, text: str, is_typing: bool = True) -> None:
        if is_typing != self.is_typing:
            self.refresh_bindings()
        self.text, self.is_typing = text, is_typing
        self._search()

    def _search(self) -> None:
        whole, text = self.whole, self.text

        def fail(error: FcarecError) -> None:
            notify_error(self, error)
            self._show_found(whole, text, TableData())

        if not text.strip():
            self._show_found(whole, text, whole)
        else:
            fetch(
                self,
                "search",
                lambda source: narrowed(source, whole, text),
                lambda found: self._show_found(whole, text, found),
                fail,
            )

    def _show_found(self, whole: TableData, text: str, found: TableData) -> None:
        if whole is not self.whole or text != self.text:
            return
        is_cleared = not text and self.data.key == (whole.key, self._answered)
        row = self.row if is_cleared else None
        if self.is_typing or text:
            line = Prose(f"/{text}{'▏' * self.is_typing}", "key")
            found = replace(found, above=(line,), below=(), legend=("Esc clears",))
        super().show(replace(found, key=(whole.key, text)) if text else found)
        self._answered = text
        if row and row in found.rows:  # the cursor keeps its row
            self.action_jump(found.rows.index(row))
        if self._is_choosing:
            self.action_choose()

    def action_choose(self) -> None:
        """Enter can outrun the search. It then chooses from the answer, not from the old rows."""
        self._is_choosing = self._answered != self.text
        if not self._is_choosing:
            super().action_choose()
