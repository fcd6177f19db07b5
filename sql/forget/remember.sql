-- For one with no timed event, an event is later if it follows all in the file, or else today.
CREATE OR REPLACE TEMP TABLE forgotten AS
WITH every AS (
    SELECT "user", item, time, step, "order" AS order_id FROM events
    UNION ALL
    SELECT "user", item, time, step, order_id FROM returned_lines
),
new AS (
    SELECT
        digest($kind, id) AS digest,
        coalesce(max(time), (SELECT max(time) FROM every), $now) AS time,
        max(step) AS step,
        CASE WHEN count({side}) FILTER (time IS NULL AND step IS NULL AND order_id IS NULL) = 0 THEN coalesce(
            list(DISTINCT digest(id, order_id)) FILTER (time IS NULL AND step IS NULL AND order_id IS NOT NULL), []
        ) END AS orders
    FROM unnest($ids::VARCHAR[]) AS given(id)
    LEFT JOIN every ON {side} = id
    GROUP BY id
)
SELECT
    digest,
    max(time) AS time,
    max(step) AS step,
    CASE WHEN count(orders) = count(*) THEN list_sort(list_distinct(flatten(list(orders)))) END AS orders
FROM (FROM forgotten UNION ALL FROM new)
GROUP BY digest
ORDER BY digest
