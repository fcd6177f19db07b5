"""Results and errors as JSON. No answer names a path on the server."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from fcarec.errors import DatabaseError, LimitError, NotBuiltError, UnknownError, UsageError
from fcarec.model.recommendations import UserList
from fcarec.server.privacy import WithheldError

# Other sites' pages cannot read an answer without CORS; with these they cannot embed one either.
_HEADERS = {"cross-origin-resource-policy": "same-origin", "x-content-type-options": "nosniff"}
_NAMED_FAULTS = 5
_NAMED_ITEMS, _NAMED_LENGTH = 10, 64  # proxies refuse long headers
_HEADER_BYTES = 2_000

UNKNOWN_HEADER = "fcarec-unknown"


@dataclass(frozen=True)
class Problem:
    error: str
    hint: str = ""
    suggestions: tuple[str, ...] = ()  # near ids, for an unknown one


@dataclass(frozen=True)
class Health:
    status: str  # "ok", or "not built"
    users: int
    items: int
    ratings: int
    concepts: int
    rules: int
    method: str | None
    stale: bool
    built_at: str | None


def answer(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """The same JSON as the commands print, without FastAPI's slower checking and encoding."""
    return Response(to_json(value), status, {**_HEADERS, **(headers or {})}, "application/json")


def listed(rows: UserList[Any]) -> Response:
    """The rows, with a header that says what was not known. The body stays a plain array."""
    if rows.unknown is None:
        return answer(rows)
    user, items = rows.unknown.user, rows.unknown.items
    named = [item[:_NAMED_LENGTH] for item in items[:_NAMED_ITEMS]]
    while len(json.dumps(named)) > _HEADER_BYTES:
        named.pop()
    unknown = {"user": user and user[:_NAMED_LENGTH], "items": named, "item_count": len(items)}
    return answer(rows, headers={UNKNOWN_HEADER: json.dumps(unknown)})


async def refusal(_: Request, error: Exception) -> Response:
    match error:
        case WithheldError():
            return answer(Problem(error.cause, error.hint), 403)
        case HTTPException():
            problem = Problem(f"{error.detail}.", "See /docs.")
            return answer(problem, error.status_code, error.headers)
        case RequestValidationError():
            faults = (f"{_field(each['loc'])}: {each['msg']}." for each in error.errors())
            return answer(Problem(" ".join([*faults][:_NAMED_FAULTS]), "See /docs."), 422)
        case UnknownError():
            return answer(Problem(error.cause, suggestions=error.suggestions), 404)
        case UsageError() | LimitError():
            return answer(Problem(error.cause, error.hint), 400)
        case NotBuiltError():
            return answer(Problem("The model that this needs is not built.", error.hint), 409)
        case DatabaseError():
            return answer(Problem("The database cannot be read.", "See the server's log."), 503)
    return answer(Problem("The server failed.", "See its log."), 500)


def _field(location: tuple[str | int, ...]) -> str:
    return ".".join(str(part) for part in location if part != "query")[:100]
