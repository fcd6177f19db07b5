"""Writing results as CSV, JSON, Parquet or a formal context."""
