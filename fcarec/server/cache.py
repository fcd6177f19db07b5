"""Answers kept until the file changes: a visitor asks for the same list on page after page."""

from fastapi import Response

_MOST_BYTES = 64 * 2**20
_ENTRY_BYTES = 1_000  # what Python needs for an entry, beyond its text


class AnswerCache:
    """For the event loop's thread only. It starts afresh when it is full."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._answers: dict[str, Response] = {}
        self._version: object = None
        self._bytes = 0

    def get(self, version: object, request: str) -> Response | None:
        return self._answers.get(request) if version == self._version else None

    def keep(self, version: object, request: str, response: Response) -> None:
        """`version` must have been read before the answer was made."""
        if version != self._version or self._bytes > self._most_bytes:
            self._answers, self._version, self._bytes = {}, version, 0
        self._answers[request] = response
        self._bytes += len(request) + len(response.body) + _ENTRY_BYTES
