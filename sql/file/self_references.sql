SELECT constraint_column_names, referenced_column_names
FROM duckdb_constraints()
WHERE database_name = 'stored' AND schema_name = $schema AND table_name = $table
  AND constraint_type = 'FOREIGN KEY' AND lower(referenced_table) = lower(table_name)
