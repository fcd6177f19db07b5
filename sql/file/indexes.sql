SELECT sql
FROM duckdb_indexes()
WHERE database_name = 'stored' AND schema_name = 'main' AND list_contains($tables::VARCHAR[], table_name)
