ATTACH {path} AS stored (READ_ONLY, TYPE duckdb)
