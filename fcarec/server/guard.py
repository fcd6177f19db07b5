"""What is refused before any route sees it: a foreign Host, a wrong token, too many bytes."""

import hmac
import re
from collections.abc import Collection

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fcarec.server.answers import Problem, answer
from fcarec.server.requests import MAX_BODY_BYTES, MAX_QUERY_BYTES


class Guard:
    """A page on another site can point its own name at this machine, but then sends that name.

    `hosts` are the names that a request may be addressed to; None allows all.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str] | None, token: str | None) -> None:
        self._app = app
        self._hosts = hosts
        self._token = (token or "").encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if self._hosts is not None and _host(scope) not in self._hosts:
            hint = "Start the server with --allow-host NAME to reach it by another name."
            app = answer(Problem("The Host header does not name this server.", hint), 400)
        elif self._token and not hmac.compare_digest(_bearer(scope), self._token):
            problem = Problem("The token is missing or wrong.", "Send Authorization: Bearer TOKEN.")
            app = answer(problem, 401, {"www-authenticate": "Bearer"})
        elif len(scope["query_string"]) > MAX_QUERY_BYTES:
            cause = f"The query string is over {MAX_QUERY_BYTES:,} bytes."
            app = answer(Problem(cause, "POST /recommend takes long lists as JSON."), 414)
        await app(scope, _limited(receive), send)


def _host(scope: Scope) -> str:
    """The Host header without its port, and an IPv6 address without its brackets."""
    host: str = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
    return re.sub(r":\d+$", "", host).strip("[]").lower()


def _bearer(scope: Scope) -> bytes:
    header: bytes = dict(scope["headers"]).get(b"authorization", b"")
    scheme, _, token = header.partition(b" ")
    return token.strip() if scheme.lower() == b"bearer" else b""


def _limited(receive: Receive) -> Receive:
    """Counts the bytes as they come, since a body need not declare its length."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_BODY_BYTES:
            raise HTTPException(413, f"The body is over {MAX_BODY_BYTES:,} bytes")
        return message

    return counted
