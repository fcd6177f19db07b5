-- The stored tables that a temporary table or view hides.
SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = 'stored'
INTERSECT (
    SELECT schema_name, table_name FROM duckdb_tables() WHERE temporary
    UNION ALL
    SELECT schema_name, view_name FROM duckdb_views() WHERE temporary
)
