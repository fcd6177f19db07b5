"""Errors that a person can act on: each names its cause and, where there is one, the way out."""

import shlex
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    """An option that a message names. Python spells it `min_match`, a command `--min-match`."""

    name: str  # the Python keyword


Message = str | Sequence[str | Option]
"""Plain text, or pieces to be joined: `[Option("min_match"), " is -1."]`."""

Spelling = Callable[[str], str]


IN_COMMAND = ContextVar("in_command", default=False)
"""Whether a command is being run, rather than a Python call."""

# A keyword that takes a list is a flag that is repeated.
_REPEATED = {"events", "guests", "ignore_columns", "keep_columns"}


def as_flag(name: str) -> str:
    """How the commands spell an option."""
    return "--" + (name[:-1] if name in _REPEATED else name).replace("_", "-")


def option(name: str, value: object = None) -> str:
    """An option as the caller would type it now: `guests='0'` or `--guest 0`.

    This is for text that is not only in errors, such as an import's advice, which its report and
    log give too. An error that the server may answer with names an `Option` instead.
    """
    if not IN_COMMAND.get():
        return name if value is None else f"{name}={value!r}"
    if value is None or isinstance(value, bool):
        return as_flag("no_" * (value is False) + name)
    return f"{as_flag(name)} {shlex.quote(str(value))}"


class FcarecError(Exception):
    """The base of every error that fcarec raises on purpose.

    `cause` and `hint` name options by their Python keywords.
    """

    def __init__(self, cause: Message, hint: Message = "") -> None:
        self._messages = cause, hint
        self.cause, self.hint = (_spelled(message, str) for message in self._messages)
        super().__init__(self.worded(str))

    def worded(self, spell: Spelling) -> str:
        """The cause and the hint, a line each, with options as a front end spells them."""
        return "\n".join(_spelled(message, spell) for message in self._messages if message)


def _spelled(message: Message, spell: Spelling) -> str:
    if isinstance(message, str):
        return message
    return "".join(piece if isinstance(piece, str) else spell(piece.name) for piece in message)


class UsageError(FcarecError):
    """An option or argument is wrong, whatever the data."""


class InputError(FcarecError):
    """A file to import is unreadable, ambiguous or has bad rows."""


class DatabaseError(FcarecError):
    """The database is missing, foreign, damaged, too new or cannot be written."""


class NotBuiltError(FcarecError):
    """The database lacks the part of the model that was asked for."""


class LimitError(FcarecError):
    """The work would overrun a budget or a stated limit."""


class UnknownError(FcarecError):
    """A user, item or attribute is not in the database."""

    def __init__(self, cause: Message, hint: Message = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(cause, hint)
        self.suggestions = tuple(suggestions)


class CancelledError(FcarecError):
    """The job was cancelled from another thread."""
