CREATE OR REPLACE TEMP TABLE next_titles AS
WITH new AS (SELECT id AS item, value AS title FROM described WHERE name IS NULL AND value IS NOT NULL)
FROM (FROM titles ANTI JOIN new USING (item) UNION ALL FROM new)
ORDER BY item
