SELECT table_name, 'TABLE' FROM duckdb_tables() WHERE temporary
UNION ALL
SELECT view_name, 'VIEW' FROM duckdb_views() WHERE database_name = 'temp'
