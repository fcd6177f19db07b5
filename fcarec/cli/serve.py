"""`serve`."""

import os
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from fcarec.cli.options import DEFAULT_DB, Db, database
from fcarec.errors import FcarecError, UsageError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. The default is this machine only.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name that it is reached by, as through a proxy."),
    ] = None,
    no_token: Annotated[
        bool, typer.Option("--no-token", help="Listen beyond this machine without FCAREC_TOKEN.")
    ] = False,
    show_users: Annotated[
        bool,
        typer.Option(
            "--show-users", help="Let answers name other users, and groups of one or two."
        ),
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Answer a web shop's questions as JSON over HTTP, read-only.

    It follows updates to the database, and documents itself at /docs. If FCAREC_TOKEN is set,
    every request must send it as `Authorization: Bearer TOKEN`.

    Example: `fcarec serve --port 8000`, then `curl 'localhost:8000/recommend?user=42'`
    """
    if not host.strip():  # as from an unset variable; a socket would take it for every address
        raise UsageError("--host is empty.", "Give an address, such as 127.0.0.1.")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        hint = "Install fcarec with its `serve` extra, as in: pip install '.[serve]'"
        raise FcarecError("`serve` needs FastAPI and uvicorn, which are not installed.", hint)
    from fcarec.server import run

    token = os.environ.get("FCAREC_TOKEN", "").strip() or None  # an option would show in `ps`
    access: dict[str, Any] = {"token": token, "no_token": no_token, "show_users": show_users}
    run.serve(database(db), host, port, allow_host or (), **access)
