"""Results and errors as JSON. No answer names a path on the server."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from fcarec.errors import DatabaseError, LimitError, NotBuiltError, UnknownError, UsageError
from fcarec.writers.rows import as_json

# Other sites' pages cannot read an answer without CORS; with these they cannot embed one either.
_HEADERS = {"cross-origin-resource-policy": "same-origin", "x-content-type-options": "nosniff"}
_NAMED_FAULTS = 5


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
    body = as_json(value).encode(errors="replace")
    return Response(body, status, {**_HEADERS, **(headers or {})}, "application/json")


async def refusal(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            problem = Problem(f"{error.detail}.", "See /docs.")
            return answer(problem, error.status_code, error.headers)
        case RequestValidationError() | ValidationError():
            faults = (f"{_field(each['loc'])}: {each['msg']}." for each in error.errors())
            return answer(Problem(" ".join([*faults][:_NAMED_FAULTS]), "See /docs."), 422)
        case UnknownError():
            return answer(Problem(error.cause, suggestions=error.suggestions), 404)
        case UsageError() | LimitError():
            return answer(Problem(_in_fields(error.cause), _in_fields(error.hint)), 400)
        case NotBuiltError():
            return answer(Problem("The model that this needs is not built.", error.hint), 409)
        case DatabaseError():
            return answer(Problem("The database cannot be read.", "See the server's log."), 503)
    return answer(Problem("The server failed.", "See its log."), 500)


def _field(location: tuple[str | int, ...]) -> str:
    return ".".join(map(str, location))[:100]


def _in_fields(message: str) -> str:
    """The library words its errors in command-line options."""
    return re.sub(r"--([a-z][a-z-]+)", lambda option: option[1].replace("-", "_"), message)
