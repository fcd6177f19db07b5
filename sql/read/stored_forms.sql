-- Of the stored events whose pairs arrive again: how many pairs, how many have each column, and how
-- many arrive as interest with the same time.
SELECT
    count(DISTINCT (user_code, item_code)),
    count(coalesce(stored.time::VARCHAR, step::VARCHAR)),
    count(order_id),
    count(quantity),
    count(*) FILTER (list_contains(looks, coalesce(stored.time, 'infinity')))
FROM (
    SELECT "user", item, list(coalesce({time}::TIMESTAMP, 'infinity')) FILTER ({is_interest}) AS looks
    FROM {table}
    WHERE row_status = 'kept'
    GROUP BY ALL
) AS arriving
JOIN users ON users.id = arriving."user"
JOIN items ON items.id = arriving.item
JOIN coded_events AS stored ON user_code = users.code AND item_code = items.code
WHERE kind IS NULL
