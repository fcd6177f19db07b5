-- Tables come in the order of creation, so that a foreign key's target is filled before its source.
SELECT tables.schema_name, tables.table_name, column_name, data_type
FROM duckdb_tables() AS tables
JOIN duckdb_columns() USING (database_name, table_oid)
WHERE database_name = $database AND NOT is_generated
ORDER BY table_oid, column_index
