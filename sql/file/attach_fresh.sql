-- This storage version opens in DuckDB 1.4 as well as 2. Smaller blocks would rule out bit-packing.
ATTACH {path} AS fresh (TYPE duckdb, STORAGE_VERSION 'v1.4.0', BLOCK_SIZE 65536)
