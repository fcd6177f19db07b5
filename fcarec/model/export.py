"""What `export` can write, and as what."""

from dataclasses import dataclass
from typing import Literal

Subject = Literal[
    "ratings",
    "events",
    "concepts",
    "edges",
    "rules",
    "weights",
    "recommendations",
    "implications",
    "segments",
    "members",
    "context",
    "diagram",
]
FileFormat = Literal["csv", "json", "parquet", "cxt", "svg", "dot", "tikz", "tex"]


@dataclass(frozen=True)
class ConceptWithExtent:
    """A row of the export `concepts`, with `extents`."""

    id: int
    items: tuple[str, ...]
    count: int
    users: tuple[str, ...]
