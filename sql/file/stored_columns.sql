SELECT schema_name, table_name, list(column_name ORDER BY column_index)
FROM duckdb_columns()
WHERE database_name = 'stored' AND NOT is_generated
GROUP BY ALL
