"""The DuckDB file: reading it, replacing it, and moving arrays in and out."""
