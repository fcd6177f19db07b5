"""The peer for `import`: load a CSV or Parquet file into a table of a DuckDB file."""

import sys

import duckdb

reader = "read_parquet" if sys.argv[1].endswith(".parquet") else "read_csv"
with duckdb.connect(sys.argv[2]) as connection:
    connection.execute(f"CREATE TABLE events AS FROM {reader}(?)", [sys.argv[1]]).fetchall()
