"""Runs the explorer, and exits even if a worker is still busy."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

_EXIT_SECONDS = 1.0


def explore(
    path: Path, user: str | None = None, is_building: Callable[[], bool] = lambda: False
) -> None:
    """Run until the person quits. `is_building` says if another process is making the model."""
    from fcarec.tui.explorer import Explorer

    app = Explorer(path, user, is_building)
    app.run()
    if not app.pool.close(_EXIT_SECONDS):
        # A worker that is compiling cannot be stopped, and a write leaves the file whole.
        sys.stdout.flush()
        os._exit(app.return_code or 0)
    if app.return_code:
        raise SystemExit(app.return_code)
