"""What `export` can write, and as what."""

from typing import Literal

Subject = Literal[
    "ratings",
    "events",
    "concepts",
    "edges",
    "rules",
    "weights",
    "recommendations",
    "context",
    "diagram",
]
FileFormat = Literal["csv", "json", "parquet", "cxt", "svg", "dot", "tikz", "tex"]
