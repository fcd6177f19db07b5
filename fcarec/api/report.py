"""`report`: one HTML page to forward."""

from typing import TYPE_CHECKING

from fcarec.api.handle import Handle
from fcarec.jobs import Progress

if TYPE_CHECKING:
    from fcarec.writers.files import Target


def report(
    db: Handle, path: "Target", *, title: str | None = None, progress: Progress | None = None
) -> None:
    """Write a self-contained page to `path`, all or nothing, or to standard output for "-".

    It has the data's shape over time, how the lists would have done against bestsellers, the
    segments, the most telling rules and what is rising. It names no user.
    """
    from fcarec.api.report_content import content_of  # loads SciPy
    from fcarec.report.page import render  # loads Jinja
    from fcarec.writers.files import delivered, format_of, from_database

    format_of(path, ("html", "htm"))
    snapshot = db.snapshot()
    with delivered(from_database(path, db.path)) as fresh:  # a bad path fails before the work
        fresh.write_bytes(render(content_of(snapshot, title, progress)).encode())
