CREATE OR REPLACE TEMP TABLE items AS
SELECT items.* REPLACE (coalesce(counted.count, 0)::INTEGER AS count)
FROM items
LEFT JOIN (
    SELECT item_code AS code, count(*) AS count FROM coded_events WHERE age = 0 GROUP BY ALL
) AS counted USING (code)
ORDER BY code
