"""fcarec: a recommender that can show its reasons.

import fcarec

with fcarec.open("movies.duckdb") as db:
    db.import_("ratings.csv", items="movies.csv")
    db.build()
    for row in db.recommend("42", n=10):
        print(row.title, row.reason)
"""

import os
from typing import TYPE_CHECKING

from fcarec.errors import FcarecError

if TYPE_CHECKING:
    from fcarec.api.database import Database

__all__ = ["FcarecError", "open"]


def open(path: str | os.PathLike[str] | None = None) -> "Database":
    """The database at `path`, else at `FCAREC_DB`, else `./fcarec.duckdb`.

    The file need not exist yet: `import_` creates it.
    """
    from fcarec.api.database import Database  # keeps DuckDB and NumPy away from `--help`

    return Database(path or os.environ.get("FCAREC_DB") or "fcarec.duckdb")
