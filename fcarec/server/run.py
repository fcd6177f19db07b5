"""Listening, until the process is told to stop."""

import ipaddress
import logging
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn

from fcarec.api.database import Database
from fcarec.errors import FcarecError, Message, Option, UsageError
from fcarec.server.app import create_app
from fcarec.server.guard import Guard
from fcarec.server.warm import Warmer

log = logging.getLogger(__name__)

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_GRACE_SECONDS = 5


def serve(
    db: Database,
    host: str,
    port: int,
    allowed_hosts: Sequence[str] = (),
    *,
    token: str | None = None,
    no_token: bool = False,
    show_users: bool = False,
) -> None:
    """Beyond loopback there must be a `token`, unless `no_token` waives it."""
    with _worded(host, port):
        family, *_, place = _address(host, port)
    is_local = ipaddress.ip_address(place[0]).is_loopback
    if not (is_local or token or no_token):
        raise UsageError(
            f"Other machines can reach {host}, so the server needs a token.",
            ["Set FCAREC_TOKEN to a long secret, or pass ", Option("no_token"), "."],
        )
    warmer = Warmer(db)
    with _worded(host, port):
        listener = _listen(family, place)
    with listener, warmer.following():
        address, port = listener.getsockname()[:2]
        names = {name.lower() for name in (*_LOOPBACK_NAMES, host, address, *allowed_hosts)}
        app = create_app(db, warmer.is_warm, private=not show_users)
        config = uvicorn.Config(
            Guard(app, names if is_local or allowed_hosts else None, token),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        # The library's notices are about one request, and would fill the log.
        logging.getLogger("fcarec.api").setLevel(logging.WARNING)
        if not (is_local or token):
            log.warning("There is no token: whoever can reach this port can ask about any user.")
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        log.info("Serving %s at %s (see %s/docs). Ctrl-C stops it.", db.path.name, url, url)
        with suppress(KeyboardInterrupt):  # which uvicorn raises again once it has stopped
            uvicorn.Server(config).run([listener])


def _address(host: str, port: int) -> tuple[Any, ...]:
    """Resolved once, so that the address that is checked is the one that is bound."""
    return socket.getaddrinfo(host, port, socket.AF_INET6 if ":" in host else socket.AF_INET)[0]


def _listen(family: socket.AddressFamily, place: tuple[Any, ...]) -> socket.socket:
    """Bound here rather than by uvicorn, to word a failure and to learn a chosen port."""
    listener = socket.create_server(place, family=family, backlog=2048)
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _worded(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        why = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        hint: Message = ["Choose another ", Option("port"), " or ", Option("host"), "."]
        raise FcarecError(f"Cannot listen on {host}, port {port}: {why}.", hint) from None
