CREATE OR REPLACE TEMP TABLE {table} AS
FROM {table}
WHERE NOT ({scope} AND list_contains($ids::VARCHAR[], {column}))
