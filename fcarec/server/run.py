"""Listening, until the process is told to stop."""

import ipaddress
import logging
import socket
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from fcarec.api.database import Database
from fcarec.errors import FcarecError
from fcarec.server.app import create_app
from fcarec.server.warm import Warmer

log = logging.getLogger(__name__)

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_GRACE_SECONDS = 5


def serve(db: Database, host: str, port: int, allowed_hosts: Sequence[str] = ()) -> None:
    warmer = Warmer(db)
    with _listen(host, port) as listener, warmer.following():
        address, port = listener.getsockname()[:2]
        is_local = ipaddress.ip_address(address).is_loopback
        names = {name.lower() for name in (*_LOOPBACK_NAMES, host, address, *allowed_hosts)}
        config = uvicorn.Config(
            create_app(db, names if is_local or allowed_hosts else None, warmer.is_warm),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        # The library's notices are about one request, and would fill the log.
        logging.getLogger("fcarec.api").setLevel(logging.WARNING)
        if not is_local:
            log.warning("There is no login: whoever can reach this port can read all the ratings.")
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        log.info("Serving %s at %s (see %s/docs). Ctrl-C stops it.", db.path.name, url, url)
        with suppress(KeyboardInterrupt):  # which uvicorn raises again once it has stopped
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Bound here rather than by uvicorn, to word a failure and to learn a chosen port."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        why = (error.strerror or str(error)).partition(" (while")[0]
        hint = "Choose another --port or --host."
        raise FcarecError(f"Cannot listen on {host}, port {port}: {why}.", hint) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
