CREATE OR REPLACE TEMP TABLE settings AS
SELECT name, value FROM settings WHERE NOT list_contains($names::VARCHAR[], name)
UNION ALL
SELECT unnest($names::VARCHAR[]), unnest($values::VARCHAR[])
ORDER BY name
