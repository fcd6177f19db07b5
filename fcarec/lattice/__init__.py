"""Formal Concept Analysis on arrays. Nothing here knows of DuckDB or terminals."""
