-- In the order of creation, so that a foreign key's target is filled before its source.
SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'stored' ORDER BY table_oid
