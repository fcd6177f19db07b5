CREATE OR REPLACE TEMP TABLE {table} AS
SELECT * REPLACE ((row_number() OVER (ORDER BY id) - 1)::INTEGER AS code, false AS declared)
FROM {table}
WHERE listed
ORDER BY id
