"""Errors that a person can act on: each names its cause and, where there is one, the way out."""

from collections.abc import Sequence


class FcarecError(Exception):
    """The base of every error that fcarec raises on purpose."""

    def __init__(self, cause: str, hint: str = "") -> None:
        super().__init__(f"{cause}\n{hint}" if hint else cause)
        self.cause = cause
        self.hint = hint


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

    def __init__(self, cause: str, hint: str = "", suggestions: Sequence[str] = ()) -> None:
        super().__init__(cause, hint)
        self.suggestions = tuple(suggestions)


class CancelledError(FcarecError):
    """The job was cancelled from another thread."""
