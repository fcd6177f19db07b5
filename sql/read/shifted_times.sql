-- Of the arriving rows from the time that the database covers: how many there are, how many are
-- stored only with a time of another zone or precision, and one such pair of times.
WITH arriving AS MATERIALIZED (
    SELECT rowid AS line, "user", item, time, {order}::VARCHAR AS order_id
    FROM {table}
    WHERE row_status = 'kept' AND {is_owned} AND time <= (SELECT max(time) FROM coded_events)
    LIMIT 2000
),
nearest AS (
    SELECT line, arriving.time AS new, arg_min(old.time, abs(epoch(old.time - arriving.time))) AS old
    FROM arriving
    JOIN users ON users.id = arriving."user"
    JOIN items ON items.id = arriving.item
    JOIN coded_events AS old ON user_code = users.code AND item_code = items.code
    WHERE old.order_id IS NOT DISTINCT FROM arriving.order_id AND old.kind IS NULL
        AND abs(epoch(old.time - arriving.time)) < 86400
    GROUP BY ALL
)
SELECT (SELECT count(*) FROM arriving), count(*), min((new, old))
FROM nearest
WHERE new != old AND (
    epoch(new - old) % 900 = 0  -- as between time zones
    OR abs(epoch(new - old)) < 60 AND 0 IN (second(new), second(old))
    OR date_trunc('second', greatest(new, old)) = least(new, old)
    OR date_trunc('day', greatest(new, old)) = least(new, old)
)
