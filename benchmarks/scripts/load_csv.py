"""The peer for `import`: load a CSV file into a table of a DuckDB file."""

import sys

import duckdb

with duckdb.connect(sys.argv[2]) as connection:
    connection.execute("CREATE TABLE ratings AS FROM read_csv(?)", [sys.argv[1]]).fetchall()
