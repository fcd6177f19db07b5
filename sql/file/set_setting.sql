CREATE OR REPLACE TEMP TABLE settings AS
SELECT name, value FROM settings WHERE name != $name
UNION ALL
SELECT $name, $value
ORDER BY name
