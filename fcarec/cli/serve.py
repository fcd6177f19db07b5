"""`serve`."""

from importlib.util import find_spec
from typing import Annotated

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
    db: Db = DEFAULT_DB,
) -> None:
    """Answer recommend, explain, similar and concept as JSON over HTTP, read-only.

    It follows updates to the database, and documents itself at /docs.

    Example: `fcarec serve --port 8000`, then `curl 'localhost:8000/recommend?user=42'`
    """
    if not host.strip():  # as from an unset variable; a socket would take it for every address
        raise UsageError("--host is empty.", "Give an address, such as 127.0.0.1.")
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        hint = "Install fcarec with its `serve` extra, as in: pip install '.[serve]'"
        raise FcarecError("`serve` needs FastAPI and uvicorn, which are not installed.", hint)
    from fcarec.server import run

    run.serve(database(db), host, port, allow_host or ())
